import { type Command, InvalidArgumentError, Option } from 'commander';
import { TICKS_PER_DAY, ticksAt } from '../../../../bios/services/clock.ts';
import { parseClock } from '../../../../harness/scenario/notation.ts';
import { InputError, within } from '../../../../roms/input-error.ts';
import { scramble } from '../../../programs.ts';
import { type Level, MOST_PLAYERS } from '../../../scramble/rules/game.ts';
import { type LoggedTurn, selfplay } from '../../../scramble/rules/selfplay.ts';
import { loadHeadless } from '../../../scramble/start-up.ts';
import { type DiskOptions, openDisks } from '../../disks.ts';
import { say } from '../../messages.ts';
import { diskOption, example, freeOption, wholeNumber } from '../../options.ts';

interface Options extends DiskOptions {
  readonly clock?: string;
  readonly ticks?: number;
  readonly players: Level[];
  readonly json?: boolean;
}

export function playersOption(): Option {
  const parse = (text: string): Level[] => {
    const levels = text
      .toLowerCase()
      .split(',')
      .map((level) => level.trim());
    if (levels.length <= MOST_PLAYERS && levels.every((level) => level === 'easy' || level === 'hard')) return levels;
    throw new InvalidArgumentError(`It must list 1 to ${MOST_PLAYERS} levels, each easy or hard.`);
  };
  return new Option('--players <levels>', "each computer's level")
    .argParser(parse)
    .default(['hard', 'hard'], 'hard,hard');
}

export function addSelfplay(program: Command): void {
  program
    .command('selfplay')
    .description('play one game of Scramble between computers')
    .option('--clock <date-time>', 'the date and time at the start, which is the seed')
    .option(
      '--ticks <count>',
      'the BIOS tick count, in place of the one from the clock',
      wholeNumber(0, TICKS_PER_DAY - 1),
    )
    .addOption(playersOption())
    .addOption(diskOption())
    .addOption(freeOption())
    .option('--json', 'print the game as one line of JSON')
    .addHelpText('after', example('selfplay --clock 1990-12-05T14:30:15 --players hard,easy'))
    .action(run);
}

function run(options: Options): void {
  const { clock, ticks } = options;
  const time = clock === undefined ? undefined : within('--clock', () => parseClock(clock));
  const seed = ticks ?? (time && ticksAt(time));
  if (seed === undefined) throw new InputError('selfplay needs --clock or --ticks, to seed the game');
  const log = selfplay(loadHeadless(openDisks(options)(scramble))(seed), options.players);
  if (options.json) {
    say(JSON.stringify({ clock, ticks, ...log }));
    return;
  }
  for (const [index, turn] of log.turns.entries())
    say(`${String(index + 1).padStart(3)}  player ${turn.player}  ${describe(turn)}`);
  if (log.endless) say('This position has come up before: the computers would exchange for ever.');
  say(`Final scores: ${log.finalScores.join(', ')}`);
}

function describe(turn: LoggedTurn): string {
  if (turn.action !== 'play') return turn.action;
  return `${turn.word.padEnd(8)} ${String(turn.score).padStart(4)}  ${turn.direction} from row ${turn.row}, column ${turn.column}`;
}
