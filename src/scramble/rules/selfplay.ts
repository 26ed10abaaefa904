// A game of computers only, with no screen.
import { ACROSS, columnOf, rowOf } from './board.ts';
import {
  type ComputerPlay,
  EndlessGameWatch,
  exchangeOrPass,
  layMove,
  type Move,
  MoveSearch,
  SEARCH_ORDER,
} from './computer.ts';
import { finalScoreOf, type Game, type Level } from './game.ts';
import { spell } from './tiles.ts';

/** Players count from 1. A word is as it stands on the board, from its first letter, with every blank in capitals. */
export type LoggedTurn =
  | { readonly player: number; readonly action: 'exchange' | 'pass' }
  | {
      readonly player: number;
      readonly action: 'play';
      readonly row: number;
      readonly column: number;
      readonly direction: 'across' | 'down';
      readonly word: string;
      readonly score: number;
    };

export interface GameLog {
  readonly players: readonly Level[];
  readonly turns: readonly LoggedTurn[];
  /** The deductions have been taken off these. */
  readonly finalScores: readonly number[];
  /** The original would exchange for ever. The log stops where a position first comes round again. */
  readonly endless?: true;
}

/** Each is called with the mover's turn under way. */
export interface Spectator {
  /** The search is over, and nothing has been moved yet. */
  chose?(move: Move | undefined): void;
  /** The tiles are on the board, and have yet to be scored. */
  laid?(play: ComputerPlay): void;
}

export function selfplay(game: Game, players: readonly Level[], spectator: Spectator = {}): GameLog {
  game.start(players.map((level) => ({ isComputer: true, level })));
  const watch = new EndlessGameWatch();
  const turns: LoggedTurn[] = [];
  let endless = false;
  while (!game.isOver && !endless) {
    const turn = takeTurn(game, spectator);
    turns.push(turn);
    game.endTurn();
    endless = watch.isEndlessAfter(game, turn.action === 'exchange');
  }
  return { players, turns, finalScores: game.players.map(finalScoreOf), ...(endless && { endless }) };
}

function takeTurn(game: Game, spectator: Spectator): LoggedTurn {
  const player = game.current + 1;
  game.beginTurn();
  const search = new MoveSearch(game);
  for (const line of SEARCH_ORDER) search.searchLine(line);
  spectator.chose?.(search.best);
  if (!search.best) return { player, action: exchangeOrPass(game) };

  const play = layMove(game, search.best);
  spectator.laid?.(play);
  game.play(play);
  const first = game.board.runStart(play.placed[0].square, play.direction);
  return {
    player,
    action: 'play',
    row: rowOf(first),
    column: columnOf(first),
    direction: play.direction === ACROSS ? 'across' : 'down',
    word: spell(game.board.runThrough(first, play.direction)),
    score: game.lastPoints,
  };
}
