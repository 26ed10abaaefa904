// The real programs on our own processor, against what they did under js-dos.
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { paragraphsFor } from '../../bios/dos/allocator.ts';
import { readExecutable } from '../../bios/dos/executable.ts';
import { Pc } from '../../bios/pc.ts';
import { CRYSTAL_HERTZ } from '../../cpu/timing.ts';
import { compareSides } from '../../harness/comparison/compare.ts';
import { describeDifference } from '../../harness/comparison/differences.ts';
import { launchOf } from '../../harness/engines.ts';
import { openOriginal } from '../../harness/jsdos/open-original.ts';
import { recordedSide } from '../../harness/recording/recorded-side.ts';
import { portSide, readVideoRom, Session, type VideoRom } from '../../index.ts';
import { textOf } from '../../roms/bytes.ts';
import { programNamed } from '../../src/catalogue.ts';
import { openDisks } from '../../src/cli/disks.ts';
import { recordingFolder } from '../../src/cli/folders.ts';
import { readScenario } from '../../src/cli/scenarios.ts';
import { newMachine } from '../support/machine.ts';
import { filesIn, needIbmRom, needOriginal, needShared, ROOT } from '../support/needs.ts';
import { SWEEP } from '../support/sweep.ts';

const LOGGED_GAMES = 27;

/** Gives each difference between the recordings in a folder and the original as it runs on the 8088. */
async function differencesFrom(folder: string, options: { disk: string[]; free: boolean }, videoRom?: VideoRom) {
  const diskFor = openDisks(options);
  const found = [];
  for (const name of readdirSync(folder)) {
    const recording = path.join(folder, name);
    const scenario = readScenario(recording);
    const definition = programNamed(scenario.program);
    const running = await openOriginal('8088', {
      ...launchOf(definition, scenario, diskFor(definition, scenario)),
      videoRom,
    });
    const sides = { original: recordedSide(recordingFolder(recording)), port: running };
    const { differences, checks } = await compareSides(sides, scenario.steps);
    expect(checks, name).toBeGreaterThan(0);
    found.push(...differences.map((difference) => `${name}: ${describeDifference(difference)}`));
  }
  return found;
}

describe.for(['scramble', 'gramarcy'] as const)('%s makes again', SWEEP, (program) => {
  test('the free-disk recordings', async (context) => {
    const options = { disk: [needOriginal(context, program)], free: true };
    expect(await differencesFrom(path.join(ROOT, 'test/recordings', program), options)).toEqual([]);
  });

  test("the free-disk recordings on IBM's video ROM", async (context) => {
    const options = { disk: [needOriginal(context, program)], free: true };
    const videoRom = readVideoRom(needIbmRom(context));
    expect(await differencesFrom(path.join(ROOT, 'test/recordings', program), options, videoRom)).toEqual([]);
  });

  test('the reference recordings', async (context) => {
    const options = { disk: [needOriginal(context, program)], free: false };
    expect(await differencesFrom(needShared(context, 'recordings', program), options)).toEqual([]);
  });
});

// A log cannot be made again from the screen. Another test shows that the port's rules give each log, and this one that the
// original shows the same board and the same list of turns as the port.
test.for(Array.from({ length: LOGGED_GAMES }, (_, index) => index))(
  'Scramble plays logged game %i',
  SWEEP,
  async (index, context) => {
    const disk = filesIn(needOriginal(context, 'scramble'));
    const games = JSON.parse(readFileSync(needShared(context, 'recordings/scramble-games.json'), 'utf8'));
    const { clock, players, turns } = games[index];
    const allComputers = `${players.length}${players.length > 2 ? '13' : '1'}{enter}`;
    const skills = players.map((level) => level[0]).join('');
    const steps = [{ keys: `${allComputers}${skills}{enter}{f4}${'{down}'.repeat(turns.length)}` }, { check: 'turns' }];
    const scenario = { program: 'scramble', clock, steps };
    const original = await openOriginal('8088', launchOf(programNamed('scramble'), scenario, disk));
    const { differences } = await compareSides({ original, port: portSide(Session.of(scenario, disk)) }, steps);
    expect(games).toHaveLength(LOGGED_GAMES);
    expect(differences.map(describeDifference)).toEqual([]);
  },
);

/** Runs one of Scramble's two utilities on a file, and gives the file that it writes. */
function convert(name: string, program: Uint8Array, input: Uint8Array) {
  const machine = newMachine({}, new Map([['IN', input]]));
  const pc = new Pc(machine);
  const block = machine.allocator.allocate(paragraphsFor(0x40000));
  pc.dos.load(readExecutable(name, program), block, pc.core, ' IN OUT');
  expect(pc.run(60 * CRYSTAL_HERTZ)).toBe('ended');
  return textOf(machine.files.written.get('OUT'));
}

test.for(['basic', 'crlf', 'edge'])('ENDICT and DEDICT make the %s sample again', (name, context) => {
  const sample = (extension: string) => readFileSync(needShared(context, 'recordings/dictionary', name + extension));
  for (const [utility, from, to] of [
    ['ENDICT.EXE', '.txt', '.dct'],
    ['DEDICT.EXE', '.dct', '.out'],
  ]) {
    const program = readFileSync(path.join(needOriginal(context, 'scramble', utility), utility));
    expect(convert(utility, program, sample(from))).toBe(textOf(sample(to)));
  }
});
