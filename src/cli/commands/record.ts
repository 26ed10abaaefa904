// `replay` and `record`, which differ only in the side that they run.
import type { Command } from 'commander';
import { count } from '../../../harness/comparison/differences.ts';
import { RECORDING, record } from '../../../harness/recording/recording.ts';
import { formatScenario } from '../../../harness/scenario/format.ts';
import { checksOf } from '../../../harness/scenario/scenario.ts';
import { pinned, withExactPolls } from '../../../harness/start.ts';
import { programNamed } from '../../catalogue.ts';
import { type DiskOptions, openDisks, refuseToWriteOnDisk } from '../disks.ts';
import { concerning, say, warn } from '../messages.ts';
import { diskOption, engineOption, example, freeOption, timeLimitOption } from '../options.ts';
import { showingProgress } from '../progress.ts';
import { checkTarget, writeRecording } from '../recording-output.ts';
import { readScenario, scenarioFileAt } from '../scenarios.ts';
import {
  closing,
  type EngineOptions,
  makerOf,
  notesOn,
  openOriginalSide,
  openPortSide,
  type SideName,
} from '../sides.ts';

/** Only `record` has the engine's options. */
interface Options extends DiskOptions, EngineOptions {
  readonly out: string;
  readonly force?: boolean;
}

export function addRecordAndReplay(program: Command): void {
  const add = (name: string, side: SideName): Command =>
    program
      .command(name)
      .argument('<scenario>', 'a scenario file, or a recording that holds one')
      .requiredOption('--out <folder>', 'where to write the recording')
      .option('--force', 'replace files in that folder')
      .addOption(diskOption())
      .addOption(freeOption())
      .action((file: string, options: Options) => run(side, file, options));

  add('replay', 'port')
    .description('run the port and write a recording')
    .addHelpText('after', example('replay round.json --out round'));
  add('record', 'original')
    .description('run the original and write a recording')
    .addOption(engineOption())
    .addOption(timeLimitOption())
    .addHelpText('after', example('record round.json --disk disks/gramarcy --out round'));
}

async function run(side: SideName, file: string, options: Options): Promise<void> {
  const scenario = readScenario(file);
  const definition = programNamed(scenario.program);
  const disk = openDisks(options)(definition, scenario);
  refuseToWriteOnDisk(options.out, options);
  const checks = checksOf(scenario.steps);
  const target = { folder: options.out, side, checks, source: scenarioFileAt(file), force: options.force };
  checkTarget(target);
  for (const note of notesOn(side, scenario, disk)) warn(`${file}: ${note}`);

  const open = side === 'port' ? openPortSide : openOriginalSide;
  const files = await concerning(file, () =>
    showingProgress(file, scenario.steps, async (withProgress) =>
      closing(await open(scenario, disk, options), (opened) =>
        record(withProgress(opened), scenario.steps, makerOf(side, disk, options.engine)),
      ),
    ),
  );
  const played = side === 'original' ? withExactPolls(definition, scenario) : scenario;
  files.set(RECORDING.scenario, Buffer.from(formatScenario(pinned(definition, played, disk))));
  await writeRecording(target, files);
  if (checks.length === 0 && !files.has(RECORDING.transcript))
    warn(`${file}: it has no check, so no screen was recorded`);
  say(`${options.out}: recorded the ${side}, ${count(checks.length, 'check')}`);
}
