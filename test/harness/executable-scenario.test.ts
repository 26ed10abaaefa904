import { expect, test } from 'vitest';
import { formatScenario } from '../../harness/scenario/format.ts';
import { InputError, parseAnyScenario, parseScenario } from '../../index.ts';

const START = { version: 2, executable: 'sort.exe', clock: '1990-12-05T14:30:00', steps: [{ keys: 'a' }] };
const GAME = { executable: undefined, program: 'bag' };
const fileOf = (fields: object) => Buffer.from(JSON.stringify({ ...START, ...fields }));
const readBeside = () => Uint8Array.of(0xc3);

test('it is written as version 2, and comes back whole', () => {
  const scenario = parseAnyScenario(fileOf({ arguments: '/R é', files: { 'sort.exe': 'sort.exe' } }), readBeside);
  expect(scenario).toMatchObject({ executable: 'SORT.EXE', arguments: '/R é' });
  const text = formatScenario(scenario);
  expect(JSON.parse(text).version).toBe(2);
  expect(parseAnyScenario(Buffer.from(text), readBeside)).toEqual(scenario);
});

test('a version 2 scenario that needs nothing of it is written as version 1', () => {
  expect(JSON.parse(formatScenario(parseAnyScenario(fileOf(GAME), readBeside))).version).toBe(1);
});

test('the reader for ports, which the page uses too, refuses it', () => {
  expect(() => parseScenario(fileOf({}), readBeside)).toThrow('names the executable SORT.EXE and no port');
});

test.for([
  [{ version: 1 }, '"executable" needs "version": 2'],
  [{ program: 'bag' }, '"program" or "executable", not both'],
  [{ ...GAME, arguments: 'x' }, '"arguments" is only for an "executable"'],
  [{ executable: '../SORT.EXE' }, '"executable" must be a DOS 8.3 name'],
  [{ executable: 7 }, '"executable" must be text'],
  [{ arguments: ['a'] }, '"arguments" must be text'],
  [{ arguments: 'a\rb' }, '"arguments": "\\r" cannot be typed'],
  [{ arguments: '€' }, '"arguments": "€" cannot be typed'],
  [{ arguments: 'x'.repeat(126) }, '126 characters, and DOS takes 125'],
  [{ clock: undefined }, '"clock" is missing'],
  [{ clock: 'noon' }, '"clock"'],
  [{ deal: 'ABC' }, 'unknown field "deal"'],
] as const)('%j is refused', ([fields, message]) => {
  const parse = () => parseAnyScenario(fileOf(fields), readBeside);
  expect(parse).toThrow(InputError);
  expect(parse).toThrow(message);
});
