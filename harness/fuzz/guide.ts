// Guides a campaign by coverage: it keeps each scenario that takes a branch which no earlier one took, and has it mutated.
//
// Scenarios run in batches, which may finish in any order. So that the campaign does not depend on that, batches are judged
// in order, and each takes its parent only from those that began well before it.
import { Dice } from './dice.ts';
import type { Mutation } from './mutate.ts';
import type { Generated } from './playthrough.ts';

/** So many batches can run at once. The first so many have no parent to take, and hold one scenario each. */
export const BATCHES_AT_ONCE = 16;
/** A batch's scenarios have one start, so its later ones go on from snapshots, with the code already compiled. */
export const BATCH_SIZE = 6;
/** The other batches begin with a new scenario, and mutate that. */
const SHARE_WITH_KEPT_PARENT = 0.5;

/** A scenario on which the sides agreed, and the branches that the original took in it. */
export interface Outcome {
  readonly number: number;
  readonly generated: Generated;
  readonly branches: readonly number[];
}

/** Makes and compares a scenario, which is a new one if there is no mutation. Gives undefined unless the sides agreed. */
export type RunScenario = (number: number, mutation?: Mutation) => Promise<Outcome | undefined>;

interface Kept extends Outcome {
  readonly batch: number;
}

export class Guide {
  /** These are in order of number. */
  readonly kept: Kept[] = [];
  readonly branches = new Set<number>();
  /** Each resolves when that batch and all before it have been judged. */
  private readonly judged: Promise<void>[] = [];

  constructor(private readonly seed: number) {}

  get nextBatchSize(): number {
    return this.judged.length < BATCHES_AT_ONCE ? 1 : BATCH_SIZE;
  }

  /** Runs the scenarios with these numbers, one after another, as the next batch. */
  async runBatch(numbers: readonly number[], run: RunScenario): Promise<void> {
    const batch = this.judged.length;
    const outcomes: Outcome[] = [];
    const running = this.play(batch, numbers, run, outcomes);
    this.judged.push(Promise.allSettled([running, this.judged.at(-1)]).then(() => this.judge(batch, outcomes)));
    await running;
  }

  /** Resolves when every batch so far has been judged. */
  async finish(): Promise<void> {
    await this.judged.at(-1);
  }

  private async play(batch: number, numbers: readonly number[], run: RunScenario, outcomes: Outcome[]): Promise<void> {
    let parent = await this.parentFor(batch);
    let mutants = BATCH_SIZE;
    for (const [index, number] of numbers.entries()) {
      // Each mutant branches off sooner than the one before, whose snapshots it can then use.
      const left = BATCH_SIZE - index;
      const outcome = await run(number, parent && { parent, within: [(left - 1) / mutants, left / mutants] });
      if (outcome) outcomes.push(outcome);
      if (!parent) mutants = left - 1;
      parent ??= outcome?.generated;
    }
  }

  private async parentFor(batch: number): Promise<Generated | undefined> {
    const latest = batch - BATCHES_AT_ONCE;
    await this.judged[latest];
    const candidates = this.kept.filter((kept) => kept.batch <= latest);
    const dice = new Dice(`${this.seed} batch ${batch}`);
    if (candidates.length === 0 || !dice.chance(SHARE_WITH_KEPT_PARENT)) return undefined;
    // The later of two picks is taken, since a scenario that was kept late found a branch that is hard to reach.
    const pick = (): number => dice.between(0, candidates.length - 1);
    return candidates[Math.max(pick(), pick())].generated;
  }

  private judge(batch: number, outcomes: readonly Outcome[]): void {
    for (const outcome of outcomes) {
      const known = this.branches.size;
      for (const branch of outcome.branches) this.branches.add(branch);
      if (this.branches.size > known) this.kept.push({ ...outcome, batch });
    }
  }
}
