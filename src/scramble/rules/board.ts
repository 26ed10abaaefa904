import { EMPTY } from './tiles.ts';

export const SIZE = 15;
export const LAST = SIZE - 1;

/** Squares are numbered down each column in turn, as in the original, whose slips off the edge depend on it. */
export type Square = number;
export const SQUARES = SIZE * SIZE;
/** The board has room for the column and row that the cursor can reach beyond the edge. */
export const BOARD_BYTES = 256;

/** A direction is the step from one square to the next. */
export const ACROSS = 15;
export const DOWN = 1;
export type Direction = typeof ACROSS | typeof DOWN;

export function squareAt(column: number, row: number): Square {
  return column * SIZE + row;
}

export const STAR = squareAt(7, 7);

export function columnOf(square: Square): number {
  return (square / SIZE) | 0;
}

export function rowOf(square: Square): number {
  return square % SIZE;
}

export function crossing(direction: Direction): Direction {
  return direction === ACROSS ? DOWN : ACROSS;
}

export function positionAlong(square: Square, direction: Direction): number {
  return direction === ACROSS ? columnOf(square) : rowOf(square);
}

/** The rest of the board mirrors this top left quarter. `d` and `t` multiply the letter, `D` and `T` the word. */
const QUARTER = ['T..d...T', '.D...t..', '..D...d.', 'd..D...d', '....D...', '.t...t..', '..d...d.', 'T..d...D'];

const PREMIUMS = Array.from({ length: SQUARES }, (_, square) => {
  const fold = (position: number): number => Math.min(position, LAST - position);
  return QUARTER[fold(rowOf(square))][fold(columnOf(square))];
});

export const LETTER_MULTIPLIERS = Uint8Array.from(PREMIUMS, (premium) => 2 + 'dt'.indexOf(premium));
export const WORD_MULTIPLIERS = Uint8Array.from(PREMIUMS, (premium) => 2 + 'DT'.indexOf(premium));

export class Board {
  constructor(readonly tiles: Uint8Array = new Uint8Array(BOARD_BYTES)) {}

  isOccupied(square: Square): boolean {
    return this.tiles[square] !== EMPTY;
  }

  /** The far end of the run of tiles that touches the square on the left or above; the square itself if none does. */
  runStart(square: Square, direction: Direction, position = positionAlong(square, direction)): Square {
    let start = square;
    for (let room = position; room > 0 && this.isOccupied(start - direction); room--) start -= direction;
    return start;
  }

  runEnd(square: Square, direction: Direction, position = positionAlong(square, direction)): Square {
    let end = square;
    for (let room = LAST - position; room > 0 && this.isOccupied(end + direction); room--) end += direction;
    return end;
  }

  /** The first empty square on the left or above, unless tiles reach the edge. */
  emptyBefore(square: Square, direction: Direction): Square | undefined {
    const start = this.runStart(square, direction);
    return positionAlong(start, direction) > 0 ? start - direction : undefined;
  }

  emptyAfter(square: Square, direction: Direction): Square | undefined {
    const end = this.runEnd(square, direction);
    return positionAlong(end, direction) < LAST ? end + direction : undefined;
  }

  hasNeighbour(square: Square, direction: Direction): boolean {
    return this.runStart(square, direction) !== square || this.runEnd(square, direction) !== square;
  }

  /** Both ends are included. It gives no tiles if `to` comes before `from`. */
  tilesBetween(from: Square, to: Square, direction: Direction): number[] {
    const tiles: number[] = [];
    for (let square = from; square <= to; square += direction) tiles.push(this.tiles[square]);
    return tiles;
  }

  /** The tiles of the whole run through an occupied square. */
  runThrough(square: Square, direction: Direction): number[] {
    return this.tilesBetween(this.runStart(square, direction), this.runEnd(square, direction), direction);
  }
}
