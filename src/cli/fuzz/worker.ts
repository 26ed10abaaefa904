// A child process of `fuzz`. The original runs here, so that a crash costs one scenario and not the campaign.
import { setImmediate } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { Trials } from '../../../harness/8088/trials.ts';
import { compareSides } from '../../../harness/comparison/compare.ts';
import type { Difference } from '../../../harness/comparison/differences.ts';
import { departureIn, generate } from '../../../harness/fuzz/generate.ts';
import { type Mutation, mutate } from '../../../harness/fuzz/mutate.ts';
import type { Generated } from '../../../harness/fuzz/playthrough.ts';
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
  readonly isGuided: boolean;
}

/** A scenario, its mutants and its shorter candidates have one start, and come one after another. */
let latest: { readonly start: Scenario; readonly trials: Trials } | undefined;

function trialsFor(campaign: Campaign, scenario: Scenario): Trials {
  const { disk } = campaign;
  const start = { ...scenario, steps: [] };
  if (!latest || !isDeepStrictEqual(start, latest.start)) {
    const openPort = (): Side => openPortSide(start, disk, campaign);
    const launch = { ...launchFor(scenario, disk, campaign), coverage: campaign.isGuided };
    latest = { start, trials: new Trials(launch, openPort, setImmediate) };
  }
  return latest.trials;
}

async function compareAfresh(campaign: Campaign, scenario: Scenario): Promise<readonly Difference[]> {
  const port = openPortSide(scenario, campaign.disk, campaign);
  const { differences } = await closing(await openOriginalSide(scenario, campaign.disk, campaign), (original) =>
    compareSides({ original, port }, scenario.steps),
  );
  return differences;
}

const TASKS = {
  generate: async ({ program, disk, seed }: Campaign, number: number): Promise<Generated> =>
    generate(programNamed(program), disk, seed, number),

  mutate: async ({ program, disk, seed }: Campaign, mutation: Mutation & { number: number }): Promise<Generated> =>
    mutate(programNamed(program), disk, seed, mutation.number, mutation),

  departure: async ({ program, disk }: Campaign, scenario: Scenario): Promise<string | undefined> =>
    departureIn(programNamed(program), scenario, disk),

  compare: async (campaign: Campaign, scenario: Scenario): Promise<readonly Difference[]> =>
    campaign.engine === '8088'
      ? trialsFor(campaign, scenario).compare(scenario.steps)
      : compareAfresh(campaign, scenario),

  /** Gives those that the original took in the latest comparison. */
  branches: async (_campaign: Campaign, _nothing: undefined): Promise<readonly number[]> =>
    latest?.trials.coverage?.branchesTaken() ?? [],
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
