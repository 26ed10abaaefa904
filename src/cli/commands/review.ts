import type { Command } from 'commander';
import { segmentsOf, withScenarioFiles } from '../../../harness/scenario/scenario.ts';
import { diskNotes, startPort } from '../../../harness/start.ts';
import { concatenate } from '../../../roms/bytes.ts';
import type { Disk } from '../../../roms/disk.ts';
import { InputError } from '../../../roms/input-error.ts';
import { programNamed } from '../../catalogue.ts';
import { lastRoundOn } from '../../gramarcy/gramarcy.ts';
import { type RoundReview, scoreEntries } from '../../gramarcy/tools/round-review.ts';
import { solve } from '../../gramarcy/tools/solve.ts';
import { gameOn } from '../../scramble/scramble.ts';
import { Analyst } from '../../scramble/tools/analyst.ts';
import { describeStanding, describeTurns } from '../../scramble/tools/commentary.ts';
import type { GameRecord } from '../../scramble/tools/game-record.ts';
import { toGcg } from '../../scramble/tools/gcg.ts';
import { printBoard, printStatistics } from '../../scramble/tools/printouts.ts';
import { type DiskOptions, openDisks, refuseToWriteOnDisk } from '../disks.ts';
import { concerning, say, warn } from '../messages.ts';
import { diskOption, example, freeOption } from '../options.ts';
import { writeOutputFile } from '../output-file.ts';
import { readScenario } from '../scenarios.ts';
import { saySolutions } from './gramarcy/solve.ts';

interface Options extends DiskOptions {
  readonly gcg?: string;
  readonly print?: string;
  readonly force?: boolean;
}

export function addReview(program: Command): void {
  program
    .command('review')
    .description("go through a scenario's last Scramble game or Gramarcy round")
    .argument('<scenario>', 'a scenario file, or a recording that holds one')
    .option('--gcg <file>', 'write the Scramble game as GCG')
    .option('--print <file>', 'write its board and statistics as printer bytes, for `print`')
    .option('--force', 'overwrite those files without asking')
    .addOption(diskOption())
    .addOption(freeOption())
    .addHelpText('after', example('review game.json --gcg game.gcg --print game.prn'))
    .action(run);
}

async function run(file: string, options: Options): Promise<void> {
  const scenario = readScenario(file);
  const definition = programNamed(scenario.program);
  const disk = openDisks(options)(definition, scenario);
  for (const note of diskNotes(scenario, disk)) warn(`${file}: ${note}`);
  const { machine } = await concerning(file, () => {
    const session = startPort(definition, scenario, disk);
    for (const { inputs } of segmentsOf(scenario.steps)) for (const input of inputs) session.send(input);
    session.settle();
    return session;
  });
  const [record, lastRound] = [gameOn(machine)?.record(), lastRoundOn(machine)];
  if (record) return reviewGame(record, withScenarioFiles(disk, scenario), file, options);
  if (!lastRound) throw new InputError(`${file}: it has no game of Scramble and no finished round of Gramarcy`);
  if (options.gcg || options.print) throw new InputError('--gcg and --print are for games of Scramble');
  reviewRound(lastRound, withScenarioFiles(disk, scenario));
}

async function reviewGame(record: GameRecord, disk: Disk, input: string, options: Options): Promise<void> {
  const outputs = [
    [options.gcg, Buffer.from(toGcg(record))],
    [options.print, concatenate([printBoard(record), printStatistics(record)])],
  ] as const;
  for (const [file, bytes] of outputs) {
    if (file === undefined) continue;
    refuseToWriteOnDisk(file, options);
    await writeOutputFile(file, bytes, { input, force: options.force });
  }
  const turns = describeTurns(record, new Analyst(disk).missedMoves(record));
  for (const [index, turn] of turns.entries()) say(`${String(index + 1).padStart(3)}. ${turn}`);
  say(describeStanding(record));
}

function reviewRound(round: RoundReview, disk: Disk): void {
  const all = solve(disk, round.word);
  saySolutions(round.word, all);
  for (const { entry, points, reason } of scoreEntries(round, all))
    say(`${entry.padEnd(12)}${points > 0 ? '+' : ''}${points}  ${reason}`);
  say(`Score: ${round.score}, with a time bonus of ${round.bonus}.`);
}
