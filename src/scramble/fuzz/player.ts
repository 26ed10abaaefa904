import { TICKS_PER_SECOND } from '../../../bios/services/clock.ts';
import { type FuzzPlayer, randomClock } from '../../../harness/fuzz/player.ts';
import type { Session } from '../../../harness/session.ts';
import type { GameView } from '../game-view.ts';
import { gameOn } from '../scramble.ts';
import { ScrambleScript } from './script.ts';

/** Scramble's seed is the tick count, and most counts fall between whole seconds. */
const MOST_TICKS = Math.floor(86_000 * TICKS_PER_SECOND);
const RACK_SIZE = 7;
const STATS_LINES = 10;

/** The game after an input, and what it was before. */
interface Moment {
  readonly view: GameView;
  readonly turns: GameView['turns'];
  readonly before: { readonly turns: number; readonly dialog: GameView['dialog'] };
  readonly session: Session;
}

const DEEP_STATES: Readonly<Record<string, (moment: Moment) => boolean>> = {
  'human word': ({ turns }) => turns.some((turn) => !turn.isComputer && turn.tiles !== ''),
  'easy computer': ({ turns }) => turns.some((turn) => turn.isComputer && turn.level === 'easy'),
  'hard computer': ({ turns }) => turns.some((turn) => turn.isComputer && turn.level === 'hard'),
  'blank played': ({ turns }) => turns.some((turn) => /[A-Z?]/.test(turn.tiles)),
  'blank prompt': ({ view }) => view.dialog === 'blank',
  'seven tiles': ({ turns }) => turns.some((turn) => turn.tiles.length === RACK_SIZE),
  challenge: ({ view }) => view.dialog === 'challenge',
  'word added': ({ session }) => session.machine.files.written.has('PERSDICT.TXT'),
  notice: ({ view }) => view.dialog === 'notice',
  exchange: ({ turns, before }) => before.dialog === 'confirm' && turns.length > before.turns,
  undo: ({ turns, before }) => before.dialog === undefined && turns.length < before.turns,
  'skill dialog': ({ view }) => view.dialog === 'skill',
  stats: ({ view }) => view.dialog === 'stats',
  'stats past a page': ({ view, turns }) =>
    view.dialog === 'stats' && turns.filter((turn) => turn.tiles !== '').length > STATS_LINES,
  'bag empty': ({ view, turns }) => turns.length > 0 && view.tilesInBag === 0,
  'all passed': ({ view }) => view.dialog === 'result' && view.allPassed,
  'out of tiles': ({ view }) => view.dialog === 'result' && !view.allPassed,
  'play again': ({ view, before }) => before.dialog === 'playAgain' && view.dialog === 'players',
  'exit screen': ({ session }) => session.pause === undefined,
};

export const scramblePlayer: FuzzPlayer = {
  deepStates: Object.keys(DEEP_STATES),

  start: (dice) => ({
    clock: randomClock(dice),
    ticks: dice.between(0, MOST_TICKS),
    ...(dice.chance(0.08) && { mouse: false }),
  }),

  join(session, start) {
    let before: Moment['before'] = { turns: 0, dialog: undefined };
    return {
      states() {
        const view = gameOn(session.machine);
        if (!view) return [];
        const moment = { view, turns: view.turns, before, session };
        before = { turns: moment.turns.length, dialog: view.dialog };
        return Object.keys(DEEP_STATES).filter((name) => DEEP_STATES[name](moment));
      },
      departure: () => gameOn(session.machine)?.departure,
      *play(dice) {
        const view = gameOn(session.machine);
        if (view) yield* new ScrambleScript(session, view, dice, start.mouse ?? true).play();
      },
    };
  },
};
