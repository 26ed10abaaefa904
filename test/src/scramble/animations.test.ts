// The port's animations against recordings of the original's, with faults put in to show that each would be found.
import path from 'node:path';
import { expect, test } from 'vitest';
import { delay, type Pause } from '../../../bios/coroutine.ts';
import type { Machine, Program } from '../../../bios/machine.ts';
import { compareSides } from '../../../harness/comparison/compare.ts';
import { describeDifference } from '../../../harness/comparison/differences.ts';
import { recordedSide } from '../../../harness/recording/recorded-side.ts';
import { setupOf } from '../../../harness/scenario/scenario.ts';
import { portSide, Session } from '../../../harness/session.ts';
import { recordingFolder } from '../../../src/cli/folders.ts';
import { readScenario } from '../../../src/cli/scenarios.ts';
import { scramblePort } from '../../../src/scramble/scramble.ts';
import { crosscheck } from '../../support/cli.ts';
import { freeDisk } from '../../support/machine.ts';
import { needOriginal, ROOT } from '../../support/needs.ts';
import { SWEEP } from '../../support/sweep.ts';

const RECORDINGS = [
  'clipped-tiles',
  'animation-pressed-buttons',
  'animation-walks',
  'animation-echo-and-take-back',
  'animation-second-board',
];
const POLLS = { beforeRise: 21, inRise: 20, inIntro: 78 };
const SLOW = { timeout: 60_000 };

const folderOf = (name: string) => path.join(ROOT, 'test/recordings/scramble', name);

/** It stands between the port and its host, and is told how many polls have gone before. */
type Fault = (pause: Pause, polls: number, machine: Machine) => Iterable<Pause>;

async function differencesWith(name: string, fault: Fault) {
  const faulty: Program = {
    memory: scramblePort.memory,
    *run(machine, block) {
      let polls = 0;
      for (const pause of scramblePort.run(machine, block)) {
        yield* fault(pause, polls, machine);
        if (pause.kind === 'poll') polls++;
      }
    },
  };
  const scenario = readScenario(folderOf(name));
  const port = portSide(new Session(faulty, setupOf(scenario), freeDisk('scramble')));
  const original = recordedSide(recordingFolder(folderOf(name)));
  const { differences, compared } = await compareSides({ original, port }, scenario.steps);
  expect(compared).toContain('animation');
  return differences.map(describeDifference).join('\n');
}

/** Shows the screen as `change` leaves it, and then puts it back. */
function* altered(pause: Pause, { ega }: Machine, change: () => void) {
  const before = structuredClone(ega.data);
  change();
  yield pause;
  ega.restore(before);
}

/** Acts on one delay, counted from 0 after that many polls. */
function atDelay(afterPolls: number, index: number, act: (pause: Pause, machine: Machine) => Iterable<Pause>): Fault {
  let delays = 0;
  return (pause, polls, machine) =>
    pause.kind === 'delay' && polls === afterPolls && delays++ === index ? act(pause, machine) : [pause];
}

test.for(RECORDINGS)('the port shows the pictures of %s', SLOW, async (name) => {
  expect(await differencesWith(name, (pause) => [pause])).toBe('');
});

test('clipped tiles: a title that rose with its bottom row would be found', SLOW, async () => {
  const bottomRow = (top: number) => (top + 17) * 80 + 176 / 8;
  let row = new Int32Array();
  const differences = await differencesWith('clipped-tiles', (pause, polls, { ega }) => {
    const frame = polls - POLLS.beforeRise;
    if (frame < 0) row = ega.planes.slice(bottomRow(153), bottomRow(153) + 24);
    else if (frame < POLLS.inRise)
      for (const [column, bytes] of row.entries()) ega.store(bottomRow(151 - 2 * frame) + column, bytes);
    return [pause];
  });
  expect(differences).toMatch(/^after input 0, animation: .* at picture 326 they differ$/);
});

test('one wrong pixel in one frame of a slide is found', SLOW, async () => {
  const fault = atDelay(14, 30, (pause, machine) =>
    altered(pause, machine, () => machine.ega.store(0, machine.ega.planes[0] ^ 1)),
  );
  expect(await differencesWith('clipped-tiles', fault)).toMatch(/^after input 0, animation: .* they differ$/);
});

test('a board that is built with a step left out is found', SLOW, async () => {
  const fault = atDelay(POLLS.inIntro, 100, () => []);
  expect(await differencesWith('clipped-tiles', fault)).toMatch(/^after input 0, animation: .* leaves out 1$/);
});

test('two squares that are built in the wrong order are found', SLOW, async () => {
  let delays = 0;
  let heldBack: Machine['ega']['data'];
  const differences = await differencesWith('clipped-tiles', function* (pause, polls, machine) {
    if (polls === POLLS.inIntro) delays++;
    if (delays === 100) heldBack = structuredClone(machine.ega.data);
    else yield pause;
    if (delays === 101) yield* altered(pause, machine, () => machine.ega.restore(heldBack));
  });
  expect(differences).toMatch(/^after input 0, animation: .* another order$/);
});

test('a flicker in the hand’s walk is found', SLOW, async () => {
  const fault = atDelay(POLLS.inIntro + 30, 1, function* (pause, machine) {
    yield* altered(delay(1), machine, () => machine.ega.store(0, 0));
    yield pause;
  });
  expect(await differencesWith('animation-walks', fault)).toMatch(/^after input [1-9]\d*, animation: .* adds 1$/);
});

test('the animations are identical live on the original’s own disk', SWEEP, async (context) => {
  const scenarios = RECORDINGS.map((name) => path.join(folderOf(name), 'scenario.json'));
  const disk = needOriginal(context, 'scramble');
  const { stdout } = await crosscheck('compare', ...scenarios, '--disk', disk, '--engine', '8088', '--json');
  const identical = { identical: true, compared: expect.arrayContaining(['animation']) };
  expect(JSON.parse(stdout).results).toMatchObject(RECORDINGS.map(() => identical));
});
