// A child process of `fuzz`. The original runs here, so that a crash costs one scenario and not the campaign.
import { setImmediate } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { Trials } from '../../../harness/8088/trials.ts';
import { compareSides } from '../../../harness/comparison/compare.ts';
import type { Difference } from '../../../harness/comparison/differences.ts';
import { departureIn, type Generated, generate } from '../../../harness/fuzz/generate.ts';
import type { Scenario } from '../../../harness/scenario/scenario.ts';
import type { Side } from '../../../harness/side.ts';
import type { Disk } from '../../../roms/disk.ts';
import { programNamed } from '../../catalogue.ts';
import { causeOf } from '../messages.ts';
import { closing, type EngineOptions, launchFor, openOriginalSide, openPortSide } from '../sides.ts';

export interface Campaign extends EngineOptions {
  readonly program: string;
  readonly disk: Disk;
  readonly seed: number;
}

/** A scenario and all its shorter candidates have one start, and come one after another. */
let latest: { readonly start: Scenario; readonly trials: Trials } | undefined;

function trialsFor(campaign: Campaign, scenario: Scenario): Trials {
  const { disk } = campaign;
  const start = { ...scenario, steps: [] };
  if (!latest || !isDeepStrictEqual(start, latest.start)) {
    const openPort = (): Side => openPortSide(start, disk);
    latest = { start, trials: new Trials(launchFor(scenario, disk, campaign), openPort, setImmediate) };
  }
  return latest.trials;
}

async function compareAfresh(campaign: Campaign, scenario: Scenario): Promise<readonly Difference[]> {
  const port = openPortSide(scenario, campaign.disk);
  const { differences } = await closing(await openOriginalSide(scenario, campaign.disk, campaign), (original) =>
    compareSides({ original, port }, scenario.steps),
  );
  return differences;
}

const TASKS = {
  generate: async ({ program, disk, seed }: Campaign, number: number): Promise<Generated> =>
    generate(programNamed(program), disk, seed, number),

  departure: async ({ program, disk }: Campaign, scenario: Scenario): Promise<string | undefined> =>
    departureIn(programNamed(program), scenario, disk),

  compare: async (campaign: Campaign, scenario: Scenario): Promise<readonly Difference[]> =>
    campaign.engine === '8088'
      ? trialsFor(campaign, scenario).compare(scenario.steps)
      : compareAfresh(campaign, scenario),
};

export type Tasks = typeof TASKS;
export type Reply = { readonly result: unknown } | { readonly failure: string };

/** The campaign comes first, and then one request at a time. */
process.once('message', (campaign: Campaign) => {
  process.on('message', ({ task, argument }: { task: keyof Tasks; argument: never }) => {
    const reply = (message: Reply): unknown => process.send?.(message);
    TASKS[task](campaign, argument).then(
      (result) => reply({ result }),
      (error) => reply({ failure: causeOf(error) }),
    );
  });
});
process.on('disconnect', () => process.exit());
