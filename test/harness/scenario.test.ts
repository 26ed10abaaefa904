import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { compactSteps, formatScenario } from '../../harness/scenario/format.ts';
import { formatKey, parseKeys } from '../../harness/scenario/notation.ts';
import { segmentsOf, setupOf } from '../../harness/scenario/scenario.ts';
import { parseScenario } from '../../index.ts';
import { bytesOf } from '../../roms/bytes.ts';
import { InputError } from '../../roms/input-error.ts';
import { tileSet } from '../../roms/letter-tiles.ts';

const LEAST = { version: 1, program: 'gramarcy', clock: '1990-12-05T14:30:15', steps: [] };
const read = (bytes: Uint8Array) => parseScenario(bytes, (path) => bytesOf(`from ${path}`));
const parse = (fields: object) => read(Buffer.from(JSON.stringify({ ...LEAST, ...fields })));

const EVERYTHING = {
  ticks: 7,
  printer: 'no-paper',
  mouse: false,
  freeMemory: 200_000,
  disk: { '&4': 'a'.repeat(64) },
  files: { names: 'list.txt', 'A.GAM': { base64: 'aGk=' } },
  steps: [
    { keys: 'a{f1}', poll: 3 },
    { move: [639, 349] },
    { click: 'right' },
    { check: 'one' },
    { wait: 86_400, times: 2 },
    { capsLock: true },
    { printer: 'online' },
  ],
};

test('the fields set the machine up, and have defaults', () => {
  const clock = { year: 1990, month: 12, day: 5, hour: 14, minute: 30, second: 15 };
  expect(setupOf(parse({}))).toEqual({ clock, printer: 'online', mouse: true, freeMemory: 458_752 });
  expect(setupOf(parse(EVERYTHING))).toEqual({
    clock,
    ticks: 7,
    printer: 'no-paper',
    mouse: false,
    freeMemory: 200_000,
  });
  expect(parse(EVERYTHING).files).toEqual(
    new Map([
      ['NAMES', bytesOf('from list.txt')],
      ['A.GAM', bytesOf('hi')],
    ]),
  );
});

test.for([{ printer: 'busy' }, { steps: [{ printer: 'busy' }] }])('%j needs version 2, and is written so', (fields) => {
  expect(() => parse(fields)).toThrow('a "busy" printer needs "version": 2');
  expect(JSON.parse(formatScenario(parse({ ...fields, version: 2 })))).toMatchObject({ ...fields, version: 2 });
});

test('a deal stands in for the clock', () => {
  const deal = tileSet('ABCDEFGHIJKLMNOPQRSTUVWXYZ⎕');
  expect(parse({ program: 'bag', clock: undefined, deal })).toEqual({ program: 'bag', deal, steps: [] });
});

test('the steps become inputs', () => {
  const day = { kind: 'wait', seconds: 86_400 };
  expect([...segmentsOf(parse(EVERYTHING).steps)]).toEqual([
    {
      check: 'one',
      inputs: [
        { kind: 'key', key: 0x1e61, poll: 3 },
        { kind: 'key', key: 0x3b00, poll: 0 },
        { kind: 'move', x: 639, y: 349 },
        { kind: 'press', button: 'right' },
        { kind: 'release', button: 'right' },
      ],
    },
    { inputs: [day, day, { kind: 'capsLock', on: true }, { kind: 'printer', state: 'online' }] },
  ]);
});

test.for([{}, EVERYTHING])('a formatted scenario reads back the same, in UTF-8 or UTF-16 (%#)', (fields) => {
  const text = formatScenario(parse(fields));
  for (const bytes of [Buffer.from(text), Buffer.from(`\ufeff${text}`), Buffer.from(`\ufeff${text}`, 'utf16le')]) {
    expect(read(bytes)).toEqual(parse(fields));
  }
});

test('compacting joins keys and counts waits, but never adds them up', () => {
  const kept = [{ wait: 2 }, { keys: 'c', poll: 1 }, { keys: 'd' }];
  expect(compactSteps([{ keys: 'a' }, { keys: 'b' }, { wait: 1 }, { wait: 1 }, ...kept])).toEqual([
    { keys: 'ab' },
    { wait: 1, times: 2 },
    ...kept,
  ]);
});

describe('keys', () => {
  test('are BIOS key words', () => {
    expect(parseKeys('A? é{enter}{ctrl+pgdn}{alt+p}{0x7500}{')).toEqual([
      0x1e41, 0x353f, 0x3920, 0x82, 0x1c0d, 0x7600, 0x1900, 0x7500, 0x1a7b,
    ]);
  });

  test('all survive being written down, in any company', () => {
    const all = Array.from({ length: 0xffff }, (_, index) => index + 1);
    expect(parseKeys(all.map(formatKey).join(''))).toEqual(all);
    const survives = fc.property(fc.array(fc.constantFrom(...parseKeys('}f1{'))), (keys) => {
      expect(parseKeys(keys.map(formatKey).join(''))).toEqual(keys);
    });
    fc.assert(survives, { seed: 1 });
  });
});

describe('a refusal names', () => {
  test.for<[string, unknown]>([
    ['version', undefined],
    ['version', 3],
    ['program', 'chess'],
    ['clock', undefined],
    ['clock', '1990-02-30T00:00:00'],
    ['clock', '1990-13-01T00:00:00'],
    ['clock', '1990-12-05T14:30:15Z'],
    ['clock', '1979-12-31T00:00:00'],
    ['ticks', -1],
    ['printer', 'on'],
    ['mouse', 'yes'],
    ['freeMemory', 600_000],
    ['deal', 'ABC'],
    ['disk', { A: 'short' }],
    ['files', { '../A': 'a' }],
    ['files', { a: 'a', A: 'a' }],
    ['files', { A: { base64: '!' } }],
    ['steps', {}],
    ['colour', 1],
  ])('the field %s when it is %j', ([field, value]) => {
    expect(() => parse({ [field]: value })).toThrow(InputError);
    expect(() => parse({ [field]: value })).toThrow(`"${field}`);
  });

  test.for<[unknown, string]>([
    [null, 'exactly one'],
    [{ keys: 'a', wait: 1 }, '"keys" and "wait"'],
    [{ type: 'a' }, '"type"'],
    [{ keys: '' }, '"keys"'],
    [{ keys: '{return}' }, '{return}'],
    [{ keys: '€' }, 'code page 437'],
    [{ keys: 'a', poll: 0 }, '"poll"'],
    [{ move: [640, 0] }, '"move.0"'],
    [{ click: 'middle' }, '"click"'],
    [{ wait: 0 }, '"wait"'],
    [{ wait: 1.5 }, '"wait"'],
    [{ wait: 86_401 }, '"wait"'],
    [{ wait: 1, poll: 1 }, '"poll"'],
    [{ wait: 1, times: 1e6 }, 'at most'],
    [{ capsLock: 1 }, '"capsLock"'],
    [{ printer: 'off' }, '"printer"'],
    [{ check: '../a' }, '"check"'],
    [{ check: 'scenario' }, '"check"'],
    [{ check: 'FIRST' }, 'already'],
  ])('the step %j', ([step, cause]) => {
    const parsing = () => parse({ steps: [{ keys: 'a' }, { check: 'first' }, step] });
    expect(parsing).toThrow(/^step 3: /);
    expect(parsing).toThrow(cause);
  });
});
