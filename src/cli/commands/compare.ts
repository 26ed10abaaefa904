import { existsSync, mkdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import type { Command } from 'commander';
import { compareSides, describeDifference, NOT_COMPARED } from '../../../harness/comparison/compare.ts';
import { count, type Difference } from '../../../harness/comparison/differences.ts';
import { REPORT_TITLE, Report } from '../../../harness/comparison/report.ts';
import { recordedSide } from '../../../harness/recording/recording.ts';
import type { Scenario } from '../../../harness/scenario/scenario.ts';
import type { Disk } from '../../../roms/disk.ts';
import { InputError } from '../../../roms/input-error.ts';
import { programNamed } from '../../catalogue.ts';
import { type DiskOptions, openDisks, refuseToWriteOnDisk } from '../disks.ts';
import { isInside, recordingFolder, requireWritableFolder } from '../folders.ts';
import { concerning, EXIT, say, sayJson, warn } from '../messages.ts';
import { diskOption, example, freeOption, timeLimitOption } from '../options.ts';
import { writeOutputFile } from '../output-file.ts';
import { showingProgress, type WithProgress } from '../progress.ts';
import { findRecordings, readScenario } from '../scenarios.ts';
import { closing, notesOn, openSide } from '../sides.ts';

const REPORT_FILE = 'index.html';

interface Options extends DiskOptions {
  readonly report?: string;
  readonly json?: boolean;
  readonly timeLimit: number;
}

interface Job {
  readonly path: string;
  readonly against: 'original' | 'recording';
  readonly scenario: Scenario;
}

interface Result extends Omit<Job, 'scenario'> {
  readonly identical: boolean;
  readonly checks: number;
  readonly differences: readonly Difference[];
  readonly notes: readonly string[];
}

export function addCompare(program: Command): void {
  program
    .command('compare')
    .description('compare the port with the original, live or as recorded')
    .argument('<path...>', 'a scenario file (run live), a recording, or a folder of recordings')
    .addOption(diskOption())
    .addOption(freeOption())
    .option('--report <folder>', `write ${REPORT_FILE} there, with every screen and difference`)
    .option('--json', 'print the results as JSON')
    .addOption(timeLimitOption())
    .addHelpText('after', example('compare round.json --disk disks/gramarcy --report report'))
    .action(run);
}

async function run(paths: string[], options: Options): Promise<void> {
  const jobs = paths.flatMap(jobsAt);
  const diskFor = openDisks(options);
  if (options.report) {
    refuseToWriteOnDisk(options.report, options);
    checkReportFolder(options.report);
  }
  const report = options.report ? new Report() : undefined;
  const results: Result[] = [];
  for (const job of jobs) {
    const label = jobs.length > 1 ? `${job.path} (${results.length + 1} of ${jobs.length})` : job.path;
    const result = await concerning(job.path, () => {
      const disk = diskFor(programNamed(job.scenario.program), job.scenario);
      return showingProgress(label, job.scenario.steps, (withProgress) =>
        compare(job, disk, options, withProgress, report),
      );
    });
    results.push(result);
    for (const note of result.notes) warn(`${job.path}: ${note}`);
    if (!options.json) sayResult(result);
  }

  const same = results.filter((result) => result.identical).length;
  if (options.report && report) await writeReport(options.report, report);
  if (options.json) sayJson({ version: 1, identical: same === results.length, notCompared: NOT_COMPARED, results });
  else say(`${same} of ${results.length} identical. ${NOT_COMPARED}`);
  process.exitCode = same === results.length ? EXIT.done : EXIT.different;
}

async function writeReport(folder: string, report: Report): Promise<void> {
  mkdirSync(folder, { recursive: true });
  const pieces = report.pieces().map((piece) => Buffer.from(piece));
  await writeOutputFile(path.join(folder, REPORT_FILE), Buffer.concat(pieces), { force: true });
}

function checkReportFolder(folder: string): void {
  const file = path.join(folder, REPORT_FILE);
  requireWritableFolder(folder);
  if (!isInside(folder, file)) throw new InputError(`${file} is a link that leads outside ${folder}`);
  if (existsSync(file) && !(statSync(file).isFile() && readFileSync(file).includes(REPORT_TITLE))) {
    throw new InputError(`${file} is there already and is not a report; choose another folder`);
  }
}

function jobsAt(given: string): Job[] {
  if (!statSync(given).isDirectory()) return [{ path: given, against: 'original', scenario: readScenario(given) }];
  return findRecordings(given).map((folder) => ({
    path: folder,
    against: 'recording',
    scenario: readScenario(folder),
  }));
}

async function compare(
  { scenario, ...job }: Job,
  disk: Disk,
  options: Options,
  withProgress: WithProgress,
  report?: Report,
): Promise<Result> {
  const live = job.against === 'original';
  const notes = notesOn(live ? 'original' : 'port', scenario, disk);
  const port = await openSide('port', scenario, disk);
  const other = live
    ? await openSide('original', scenario, disk, options.timeLimit)
    : recordedSide(recordingFolder(job.path));
  const comparison = await closing(other, (original) =>
    compareSides(
      live ? { original: withProgress(original), port } : { original, port: withProgress(port) },
      scenario.steps,
      report?.addCheck.bind(report),
    ),
  );
  report?.endScenario(job.path, comparison, notes);
  const { checks, differences } = comparison;
  return { ...job, identical: differences.length === 0, checks, differences, notes };
}

/** Later screens mostly follow from the first that differs, so they are only counted. */
function sayResult({ path: name, identical, checks, differences }: Result): void {
  say(`${identical ? 'identical' : 'DIFFERENT'}  ${name} (${count(checks, 'check')})`);
  const screens = differences.filter(({ kind }) => kind === 'screen');
  if (screens.length > 0) say(`  ${describeDifference(screens[0])}`);
  if (screens.length > 1) say(`  and ${count(screens.length - 1, 'later check')}`);
  for (const difference of differences.slice(screens.length)) say(`  ${describeDifference(difference)}`);
}
