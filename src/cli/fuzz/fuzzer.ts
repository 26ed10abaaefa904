// One campaign of `fuzz`: it hands scenarios to the processes, and shrinks, saves and reports what they find.
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { count, describeDifference } from '../../../harness/comparison/differences.ts';
import type { Definition } from '../../../harness/definition.ts';
import type { Guide, Outcome } from '../../../harness/fuzz/guide.ts';
import type { Mutation } from '../../../harness/fuzz/mutate.ts';
import { type Finding, shrink, type Trial } from '../../../harness/fuzz/shrink.ts';
import { compactSteps, countInputs, formatScenario } from '../../../harness/scenario/format.ts';
import type { Scenario } from '../../../harness/scenario/scenario.ts';
import { pinned } from '../../../harness/start.ts';
import type { Disk } from '../../../roms/disk.ts';
import { causeOf, say } from '../messages.ts';
import { writeOutputFile } from '../output-file.ts';
import { startProgress } from '../progress.ts';
import type { EngineOptions } from '../sides.ts';
import type { Tally } from './tally.ts';
import { WorkerProcess } from './worker-process.ts';

export interface FuzzerOptions extends EngineOptions {
  readonly seed: number;
  readonly runs: number;
  readonly first: number;
  readonly jobs: number;
  readonly shrink: number;
  readonly out: string;
  readonly keep?: string;
}

export class Fuzzer {
  private readonly progress = startProgress();
  private started = 0;
  private keptAndSaved = 0;

  constructor(
    private readonly program: Definition,
    private readonly disk: Disk,
    private readonly options: FuzzerOptions,
    private readonly tally: Tally,
    private readonly guide?: Guide,
  ) {}

  async run(): Promise<void> {
    const { jobs, runs } = this.options;
    try {
      await Promise.all(Array.from({ length: Math.min(jobs, runs) }, () => this.work()));
      await this.guide?.finish();
      await this.saveKept();
    } finally {
      this.started = runs;
      this.progress.clear();
    }
  }

  private async work(): Promise<void> {
    const { program, disk, options, guide } = this;
    const worker = new WorkerProcess({ ...options, program: program.name, disk, isGuided: guide !== undefined });
    const run = (number: number, mutation?: Mutation): Promise<Outcome | undefined> =>
      this.runScenario(worker, number, mutation);
    try {
      while (this.started < options.runs) {
        const numbers = this.takeNumbers(guide?.nextBatchSize ?? 1);
        await (guide ? guide.runBatch(numbers, run) : run(numbers[0]));
        await this.saveKept();
      }
    } finally {
      worker.stop();
    }
  }

  private takeNumbers(most: number): number[] {
    const { first, runs } = this.options;
    return Array.from({ length: Math.min(most, runs - this.started) }, () => first + this.started++);
  }

  private async runScenario(worker: WorkerProcess, number: number, mutation?: Mutation): Promise<Outcome | undefined> {
    this.showProgress();
    const making = mutation ? worker.run('mutate', { ...mutation, number }) : worker.run('generate', number);
    const generated = await making.catch((error) => this.fail(number, error));
    if (!generated) return undefined;
    const { scenario } = generated;
    const differences = await worker.run('compare', scenario).catch((error) => this.fail(number, error, scenario));
    if (!differences) return undefined;
    this.tally.addCompared(generated, differences.length > 0);
    if (differences.length === 0) {
      return this.guide && { number, generated, branches: await worker.run('branches', undefined) };
    }

    // Shrinking is slow, and may be interrupted.
    const whole = await this.save(`${number}`, scenario);
    this.report(`DIFFERENT  ${whole}`, describeDifference(differences[0]));
    await this.shrinkFinding(worker, number, { scenario, differences });
    return undefined;
  }

  /** Saves those that the guide has kept since this was last called. */
  private async saveKept(): Promise<void> {
    const { keep } = this.options;
    const kept = this.guide?.kept ?? [];
    while (keep !== undefined && this.keptAndSaved < kept.length) {
      const { number, generated } = kept[this.keptAndSaved++];
      await this.save(`${number}`, generated.scenario, keep);
    }
  }

  private async shrinkFinding(worker: WorkerProcess, number: number, finding: Finding): Promise<void> {
    const causes = new Set<string>();
    const trial: Trial = async (candidate) => {
      this.showProgress(`; shrinking ${number}, trying ${count(countInputs(candidate.steps), 'input')}`);
      try {
        return (await worker.run('departure', candidate)) ? [] : await worker.run('compare', candidate);
      } catch (error) {
        this.tally.failedTrials++;
        // One scenario is enough to repeat each kind of failure.
        const cause = causeOf(error);
        if (causes.has(cause)) return [];
        causes.add(cause);
        this.report(`FAILED     ${await this.save(`${number}-failed`, candidate)}`, `while shrinking: ${cause}`);
        return [];
      }
    };
    const shrunk = await shrink(finding, trial, this.options.shrink);
    if (shrunk.scenario === finding.scenario) return;
    const short = await this.save(`${number}-shrunk`, shrunk.scenario);
    this.report(`shrunk to  ${short}`, describeDifference(shrunk.differences[0]));
  }

  private async fail(number: number, error: unknown, scenario?: Scenario): Promise<undefined> {
    this.tally.failed++;
    this.report(
      `FAILED     ${scenario ? await this.save(`${number}`, scenario) : `scenario ${number}`}`,
      causeOf(error),
    );
    return undefined;
  }

  /** Gives the file's name and size. A file of that name with other contents is kept, and this one numbered. */
  private async save(label: string, scenario: Scenario, folder = this.options.out): Promise<string> {
    const { seed } = this.options;
    const text = Buffer.from(
      formatScenario(pinned(this.program, { ...scenario, steps: compactSteps(scenario.steps) }, this.disk)),
    );
    const stem = path.join(folder, `${this.program.name}-${seed}-${label}`);
    let file = `${stem}.json`;
    for (let copy = 2; existsSync(file) && !text.equals(readFileSync(file)); copy++) file = `${stem}.${copy}.json`;
    mkdirSync(folder, { recursive: true });
    if (!existsSync(file)) await writeOutputFile(file, text, {});
    return `${file} (${count(countInputs(scenario.steps), 'input')})`;
  }

  private report(heading: string, detail: string): void {
    this.progress.clear();
    say(heading);
    say(`  ${detail}`);
  }

  private showProgress(activity = ''): void {
    const { compared, failed, headline } = this.tally;
    this.progress.update(headline + activity, (compared + failed) / this.options.runs);
  }
}
