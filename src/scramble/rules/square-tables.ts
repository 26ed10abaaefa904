// What the game remembers about each square for each direction of play. The original updates it piecemeal, and its
// mistakes show in scores and moves, so it is state and cannot be derived from the board.
import {
  ACROSS,
  type Board,
  columnOf,
  crossing,
  type Direction,
  DOWN,
  rowOf,
  SQUARES,
  type Square,
  STAR,
} from './board.ts';
import type { Placement } from './history.ts';
import type { StrayMemory } from './stray-memory.ts';
import { ALL_LETTERS, bitOf, crossSumValue, letterOf, spell, VOWELS } from './tiles.ts';

const TABLE_BYTES = 8 * SQUARES;
export const SQUARE_TABLES_BYTES = 2 * TABLE_BYTES;

export class DirectionTable {
  /** The set of letters that a play may have on each square. */
  readonly allowed: Int32Array;
  /**
   * The points of the tiles in the word that would cross there.
   * Bug "overflowing cross word": they are kept in a signed byte, so 128 and more can pass for no word at all.
   */
  readonly crossSums: Int8Array;
  /** A square has 1 here if a play on it connects. */
  readonly anchors: Uint8Array;

  constructor({ buffer, byteOffset }: Uint8Array) {
    this.allowed = new Int32Array(buffer, byteOffset, SQUARES);
    this.crossSums = new Int8Array(buffer, byteOffset + 4 * SQUARES, SQUARES);
    this.anchors = new Uint8Array(buffer, byteOffset + 5 * SQUARES, SQUARES);
  }

  set(square: Square, allowed: number, crossSum: number, anchor: 0 | 1): void {
    this.allowed[square] = allowed;
    this.crossSums[square] = crossSum;
    this.anchors[square] = anchor;
  }
}

/** What the tables ask of the dictionary. Words are in lower case. */
export interface WordLookup {
  has(word: string): boolean;
  /** The set of letters that make a word of what comes before and after. */
  lettersBetween(before: string, after: string): number;
}

export class SquareTables {
  private readonly across: DirectionTable;
  private readonly down: DirectionTable;

  constructor(
    memory: Uint8Array,
    private readonly board: Board,
    private readonly lexicon: WordLookup,
    private readonly stray: StrayMemory,
  ) {
    this.across = new DirectionTable(memory);
    this.down = new DirectionTable(memory.subarray(TABLE_BYTES));
  }

  of(direction: Direction): DirectionTable {
    return direction === ACROSS ? this.across : this.down;
  }

  clear(): void {
    for (const table of [this.across, this.down]) {
      table.allowed.fill(ALL_LETTERS);
      table.crossSums.fill(0);
      table.anchors.fill(0);
    }
    this.anchorTheStar();
  }

  anchorTheStar(): void {
    this.across.anchors[STAR] = 1;
    this.down.anchors[STAR] = 1;
  }

  /** Fills the tables for a board that was set up and not played, as if no play had made a mistake in them. */
  rebuildAll(): void {
    const { board } = this;
    for (let square = 0; square < SQUARES; square++) {
      for (const direction of [ACROSS, DOWN] as const) {
        if (board.isOccupied(square)) this.of(direction).set(square, bitOf(letterOf(board.tiles[square])), 0, 1);
        else this.reset(square, direction);
      }
    }
    if (!board.isOccupied(STAR)) this.anchorTheStar();
  }

  /** Gives the empty squares that it worked on, in order. */
  afterPlay(placed: readonly Placement[], direction: Direction): Square[] {
    const { board } = this;
    this.stray.listNewTiles(placed.length);
    const other = crossing(direction);
    const visited: Square[] = [];
    const visit = (square: Square | undefined, forDirection: Direction, quickly: boolean): void => {
      if (square === undefined) return;
      this.rebuild(square, forDirection, quickly);
      visited.push(square);
    };
    for (const { square, tile } of placed) {
      for (const table of [this.across, this.down])
        table.set(square, bitOf(letterOf(tile)), table.crossSums[square], 1);
      visit(board.emptyBefore(square, other), direction, false);
      const after = board.emptyAfter(square, other);
      visit(after, direction, after !== undefined && this.seesTileTwoBefore(after, other));
    }
    visit(board.emptyBefore(placed[0].square, direction), other, false);
    visit(board.emptyAfter(placed[0].square, direction), other, true);
    this.stray.clearTileList();
    return visited;
  }

  /** Call this after the squares have been emptied. Gives all those that it worked on, in order. */
  afterUndo(lifted: readonly Square[]): Square[] {
    const { board } = this;
    const direction = lifted.length > 1 && columnOf(lifted[0]) === columnOf(lifted[1]) ? DOWN : ACROSS;
    const other = crossing(direction);
    // Bug "edge tile forgotten": a walk that finds no empty square ends on the edge, and resets the tile's square.
    const before = (square: Square, along: Direction): Square =>
      board.emptyBefore(square, along) ?? board.runStart(square, along);
    const after = (square: Square, along: Direction): Square =>
      board.emptyAfter(square, along) ?? board.runEnd(square, along);
    const beside = lifted.flatMap((square) => [before(square, other), after(square, other)]);
    const ends = [before(lifted[0], direction), after(lifted[lifted.length - 1], direction)];
    for (const square of [...lifted, ...beside]) this.reset(square, direction);
    for (const square of [...lifted, ...ends]) this.reset(square, other);
    return [...lifted, ...beside, ...ends];
  }

  /**
   * Next to an edge the look goes off the board. From row 1 it finds the foot of the column before, or in column 0
   * nothing. From column 1 it finds stray memory.
   */
  private seesTileTwoBefore(square: Square, along: Direction): boolean {
    if (square >= 2 * along) return this.board.isOccupied(square - 2 * along);
    return along === ACROSS && this.stray.passesForTile(rowOf(square));
  }

  private reset(square: Square, direction: Direction): void {
    if (this.board.hasNeighbour(square, crossing(direction))) this.rebuild(square, direction, false);
    else this.of(direction).set(square, ALL_LETTERS, 0, 0);
  }

  private rebuild(square: Square, direction: Direction, quickly: boolean): void {
    const { board, lexicon } = this;
    const other = crossing(direction);
    const before = board.tilesBetween(board.runStart(square, other), square - other, other);
    const after = board.tilesBetween(square + other, board.runEnd(square, other), other);
    const prefix = spell(before.map(letterOf));
    let crossSum = 0;
    let needsVowel = true;
    for (const tile of before.concat(after)) {
      crossSum += crossSumValue(tile);
      needsVowel &&= !(bitOf(letterOf(tile)) & VOWELS);
    }
    if (quickly && after.length === 0) {
      if (lexicon.has(prefix)) needsVowel = false;
      // Bug "counted twice": the short cut fails on a run that is no word, and the long way adds its points again.
      else crossSum *= 2;
    }
    const letters = lexicon.lettersBetween(prefix, spell(after.map(letterOf)));
    this.of(direction).set(square, needsVowel ? letters & VOWELS : letters, crossSum, 1);
  }
}
