import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { scanOut } from '../../../ega/scan-out.ts';
import { compareFrames } from '../../../harness/comparison/screens.ts';
import { decodeFrame } from '../../../harness/recording/png.ts';
import { segmentsOf } from '../../../harness/scenario/scenario.ts';
import { Session } from '../../../index.ts';
import { readScenario } from '../../../src/cli/scenarios.ts';
import { crosscheck } from '../../support/cli.ts';
import { scenariosByEngine } from '../../support/engines.ts';
import { freeDisk } from '../../support/machine.ts';
import { filesIn, needOriginal, needShared, ROOT } from '../../support/needs.ts';
import { SWEEP } from '../../support/sweep.ts';

const OURS = path.join(ROOT, 'test/recordings/gramarcy');
const BLINK_PHASES = [0, 8, 16, 24];
const SLOW = { timeout: 300_000 };

const recordingsIn = (folder: string) => readdirSync(folder).map((name) => path.join(folder, name));

async function expectIdentical(count: number, ...args: string[]) {
  const { code, stdout } = await crosscheck('compare', ...args);
  expect(stdout).toContain(`\n${count} of ${count} identical.`);
  expect(code).toBe(0);
}

function picturesAtNoPhase(folder: string, disk: Map<string, Uint8Array>) {
  return recordingsIn(folder).flatMap((recording) => {
    const scenario = readScenario(recording);
    const session = Session.of(scenario, disk);
    return [...segmentsOf(scenario.steps)].flatMap(({ inputs, check }) => {
      for (const input of inputs) session.send(input);
      session.settle();
      if (check === undefined) return [];
      const recorded = decodeFrame(readFileSync(path.join(recording, `${check}.png`)));
      const mismatches = BLINK_PHASES.map((field) => compareFrames(recorded, scanOut(session.machine.ega, field)));
      return mismatches.includes(undefined) ? [] : [`${path.basename(recording)}/${check}: ${mismatches[0]?.message}`];
    });
  });
}

test('the free-disk recordings are identical', SLOW, () => expectIdentical(recordingsIn(OURS).length, OURS));

test('each of their pictures is the port’s at some blink phase', SLOW, () => {
  expect(picturesAtNoPhase(OURS, freeDisk('gramarcy'))).toEqual([]);
});

for (const [disk, flags] of Object.entries({ original: [], free: ['--free'] })) {
  test(`their scenarios are identical live on the ${disk} disk`, SWEEP, async (context) => {
    const original = ['--disk', needOriginal(context, 'gramarcy'), ...flags];
    for (const [engine, scenarios] of scenariosByEngine(recordingsIn(OURS)))
      await expectIdentical(scenarios.length, ...scenarios, '--engine', engine, ...original);
  });
}

test('the reference recordings are identical', SWEEP, (context) =>
  expectIdentical(19, needShared(context, 'recordings/gramarcy'), '--disk', needShared(context, 'originals/gramarcy')),
);

test('each reference picture is the port’s at some blink phase, but for DOSBox’s insert cursor', SWEEP, (context) => {
  const disk = filesIn(needShared(context, 'originals/gramarcy'));
  // IBM's ROM lights lines 4 to 12 of this cell for shape (4, 7), and DOSBox lights lines 7 to 13.
  const insertCursor = 'name-line-editing/03-insert: 46 pixels, within x 304..319, y 214..223';
  expect(picturesAtNoPhase(needShared(context, 'recordings/gramarcy'), disk)).toEqual([insertCursor]);
});
