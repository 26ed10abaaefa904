// What `compare` claims for a recording, and which recordings it refuses.
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { record } from '../../../harness/recording/recording.ts';
import { portSide } from '../../../harness/session.ts';
import { startPort } from '../../../harness/start.ts';
import { hashesOf, hashOf } from '../../../roms/disk.ts';
import { programNamed } from '../../../src/catalogue.ts';
import { compareJob, jobsAt } from '../../../src/cli/comparison-job.ts';
import { VERSION } from '../../../src/cli/locations.ts';
import { crosscheck, scratchFolder } from '../../support/cli.ts';
import { freeDisk } from '../../support/machine.ts';
import { ROOT } from '../../support/needs.ts';

const START = { version: 1, program: 'gramarcy', clock: '1990-12-05T14:30:15' };
const STEPS = [{ check: 'menu' }, { keys: '1Al{enter}' }, { check: 'named' }];
const BY_THE_ORIGINAL = path.join(ROOT, 'test/recordings/gramarcy/two-as');
const disk = freeDisk('gramarcy');

/** Gives a folder with the port's recording of `STEPS`, and ways to change it. */
async function portsRecording() {
  const folder = path.join(scratchFolder(), 'round');
  const at = (name: string) => path.join(folder, name);
  const write = (name: string, contents: Uint8Array | string) => {
    mkdirSync(path.dirname(at(name)), { recursive: true });
    writeFileSync(at(name), contents);
  };
  const side = portSide(startPort(programNamed('gramarcy'), START, disk));
  for (const [name, bytes] of await record(side, STEPS, { side: 'port' })) write(name, bytes);
  const setSteps = (steps: object[]) => write('scenario.json', JSON.stringify({ ...START, steps }));
  setSteps(STEPS);
  const remove = (...names: string[]) => {
    for (const name of names) rmSync(at(name), { recursive: true, force: true });
  };
  return { folder, at, write, setSteps, remove };
}

type Recording = Awaited<ReturnType<typeof portsRecording>>;

async function resultFor(folder: string) {
  const [job] = jobsAt(folder);
  return compareJob(job, { disk, engine: 'js-dos', timeLimit: 1, withProgress: (side) => side });
}

const PRINTOUT = ['lpt1.prn', 'printer.prn'];
const CHECKS = ['menu.png', 'menu.json', 'named.png', 'named.json'];

test.for<[string, (recording: Recording) => unknown, string | RegExp]>([
  [
    'lost a check from its scenario',
    ({ setSteps }) => setSteps(STEPS.slice(0, 2)),
    'has lost checks that provenance.json lists: "named"',
  ],
  ["lost a check's cells", ({ remove }) => remove('menu.json'), 'the recording has no menu.json'],
  [
    'lost those and has no provenance',
    ({ remove }) => remove('menu.json', 'provenance.json'),
    'the recording has no menu.json',
  ],
  ["lost a check's picture", ({ remove }) => remove('named.png'), 'the recording has no named.png'],
  [
    'a damaged picture at a text check',
    ({ write, at }) => write('menu.png', readFileSync(at('menu.png')).subarray(0, 200)),
    'menu.png: the PNG cannot be read',
  ],
  ['lost its printout', ({ remove }) => remove(...PRINTOUT), /the recording has no \w+\.prn/],
  ['lost a written file', ({ remove }) => remove('written/NAMES'), 'the recording has no written/NAMES'],
  ['a damaged provenance', ({ write }) => write('provenance.json', '{'), 'provenance.json: not valid JSON'],
  ['lost its scenario', ({ remove }) => remove('scenario.json'), 'but no scenario.json'],
  [
    'only a scenario with no checks',
    ({ remove, setSteps }) => {
      remove(...CHECKS, ...PRINTOUT, 'written', 'provenance.json');
      setSteps([{ keys: '1' }]);
    },
    'there is nothing to compare',
  ],
])('a recording that has %s is refused', async ([, damage, message]) => {
  const recording = await portsRecording();
  expect(await resultFor(recording.folder)).toMatchObject({ identical: true });
  damage(recording);
  await expect(resultFor(recording.folder)).rejects.toThrow(message);
});

