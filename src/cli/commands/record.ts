// `replay` and `record`, which differ only in the side that they run.
import { type Command, Option } from 'commander';
import { count } from '../../../harness/comparison/differences.ts';
import { leastVersionFor, RECORDING_VERSIONS, type RecordingVersion } from '../../../harness/recording/provenance.ts';
import { RECORDING, record } from '../../../harness/recording/recording.ts';
import { formatScenario } from '../../../harness/scenario/format.ts';
import { requirePort } from '../../../harness/scenario/parse.ts';
import { type AnyScenario, checksOf, namesExecutable } from '../../../harness/scenario/scenario.ts';
import type { Side } from '../../../harness/side.ts';
import { pinned, pinnedExecutable, withExactPolls } from '../../../harness/start.ts';
import type { Disk } from '../../../roms/disk.ts';
import { InputError, within } from '../../../roms/input-error.ts';
import { programNamed } from '../../catalogue.ts';
import { type DiskOptions, openScenarioDisks, refuseToWriteOnDisk } from '../disks.ts';
import { concerning, say, warn } from '../messages.ts';
import { diskOption, engineOption, example, freeOption, timeLimitOption, videoRomOption } from '../options.ts';
import { showingProgress } from '../progress.ts';
import { checkTarget, writeRecording } from '../recording-output.ts';
import { readScenarioFile, scenarioFileAt } from '../scenarios.ts';
import {
  closing,
  type EngineOptions,
  makerOf,
  notesOn,
  openOriginalSide,
  openPortSide,
  requireEngineForVideoRom,
  type SideName,
} from '../sides.ts';

/** Only `record` has the engine's options. */
interface Options extends DiskOptions, EngineOptions {
  readonly out: string;
  readonly force?: boolean;
  readonly recordingVersion?: `${RecordingVersion}`;
}

export function addRecordAndReplay(program: Command): void {
  const add = (name: string, side: SideName): Command =>
    program
      .command(name)
      .argument('<scenario>', 'a scenario file, or a recording that holds one')
      .requiredOption('--out <folder>', 'where to write the recording')
      .option('--force', 'replace files in that folder')
      .addOption(
        new Option('--recording-version <number>', '2 also holds sound, border, palette and cursor shape').choices(
          RECORDING_VERSIONS.map(String),
        ),
      )
      .addOption(diskOption())
      .addOption(freeOption())
      .action((file: string, options: Options) => run(side, file, options));

  add('replay', 'port')
    .description('run the port and write a recording')
    .addHelpText('after', example('replay round.json --out round'));
  add('record', 'original')
    .description('run the original and write a recording')
    .addOption(engineOption())
    .addOption(videoRomOption())
    .addOption(timeLimitOption())
    .addHelpText('after', example('record round.json --disk disks/gramarcy --out round'));
}

/** Scripts rely on the files of version 1, so they stay the default except on the 8088 and for a later scenario. */
function versionToWrite(scenarioFile: Uint8Array, { recordingVersion, engine }: Options): RecordingVersion {
  const least = leastVersionFor(scenarioFile);
  if (recordingVersion === '1' && least > 1) throw new InputError('a version 2 scenario needs --recording-version 2');
  if (recordingVersion) return Number(recordingVersion) as RecordingVersion;
  return engine === '8088' ? 2 : least;
}

function asRecorded(side: SideName, scenario: AnyScenario, disk: Disk): AnyScenario {
  if (namesExecutable(scenario)) return pinnedExecutable(scenario, disk);
  const definition = programNamed(scenario.program);
  return pinned(definition, side === 'original' ? withExactPolls(definition, scenario) : scenario, disk);
}

async function run(side: SideName, file: string, options: Options): Promise<void> {
  requireEngineForVideoRom(options);
  const { scenario, bytes } = readScenarioFile(file);
  const version = versionToWrite(bytes, options);
  if (side === 'port') within(file, () => requirePort(scenario));
  const disk = openScenarioDisks(options)(scenario);
  refuseToWriteOnDisk(options.out, options);
  const checks = checksOf(scenario.steps);
  const target = { folder: options.out, side, checks, source: scenarioFileAt(file), force: options.force };
  checkTarget(target);
  for (const note of notesOn(side, scenario, disk)) warn(`${file}: ${note}`);

  const open = async (): Promise<Side> =>
    side === 'port' ? openPortSide(requirePort(scenario), disk, options) : openOriginalSide(scenario, disk, options);
  const files = await concerning(file, () =>
    showingProgress(file, scenario.steps, async (withProgress) =>
      closing(await open(), (opened) =>
        record(withProgress(opened), scenario.steps, makerOf(side, disk, options), version),
      ),
    ),
  );
  files.set(RECORDING.scenario, Buffer.from(formatScenario(asRecorded(side, scenario, disk))));
  await writeRecording(target, files);
  if (checks.length === 0 && !files.has(RECORDING.transcript))
    warn(`${file}: it has no check, so no screen was recorded`);
  say(`${options.out}: recorded the ${side}, ${count(checks.length, 'check')}`);
}
