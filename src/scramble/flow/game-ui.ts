import type { Coroutine } from '../../../bios/coroutine.ts';
import type { Machine } from '../../../bios/machine.ts';
import { LAST, STAR } from '../rules/board.ts';
import type { Game, Seat } from '../rules/game.ts';
import { LaidTiles, type Place } from '../rules/laid-tiles.ts';
import { type Tile, withoutName } from '../rules/tiles.ts';
import { BoardView, placeOf } from '../screen/board-view.ts';
import { PLAYER_COLOURS } from '../screen/colours.ts';
import type { Painter } from '../screen/painter.ts';
import { drawMark, drawRack, drawSlot } from '../screen/rack-view.ts';
import { drawScoreboard, drawTurnBox } from '../screen/status-view.ts';

export interface Selection {
  readonly slot: number;
  /** The tile is as it was when selected, so a blank has its name. */
  readonly tile: Tile;
}

/** The game and its picture together, with the cursor and the selection that all players share. */
export class GameUi {
  readonly machine: Machine;
  readonly board: BoardView;
  readonly laid: LaidTiles;
  cursor: Place = placeOf(STAR);
  selection?: Selection;
  /** The latest of the deliberate departures from the original that this run has taken. */
  departure?: string;

  constructor(
    readonly game: Game,
    readonly painter: Painter,
  ) {
    this.machine = painter.machine;
    this.board = new BoardView(painter);
    this.laid = new LaidTiles(game);
  }

  get rack(): Uint8Array {
    return this.game.mover.rack;
  }

  get colour(): number {
    return PLAYER_COLOURS[this.game.current];
  }

  startGame(seats: readonly Seat[]): void {
    this.game.start(seats);
    this.laid.places = [];
    this.cursor = placeOf(STAR);
    this.showRack();
    drawScoreboard(this.painter, this.game);
  }

  /** Each coordinate wraps by itself. */
  moveCursor(right: number, down: number): void {
    const wrap = (position: number): number => (position > LAST ? 0 : position < 0 ? LAST : position);
    this.cursor = { column: wrap(this.cursor.column + right), row: wrap(this.cursor.row + down) };
    this.board.showHand(this.cursor);
  }

  showTurn(): void {
    drawTurnBox(this.painter, this.game.mover.isComputer ? 'computer' : 'human', this.game.current);
    this.showRack();
  }

  showScores(): void {
    drawScoreboard(this.painter, this.game, this.game.current);
  }

  showRack(): void {
    this.painter.hidingPointer(() => drawRack(this.painter, this.rack, this.colour));
  }

  showSlot(slot: number, tile: Tile = this.rack[slot]): void {
    this.painter.hidingPointer(() => drawSlot(this.painter, slot, tile, this.colour));
  }

  mark(slot: number): void {
    this.painter.hidingPointer(() => drawMark(this.painter, slot));
  }

  /** A blank loses its name. */
  unmark(slot: number): void {
    this.rack[slot] = withoutName(this.rack[slot]);
    this.showSlot(slot);
  }

  unselect(): void {
    if (this.selection) this.unmark(this.selection.slot);
    this.selection = undefined;
  }

  *takeBack(): Coroutine {
    const takenBack = this.laid.takeBack();
    if (takenBack.length > 0) this.board.removeHand();
    for (const [index, { place, slot }] of takenBack.entries()) {
      // Only the first is drawn with the pointer hidden.
      if (index === 0) this.showSlot(slot);
      else drawSlot(this.painter, slot, this.rack[slot], this.colour);
      yield* this.board.clear(place);
    }
  }
}
