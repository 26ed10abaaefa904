// Which version of recording each command writes, and what becomes of a broken version 2.
import { readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { compareSides } from '../../../harness/comparison/compare.ts';
import { recordedSide, requireWholeRecording } from '../../../harness/recording/recorded-side.ts';
import { record } from '../../../harness/recording/recording.ts';
import { InputError, portSide, Session } from '../../../index.ts';
import { bytesOf, textOf } from '../../../roms/bytes.ts';
import { crosscheck, scratchFolder } from '../../support/cli.ts';
import { contentsOf, fill } from '../../support/folder-contents.ts';
import { freeDisk } from '../../support/machine.ts';
import { ROOT } from '../../support/needs.ts';

const START = { program: 'gramarcy', clock: '1990-12-05T14:30:15' } as const;
const COMMON = ['end.json', 'end.png', 'provenance.json', 'scenario.json'];
const FILES = {
  1: [...COMMON, process.platform === 'win32' ? 'printer.prn' : 'lpt1.prn'].sort(),
  2: [...COMMON, 'animation.jsonl', 'display.jsonl', 'printer.prn', 'sound.jsonl'].sort(),
};

/** MENU.COM, which menu.asm describes, stands in for GRAMARCY.EXE. */
function scenario(version: number, keys = '33') {
  const folder = fill(scratchFolder(), {
    'disk/GRAMARCY.EXE': readFileSync(path.join(ROOT, 'test/src/web/MENU.COM')),
    'round.json': JSON.stringify({ version, ...START, steps: [{ keys }, { check: 'end' }] }),
  });
  const out = path.join(folder, 'out');
  const write = (command: string) =>
    crosscheck(
      ...command.split(' '),
      path.join(folder, 'round.json'),
      '--free',
      '--disk',
      path.join(folder, 'disk'),
      '--out',
      out,
    );
  return { out, write, files: () => Object.keys(contentsOf(out)), compare: () => crosscheck('compare', out, '--free') };
}

test.for([
  ['replay', 1, 1],
  ['replay', 2, 2],
  ['replay --recording-version 2', 1, 2],
  ['record --engine 8088', 1, 2],
] as const)('%s of a version %i scenario writes version %i', async ([command, given, version]) => {
  const { out, write, files, compare } = scenario(given);
  await write(command);
  expect([JSON.parse(contentsOf(out)['provenance.json']).version, files()]).toEqual([version, FILES[version]]);
  const sentence = version === 1 ? 'Sound, border colour and timing are not compared.' : 'Timing is not compared.';
  expect(await compare()).toMatchObject({ code: 0, stdout: expect.stringContaining(`1 of 1 identical. ${sentence}`) });
});

test('a version 2 recording from js-dos claims no sound or border, and is still refused without its provenance', async () => {
  const { out, write, files, compare } = scenario(2);
  await write('record');
  expect(files()).toEqual([...COMMON, 'printer.prn'].sort());
  expect(await compare()).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('Sound, border colour and timing are not'),
  });
  rmSync(path.join(out, 'provenance.json'));
  fill(out, { 'scenario.json': contentsOf(out)['scenario.json'].replace('"version": 1', '"version": 2') });
  expect(await compare()).toMatchObject({ code: 2, stderr: expect.stringContaining('has no provenance.json') });
});

test('a recording of one version leaves nothing of the other behind', async () => {
  const { write, files } = scenario(1);
  for (const version of [2, 1, 2] as const) {
    await write(`replay --recording-version ${version}`);
    expect(files()).toEqual(FILES[version]);
  }
});

test('version 1 is refused for a version 2 scenario', async () => {
  const result = await scenario(2).write('replay --recording-version 1');
  expect(result).toMatchObject({ code: 2, stderr: expect.stringContaining('needs --recording-version 2') });
});

