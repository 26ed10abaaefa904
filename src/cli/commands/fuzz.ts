import { availableParallelism } from 'node:os';
import { Argument, type Command } from 'commander';
import { count } from '../../../harness/comparison/differences.ts';
import { describeEngine } from '../../../harness/comparison/provenance.ts';
import { notComparedSentence, toldBy } from '../../../harness/comparison/scope.ts';
import { fuzzPlayerOf } from '../../../harness/fuzz/generate.ts';
import { Guide } from '../../../harness/fuzz/guide.ts';
import { InputError } from '../../../roms/input-error.ts';
import { executableNotes, requireDataFiles } from '../../../roms/release.ts';
import { PROGRAMS, programNamed } from '../../catalogue.ts';
import { type DiskOptions, openDisks, refuseToWriteOnDisk } from '../disks.ts';
import { requireWritableFolder } from '../folders.ts';
import { Fuzzer, type FuzzerOptions } from '../fuzz/fuzzer.ts';
import { Tally } from '../fuzz/tally.ts';
import { EXIT, reportFailure, say, warn } from '../messages.ts';
import {
  diskOption,
  engineOption,
  example,
  freeOption,
  timeLimitOption,
  videoRomOption,
  wholeNumber,
} from '../options.ts';
import { requireEngineForVideoRom, versionOf } from '../sides.ts';

interface Options extends DiskOptions, FuzzerOptions {
  readonly unguided?: boolean;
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
    .option('--keep <folder>', 'on the 8088, where to write the scenarios that reach new branches')
    .option('--unguided', 'on the 8088, play the scenarios that js-dos gets, and mutate none')
    .addOption(diskOption())
    .addOption(freeOption())
    .addOption(engineOption())
    .addOption(videoRomOption())
    .addOption(timeLimitOption())
    .addHelpText('after', example('fuzz scramble --disk disks/scramble --seed 7 --runs 200'))
    .action(run);
}

async function run(name: string, options: Options): Promise<void> {
  requireEngineForVideoRom(options);
  const guide = options.engine === '8088' && !options.unguided ? new Guide(options.seed) : undefined;
  if (options.keep !== undefined && !guide) {
    throw new InputError('--keep needs a run that is guided by coverage: give --engine 8088, without --unguided');
  }
  const program = programNamed(name);
  const disk = openDisks(options)(program);
  requireDataFiles(program.release, disk);
  const executable = program.release?.executable ?? '';
  if (!disk.has(executable)) {
    throw new InputError(
      `fuzzing needs the original, ${executable}: give --disk, or run "crosscheck disk download ${name}"`,
    );
  }
  for (const folder of [options.out, options.keep ?? []].flat()) {
    refuseToWriteOnDisk(folder, options);
    requireWritableFolder(folder);
  }
  for (const note of executableNotes(program.release, disk)) warn(note);

  const engine = describeEngine(versionOf(options.engine), options.videoRom);
  const tally = new Tally((await fuzzPlayerOf(program)).deepStates);
  await new Fuzzer(program, disk, options, tally, guide).run();
  for (const line of tally.tables) say(line);
  if (guide) {
    const { branches, kept } = guide;
    say(`Branches taken, libraries included: ${branches.size}. ${count(kept.length, 'scenario')} took one first.`);
  }
  say(
    `${tally.headline}. ${notComparedSentence([toldBy(options.engine, program.quirks)])} The original ran on ${engine}.`,
  );
  if (tally.failedTrials > 0) {
    warn(`${count(tally.failedTrials, 'trial')} failed while shrinking, so shorter scenarios may also differ`);
  }
  if (tally.different > 0) process.exitCode = EXIT.different;
  else if (tally.failed > 0) {
    reportFailure(`${count(tally.failed, 'scenario')} could not be compared`);
    process.exitCode = EXIT.couldNotRun;
  }
}
