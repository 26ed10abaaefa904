// The real programs on our own processor, against what they did under js-dos.
import { readdirSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { compareSides } from '../../harness/comparison/compare.ts';
import { describeDifference } from '../../harness/comparison/differences.ts';
import { launchOf } from '../../harness/engines.ts';
import { openOriginal } from '../../harness/jsdos/open-original.ts';
import { recordedSide } from '../../harness/recording/recorded-side.ts';
import { programNamed } from '../../src/catalogue.ts';
import { openDisks } from '../../src/cli/disks.ts';
import { recordingFolder } from '../../src/cli/folders.ts';
import { readScenario } from '../../src/cli/scenarios.ts';
import { needOriginal, needShared, ROOT } from '../support/needs.ts';
import { SWEEP } from '../support/sweep.ts';

/** Gives each difference between the recordings in a folder and the original as it runs on the 8088. */
async function differencesFrom(folder: string, options: { disk: string[]; free: boolean }) {
  const diskFor = openDisks(options);
  const found = [];
  for (const name of readdirSync(folder)) {
    const recording = path.join(folder, name);
    const scenario = readScenario(recording);
    const definition = programNamed(scenario.program);
    const running = await openOriginal('8088', launchOf(definition, scenario, diskFor(definition, scenario)));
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

  test('the reference recordings', async (context) => {
    const options = { disk: [needOriginal(context, program)], free: false };
    expect(await differencesFrom(needShared(context, 'recordings', program), options)).toEqual([]);
  });
});