test('a recorded tone that the port lacks gives exit code 1, and its loss exit code 2', async () => {
  const { out, write, compare } = scenario(1, '{home}');
  await write('record --engine 8088');
  const message = /^DIFFERENT .*\n {2}sound: at tone 0 the original sounds 440.1 Hz .* the port nothing\n/;
  expect(await compare()).toMatchObject({ code: 1, stdout: expect.stringMatching(message) });
  rmSync(path.join(out, 'sound.jsonl'));
  expect(await compare()).toEqual({ code: 2, stdout: '', stderr: expect.stringContaining('has no sound.jsonl') });
});

describe('a version 2 recording', async () => {
  const steps = [{ check: 'menu' }, { keys: '1{home}Ann{enter}' }, { check: 'end' }];
  const port = () => portSide(Session.of(START, freeDisk('gramarcy')));
  const whole = await record(port(), steps, {}, 2);

  /** The change gives the file's new text, or undefined to remove it. */
  async function outcomeOf(name: string, change: (text: string) => string | undefined, given = steps) {
    const text = change(textOf(whole.get(name) ?? new Uint8Array()));
    const files = new Map([...whole].filter(([other]) => other !== name));
    if (text !== undefined) files.set(name, bytesOf(text));
    const folder = {
      read: (file: string) => files.get(file),
      list: (subfolder: string) =>
        [...files.keys()].filter((file) => path.dirname(file) === subfolder).map((file) => path.basename(file)),
    };
    try {
      requireWholeRecording(folder, given);
      const { differences } = await compareSides({ original: recordedSide(folder), port: port() }, given);
      return differences.length === 0 ? 'identical' : 'different';
    } catch (error) {
      if (error instanceof InputError) return `refused: ${error.message}`;
      throw error;
    }
  }

  test('is identical as it stands, and with the line endings of Windows', async () => {
    expect([...whole.keys()]).toEqual(expect.arrayContaining(['printer.prn', 'written/NAMES', 'sound.jsonl']));
    for (const name of ['sound.jsonl', 'animation.jsonl'])
      expect(await outcomeOf(name, (text) => text.replaceAll('\n', '\r\n'))).toBe('identical');
  });

  test.for([...whole.keys()])('is refused if %s is lost, emptied or cut short', async (name) => {
    for (const change of [() => undefined, () => '', (text: string) => text.slice(0, text.length / 2)]) {
      expect(await outcomeOf(name, change)).toMatch(new RegExp(`^refused: .*${name}`));
    }
  });

  test.for<[string, string | RegExp, string, string]>([
    ['sound.jsonl', /.*\n$/, '', 'its number of lines is 1, and should be 2'],
    ['sound.jsonl', '"hertz":', '"hertz":-', 'line 1: "hertz" is wrong'],
    ['display.jsonl', '"palette":[0,', '"palette":[', 'line 1: "palette" is wrong'],
    ['display.jsonl', '"menu"', '"end"', 'line 1 should be for the check "menu"'],
    ['printer.prn', '\r', '!', 'printer.prn is damaged'],
    ['written/MORE', '', 'x', 'written/MORE, which its provenance.json does not list'],
    ['provenance.json', '"version": 2', '"version": 3', '"version" is 3, from a later Crosscheck'],
    ['provenance.json', '"version": 2', '"version": 1', 'display.jsonl, which its provenance.json does not list'],
    ['provenance.json', '"display": true', '"display": false', 'display.jsonl, which its provenance.json does not'],
    ['provenance.json', '"ended"', '"other"', '"ended" is missing'],
    ['provenance.json', '"sound"', '"other"', '"sound" is missing'],
  ])('is refused if %s has %s changed to %j', async ([name, from, to, cause]) => {
    const outcome = await outcomeOf(name, (text) => text.replace(from, to));
    expect([outcome.startsWith('refused'), outcome]).toEqual([true, expect.stringContaining(cause)]);
  });

  test('is refused if its scenario has a check that was never recorded', async () => {
    expect(await outcomeOf('', () => undefined, [...steps, { check: 'more' }])).toMatch(/^refused: .*the check "more"/);
  });
});
