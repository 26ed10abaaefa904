import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import path from 'node:path';
import { Argument, type Command } from 'commander';
import { count, describeDifference } from '../../../harness/comparison/differences.ts';
import { describeEngine } from '../../../harness/comparison/provenance.ts';
import { notComparedSentence, toldBy } from '../../../harness/comparison/scope.ts';
import type { Definition } from '../../../harness/definition.ts';
import { fuzzPlayerOf } from '../../../harness/fuzz/generate.ts';
import { type Finding, shrink, type Trial } from '../../../harness/fuzz/shrink.ts';
import { compactSteps, countInputs, formatScenario } from '../../../harness/scenario/format.ts';
import type { Scenario } from '../../../harness/scenario/scenario.ts';
import { pinned } from '../../../harness/start.ts';
import type { Disk } from '../../../roms/disk.ts';
import { InputError } from '../../../roms/input-error.ts';
import { executableNotes, requireDataFiles } from '../../../roms/release.ts';
import { PROGRAMS, programNamed } from '../../catalogue.ts';
import { type DiskOptions, openDisks, refuseToWriteOnDisk } from '../disks.ts';
import { requireWritableFolder } from '../folders.ts';
import { Tally } from '../fuzz/tally.ts';
import { WorkerProcess } from '../fuzz/worker-process.ts';
import { causeOf, EXIT, reportFailure, say, warn } from '../messages.ts';
import { diskOption, engineOption, example, freeOption, timeLimitOption, wholeNumber } from '../options.ts';
import { writeOutputFile } from '../output-file.ts';
import { startProgress } from '../progress.ts';
import { type EngineOptions, versionOf } from '../sides.ts';

interface Options extends DiskOptions, EngineOptions {
  readonly seed: number;
  readonly runs: number;
  readonly first: number;
  readonly jobs: number;
  readonly shrink: number;
  readonly out: string;
}

export function addFuzz(program: Command): void {
  program
    .command('fuzz')
    .description('play at random on the port and the original, and shrink any difference to a short scenario')
    .addArgument(
      new Argument('<program>').choices(
        PROGRAMS.filter(({ fuzzPlayer }) => fuzzPlayer)
          .map(({ name }) => name)
          .sort(),
      ),
    )
    .option('--seed <number>', 'the same seed and disk give the same scenarios', wholeNumber(0, 2 ** 32 - 1), 1)
    .option('--runs <number>', 'how many scenarios', wholeNumber(1, 1_000_000), 20)
    .option('--first <number>', 'the scenario to begin with', wholeNumber(1, 1_000_000_000), 1)
    .option('--jobs <number>', 'how many to run at once', wholeNumber(1, 256), availableParallelism())
    .option('--shrink <trials>', 'the most runs to spend on shrinking each difference', wholeNumber(0, 100_000), 150)
    .option('--out <folder>', 'where to write the scenarios that differ', 'fuzz-findings')
    .addOption(diskOption())
    .addOption(freeOption())
    .addOption(engineOption())
    .addOption(timeLimitOption())
    .addHelpText('after', example('fuzz scramble --disk disks/scramble --seed 7 --runs 200'))
    .action(run);
}

async function run(name: string, options: Options): Promise<void> {
  const program = programNamed(name);
  const disk = openDisks(options)(program);
  requireDataFiles(program.release, disk);
  const executable = program.release?.executable ?? '';
  if (!disk.has(executable)) {
    throw new InputError(
      `fuzzing needs the original, ${executable}: give --disk, or run "crosscheck disk download ${name}"`,
    );
  }
  refuseToWriteOnDisk(options.out, options);
  requireWritableFolder(options.out);
  for (const note of executableNotes(program.release, disk)) warn(note);

  const engine = describeEngine(versionOf(options.engine));
  const tally = new Tally((await fuzzPlayerOf(program)).deepStates);
  await new Fuzzer(program, disk, options, tally).run();
  for (const line of tally.tables) say(line);
  say(`${tally.headline}. ${notComparedSentence([toldBy(options.engine)])} The original ran on ${engine}.`);
  if (tally.failedTrials > 0) {
    warn(`${count(tally.failedTrials, 'trial')} failed while shrinking, so shorter scenarios may also differ`);
  }
  if (tally.different > 0) process.exitCode = EXIT.different;
  else if (tally.failed > 0) {
    reportFailure(`${count(tally.failed, 'scenario')} could not be compared`);
    process.exitCode = EXIT.couldNotRun;
  }
}

class Fuzzer {
  private readonly progress = startProgress();
  private started = 0;

  constructor(
    private readonly program: Definition,
    private readonly disk: Disk,
    private readonly options: Options,
    private readonly tally: Tally,
  ) {}

  async run(): Promise<void> {
    const { jobs, runs } = this.options;
    try {
      await Promise.all(Array.from({ length: Math.min(jobs, runs) }, () => this.work()));
    } finally {
      this.started = runs;
      this.progress.clear();
    }
  }

  private async work(): Promise<void> {
    const { program, disk, options } = this;
    const { seed, engine, timeLimit } = options;
    const worker = new WorkerProcess({ program: program.name, disk, seed, engine, timeLimit });
    try {
      while (this.started < options.runs) {
        this.showProgress();
        await this.runScenario(worker, options.first + this.started++);
      }
    } finally {
      worker.stop();
    }
  }

  private async runScenario(worker: WorkerProcess, number: number): Promise<void> {
    const generated = await worker.run('generate', number).catch((error) => this.fail(number, error));
    if (!generated) return;
    const { scenario } = generated;
    const differences = await worker.run('compare', scenario).catch((error) => this.fail(number, error, scenario));
    if (!differences) return;
    this.tally.addCompared(generated, differences.length > 0);
    if (differences.length === 0) return;

    // Shrinking is slow, and may be interrupted.
    const whole = await this.save(`${number}`, scenario);
    this.report(`DIFFERENT  ${whole}`, describeDifference(differences[0]));
    await this.shrinkFinding(worker, number, { scenario, differences });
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
  private async save(label: string, scenario: Scenario): Promise<string> {
    const { out, seed } = this.options;
    const text = Buffer.from(
      formatScenario(pinned(this.program, { ...scenario, steps: compactSteps(scenario.steps) }, this.disk)),
    );
    const stem = path.join(out, `${this.program.name}-${seed}-${label}`);
    let file = `${stem}.json`;
    for (let copy = 2; existsSync(file) && !text.equals(readFileSync(file)); copy++) file = `${stem}.${copy}.json`;
    mkdirSync(out, { recursive: true });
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