test("another check's picture is a difference, though the cells agree", async () => {
  const { folder, at } = await portsRecording();
  cpSync(at('named.png'), at('menu.png'));
  expect(await resultFor(folder)).toMatchObject({ identical: false, firstDifferingInput: 0 });
});

test('a recording with output but no checks says that no screen was compared', async () => {
  const { folder, remove, setSteps } = await portsRecording();
  remove(...CHECKS, 'provenance.json');
  setSteps([STEPS[1]]);
  expect(await resultFor(folder)).toMatchObject({
    identical: true,
    recordedFrom: 'unknown',
    compared: ['printer', 'file'],
    notes: ['it has no check, so no screen was compared'],
  });
});

test('the command says whose a recording is, and gives exit 2 for one among others that has no scenario', async () => {
  const { folder, remove } = await portsRecording();
  const parent = path.dirname(folder);
  cpSync(BY_THE_ORIGINAL, path.join(parent, 'two-as'), { recursive: true });
  const { code, stdout } = await crosscheck('compare', parent);
  expect(code).toBe(0);
  expect(stdout).toMatch(
    /round \(2 checks\)\n {2}The port made this recording.*\nidentical {2}\S+two-as \(1 check\)\n2 of 2/,
  );
  remove('scenario.json');
  expect(await crosscheck('compare', parent)).toMatchObject({
    code: 2,
    stdout: '',
    stderr: expect.stringContaining('no scenario.json'),
  });
});

test('the JSON and the report say what was compared, and with what', async () => {
  const report = scratchFolder();
  const before = Date.now();
  const { stdout } = await crosscheck('compare', BY_THE_ORIGINAL, '--json', '--report', report);
  const [result] = JSON.parse(stdout).results;
  const scenarioHash = hashOf(readFileSync(path.join(BY_THE_ORIGINAL, 'scenario.json')));
  const executableHash = programNamed('gramarcy').release?.executableHash;
  expect(result).toMatchObject({
    firstDifferingInput: null,
    recordedFrom: 'original',
    compared: ['screen', 'mode', 'printer', 'file', 'glyphs'],
    notCompared: [
      'deletion',
      'ending',
      'between-checks',
      'animation',
      'cursor-shape',
      'sound',
      'border',
      'palette',
      'timing',
    ],
    provenance: {
      crosscheck: VERSION,
      engine: { name: 'js-dos', version: '8.4.2' },
      program: { name: 'gramarcy', executable: 'GRAMARCY.EXE', sha256: executableHash },
      disk: hashesOf(disk),
      scenario: { sha256: scenarioHash },
    },
  });
  expect(Date.parse(result.provenance.date)).toBeGreaterThanOrEqual(before);
  const html = readFileSync(path.join(report, 'index.html'), 'utf8');
  const facts = [result.provenance.date, 'js-dos 8.4.2', executableHash, scenarioHash, hashesOf(disk)['&4']];
  for (const fact of [...facts, 'The original made this recording', 'the moment after every input', 'heart{enter}'])
    expect(html).toContain(fact);
});

test('a live comparison needs no check, and names the input at which the sides part', async () => {
  const folder = scratchFolder();
  const at = (name: string) => path.join(folder, name);
  mkdirSync(at('disk'));
  cpSync(path.join(ROOT, 'test/src/web/MENU.COM'), at('disk/GRAMARCY.EXE'));
  writeFileSync(at('round.json'), JSON.stringify({ ...START, steps: [{ keys: '33x33' }] }));
  const { code, stdout } = await crosscheck(
    'compare',
    at('round.json'),
    '--free',
    '--disk',
    at('disk'),
    '--report',
    at('report'),
  );
  expect(code).toBe(1);
  expect(stdout).toContain('after input 3, screen: 1 cell, first at row 5, column 20');
  const html = readFileSync(at('report/index.html'), 'utf8');
  expect(html).toContain('first difference, after 3 inputs');
  expect(html).toContain('magnified 5 times: x 256..383, y 52..121');
});
