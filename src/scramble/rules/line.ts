import { type Board, crossing, type Direction, DOWN, LAST, SIZE, type Square } from './board.ts';
import { Score } from './scoring.ts';
import type { DirectionTable, SquareTables } from './square-tables.ts';
import { BLANK, bitOf, blankFor, letterOf, lowestOf, type Tile, VOWELS } from './tiles.ts';

export const NOWHERE = -1;

/** A rack, and one row or column at a time, as the computer sees them. Positions on a line run from 0 to 14. */
export class Line {
  direction: Direction = DOWN;
  table: DirectionTable;
  /** Sets of positions. */
  occupied = 0;
  anchors = 0;
  /** The letters of the rack and the line. */
  pool = 0;
  /**
   * The letters of the rack, and the first of each run that starts before the last position.
   * Bug "early words skipped": the search starts at the lowest of them, even if a blank could begin an earlier word.
   */
  starters = 0;
  /** Whether the table allows another letter where a tile stands. */
  hasForgottenTile = false;
  readonly hasBlank: boolean;

  private origin: Square = 0;
  private readonly rackLetters: number = 0;
  /** Each kind of tile has the set of slots that hold one. */
  private readonly slots: number[] = Array(BLANK + 1).fill(0);
  /** The set of the letters, by index, that take blanks in the word that last fitted. */
  private blanked = 0;

  constructor(
    private readonly board: Board,
    private readonly tables: SquareTables,
    readonly rack: Uint8Array,
  ) {
    this.table = tables.of(this.direction);
    for (let slot = 0; slot < rack.length; slot++) {
      this.slots[rack[slot]] |= 1 << slot;
      this.rackLetters |= bitOf(rack[slot]);
    }
    this.hasBlank = this.slots[BLANK] !== 0;
  }

  /** Turns to this row (across) or column (down). */
  select(direction: Direction, index: number): void {
    const { tiles } = this.board;
    const table = this.tables.of(direction);
    let [occupied, anchors, pool, starters, forgotten] = [0, 0, this.rackLetters, this.rackLetters, 0];
    this.origin = index * crossing(direction);
    for (let position = 0, square = this.origin; position < SIZE; position++, square += direction) {
      anchors |= table.anchors[square] << position;
      if (!this.board.isOccupied(square)) continue;
      const letter = bitOf(letterOf(tiles[square]));
      if (position < LAST && !((occupied << 1) & (1 << position))) starters |= letter;
      occupied |= 1 << position;
      pool |= letter;
      forgotten |= table.allowed[square] & ~letter;
    }
    this.direction = direction;
    this.table = table;
    this.occupied = occupied;
    this.anchors = anchors;
    this.pool = pool;
    this.starters = starters;
    this.hasForgottenTile = forgotten !== 0;
  }

  get isWorthSearching(): boolean {
    return this.starters !== 0 && (this.hasBlank || (this.pool & VOWELS) !== 0);
  }

  square(position: number): Square {
    return this.origin + position * this.direction;
  }

  /** The first position at which the word can be played, or NOWHERE. Bug "first fit only": no other is scored. */
  firstFit(word: Uint8Array, length: number): number {
    let starts = 0;
    for (let start = 0; start <= SIZE - length; start++) if (this.hasShape(word, length, start)) starts |= 1 << start;
    return this.firstSupplied(word, length, starts);
  }

  /** The same, among a set of positions at which the word is known to have the right shape. */
  firstSupplied(word: Uint8Array, length: number, starts: number): number {
    for (let rest = starts; rest !== 0; rest &= rest - 1) {
      const start = lowestOf(rest);
      // The position that ends on the edge is passed over if the one before it had the right shape.
      if (start === SIZE - length && start > 0 && this.hasShape(word, length, start - 1)) break;
      if (this.supply(word, length, start)) return start;
    }
    return NOWHERE;
  }

  /** Scores the word that last fitted. */
  score(word: Uint8Array, length: number, start: number): number {
    const score = new Score();
    for (let index = 0, square = this.square(start); index < length; index++, square += this.direction) {
      if (this.isOccupied(start + index)) score.addOlderTile(this.board.tiles[square]);
      else score.addNewTile(this.blanked & (1 << index) ? BLANK : word[index], square, this.table.crossSums[square]);
    }
    return score.total;
  }

  /** The word that last fitted, with capitals where the rack's blanks would go. */
  withBlanks(word: Uint8Array, length: number): Tile[] {
    const tiles: Tile[] = [];
    for (let index = 0; index < length; index++)
      tiles.push(this.blanked & (1 << index) ? blankFor(word[index]) : word[index]);
    return tiles;
  }

  private isOccupied(position: number): boolean {
    return position >= 0 && (this.occupied & (1 << position)) !== 0;
  }

  /** The tiles on the line are not consulted, only what the table allows on their squares. */
  private hasShape(word: Uint8Array, length: number, start: number): boolean {
    if (this.isOccupied(start - 1) || this.isOccupied(start + length)) return false;
    if (((this.anchors >> start) & ((1 << length) - 1)) === 0) return false;
    for (let index = 0; index < length; index++) {
      if (!(this.table.allowed[this.square(start + index)] & bitOf(word[index]))) return false;
    }
    return true;
  }

  /**
   * Whether the rack can fill the empty squares, of which there must be one: with the letter itself, else a blank.
   * Bug "blank comes last": no other share of the squares between the two is scored.
   */
  private supply(word: Uint8Array, length: number, start: number): boolean {
    let used = 0;
    this.blanked = 0;
    for (let empty = ~(this.occupied >> start) & ((1 << length) - 1); empty !== 0; empty &= empty - 1) {
      let free = this.slots[word[lowestOf(empty)]] & ~used;
      if (free === 0) {
        free = this.slots[BLANK] & ~used;
        this.blanked |= empty & -empty;
      }
      if (free === 0) return false;
      used |= free & -free;
    }
    return used !== 0;
  }
}
