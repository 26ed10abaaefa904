// A child process of `fuzz`. js-dos runs here, so that its crashes cost one scenario and not the campaign.
import { compareSides } from '../../../harness/comparison/compare.ts';
import type { Difference } from '../../../harness/comparison/differences.ts';
import { departureIn, type Generated, generate } from '../../../harness/fuzz/generate.ts';
import type { Scenario } from '../../../harness/scenario/scenario.ts';
import type { Disk } from '../../../roms/disk.ts';
import { programNamed } from '../../catalogue.ts';
import { causeOf } from '../messages.ts';
import { closing, openSide } from '../sides.ts';

export interface Campaign {
  readonly program: string;
  readonly disk: Disk;
  readonly seed: number;
  readonly timeLimit: number;
}

const TASKS = {
  generate: async ({ program, disk, seed }: Campaign, number: number): Promise<Generated> =>
    generate(programNamed(program), disk, seed, number),

  departure: async ({ program, disk }: Campaign, scenario: Scenario): Promise<string | undefined> =>
    departureIn(programNamed(program), scenario, disk),

  async compare({ disk, timeLimit }: Campaign, scenario: Scenario): Promise<readonly Difference[]> {
    const port = await openSide('port', scenario, disk);
    const { differences } = await closing(await openSide('original', scenario, disk, timeLimit), (original) =>
      compareSides({ original, port }, scenario.steps),
    );
    return differences;
  },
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
