import type { Coroutine } from '../../../bios/coroutine.ts';
import { STAR } from '../rules/board.ts';
import { placeOf } from '../screen/board-view.ts';
import { drawScoreboard } from '../screen/status-view.ts';
import type { GameUi } from './game-ui.ts';

/** Undoes the latest turn, and then more for as long as a computer would be the one to move. */
export function* undoTurns(ui: GameUi): Coroutine {
  const { game, board } = ui;
  game.isOver = false;
  do {
    const undone = game.undo();
    if (!undone) return;
    if (undone.turn.placed.length > 0) {
      board.removeHand();
      for (const { square } of undone.turn.placed) yield* board.clear(placeOf(square));
      yield* board.walk(undone.visited);
    }
    if (!game.board.isOccupied(STAR)) ui.cursor = placeOf(STAR);
    // Bug "undone points": the latest turn's points stay on show, beside the player before this one.
    drawScoreboard(ui.painter, game, (game.current + game.players.length - 1) % game.players.length);
    ui.showTurn();
  } while (game.mover.isComputer);
}
