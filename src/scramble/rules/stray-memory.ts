// Bug "edge doubling". To choose its short cut for a square, the original looks two squares back without minding the
// edge. It stores the board a column at a time, so from column 1 that look lands in the 15 bytes before the board, and
// the square's row picks the byte. Three of those bytes belong to variables, and one that is not 0 passes for a tile.
// Neither Undo nor a new game clears them.
import { rowOf, type Square } from './board.ts';

/**
 * The original lists a turn's new tiles in seven bytes, and the last two of them are the first two before the board.
 * So the look from row 0 finds the sixth tile of the list, and that from row 1 the seventh (recordings edge-doubling
 * and edge-doubling-tile-count).
 */
const LISTED_TILE_SEEN_FROM_ROW: Readonly<Record<number, number>> = { 0: 6, 1: 7 };
/** The look from this row finds the variable for the row of the computer's best move (recording edge-doubling-best-row). */
const ROW_THAT_SEES_BEST_MOVE = 9;

export class StrayMemory {
  private tilesListed = 0;
  private bestMoveRow = 0;

  /** Writing a short list leaves the end of a longer one in place. */
  listNewTiles(count: number): void {
    this.tilesListed = Math.max(this.tilesListed, count);
  }

  clearTileList(): void {
    this.tilesListed = 0;
  }

  /** A search has taken the move that starts on this square for its best so far. */
  noteBestMove(start: Square): void {
    this.bestMoveRow = rowOf(start);
  }

  /** Whether the look from this row of column 1 takes what it finds for a tile. */
  passesForTile(row: number): boolean {
    if (row === ROW_THAT_SEES_BEST_MOVE) return this.bestMoveRow !== 0;
    return row in LISTED_TILE_SEEN_FROM_ROW && this.tilesListed >= LISTED_TILE_SEEN_FROM_ROW[row];
  }
}
