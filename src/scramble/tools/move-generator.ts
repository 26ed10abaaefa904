// Every legal move, by the method of Appel and Jacobson ("The World's Fastest Scrabble Program", 1988): each word is
// grown leftwards and then rightwards from an anchor, with cross-checks saying which letters each square can take.
// It shares no table with the game, and only reads the board.
import { decodeDictionary, encodeDictionary } from '../formats/dictionary.ts';
import { ACROSS, type Board, crossing, type Direction, DOWN, LAST, SIZE, type Square, STAR } from '../rules/board.ts';
import { buildWordGraph, ENDS_WORD, edgeFor, NODE_SHIFT, ROOT_POINTER } from '../rules/index/word-graph.ts';
import {
  ALL_LETTERS,
  BLANK,
  bitOf,
  blankFor,
  isLetter,
  LETTER_A,
  LETTERS,
  letterOf,
  lowestOf,
  type Tile,
  withoutName,
} from '../rules/tiles.ts';

/** `word` is the whole main word, with blanks in capitals. It is reused afterwards. */
export type MoveVisitor = (start: Square, direction: Direction, word: Uint8Array, length: number) => void;

/** This graph has a dictionary's words in order, whatever the order of its file. It is no part of the 512 KB. */
export function sortedWordGraph(dictionary: Uint8Array): Int32Array {
  const words = decodeDictionary(dictionary).words.filter((word) => /^[a-z]{2,8}$/.test(word));
  const graph = buildWordGraph(encodeDictionary([...new Set(words)].sort()));
  if (!graph) throw new RangeError('sorted, distinct words always make a graph');
  return graph;
}

/** Stands for the edge into the root. */
function rootEdge(graph: Int32Array): number {
  return graph[ROOT_POINTER] << NODE_SHIFT;
}

/** `graph` comes from `sortedWordGraph`. A move of one tile is given once: across if it makes a word that way. */
export function generateMoves(graph: Int32Array, board: Board, rack: Uint8Array, visit: MoveVisitor): void {
  const generator = new Generator(graph, board, rack, visit);
  for (const direction of [ACROSS, DOWN] as const) {
    for (let index = 0; index < SIZE; index++) generator.searchLine(direction, index);
  }
}

class Generator {
  /** How many of each letter the rack has left, and the set of those with any. */
  private readonly counts = new Uint8Array(LETTERS);
  private letters = 0;
  private blanks = 0;
  private laid = 0;
  private readonly word = new Uint8Array(SIZE);
  private readonly crossChecks = new Int32Array(SIZE);
  private readonly isEmptyBoard: boolean;
  private direction: Direction = ACROSS;
  private origin = 0;
  private anchor = 0;

  constructor(
    private readonly graph: Int32Array,
    private readonly board: Board,
    rack: Uint8Array,
    private readonly visit: MoveVisitor,
  ) {
    for (const tile of rack.map(withoutName)) {
      if (tile === BLANK) this.blanks++;
      if (isLetter(tile)) this.counts[tile - LETTER_A]++;
      this.letters |= bitOf(tile);
    }
    this.isEmptyBoard = !board.tiles.some(Boolean);
  }

  searchLine(direction: Direction, index: number): void {
    this.direction = direction;
    this.origin = index * crossing(direction);
    const anchors: number[] = [];
    for (let position = 0; position < SIZE; position++) {
      this.crossChecks[position] = this.crossCheck(this.square(position));
      if (this.isAnchor(this.square(position))) anchors.push(position);
    }
    for (const [order, anchor] of anchors.entries()) {
      this.anchor = anchor;
      const start = this.board.runStart(this.square(anchor), direction);
      const onBoard = (this.square(anchor) - start) / direction;
      // A left part from the rack stops short of the anchor before, whose moves have been found already.
      if (onBoard === 0) this.leftPart(rootEdge(this.graph), 0, anchor - (anchors[order - 1] ?? -1) - 1);
      else this.extendRight(rootEdge(this.graph), 0, anchor - onBoard);
    }
  }

  private square(position: number): Square {
    return this.origin + position * this.direction;
  }

  private isAnchor(square: Square): boolean {
    const { board } = this;
    if (this.isEmptyBoard) return square === STAR;
    return !board.isOccupied(square) && (board.hasNeighbour(square, ACROSS) || board.hasNeighbour(square, DOWN));
  }

  /** The letters that make a word with the tiles across the line from this square. */
  private crossCheck(square: Square): number {
    const { board, graph } = this;
    const other = crossing(this.direction);
    if (board.isOccupied(square) || !board.hasNeighbour(square, other)) return ALL_LETTERS;
    const follow = (edge: number, tile: Tile): number => this.follow(edge, bitOf(letterOf(tile)));
    const before = board
      .tilesBetween(board.runStart(square, other), square - other, other)
      .reduce(follow, rootEdge(graph));
    const after = board.tilesBetween(square + other, board.runEnd(square, other), other);
    let letters = 0;
    for (let rest = this.lettersAfter(before); rest !== 0; rest &= rest - 1) {
      if (after.reduce(follow, this.follow(before, rest & -rest)) & ENDS_WORD) letters |= rest & -rest;
    }
    return letters;
  }

  private lettersAfter(edge: number): number {
    return edge >> NODE_SHIFT === 0 ? 0 : this.graph[edge >> NODE_SHIFT];
  }

  /** Gives 0 if no word goes on with that letter. */
  private follow(edge: number, letterBit: number): number {
    return this.lettersAfter(edge) & letterBit ? edgeFor(this.graph, edge >> NODE_SHIFT, letterBit) : 0;
  }

  private leftPart(edge: number, length: number, room: number): void {
    this.extendRight(edge, length, this.anchor);
    if (room > 0) this.tryRack(edge, length, ALL_LETTERS, -room);
  }

  private extendRight(edge: number, length: number, position: number): void {
    const tile = position <= LAST ? this.board.tiles[this.square(position)] : 0;
    if (tile !== 0) {
      const next = this.follow(edge, bitOf(letterOf(tile)));
      this.word[length] = tile;
      if (next !== 0) this.extendRight(next, length + 1, position + 1);
      return;
    }
    if (edge & ENDS_WORD && position > this.anchor && !this.wasFoundAcross()) {
      this.visit(this.square(position - length), this.direction, this.word, length);
    }
    if (position <= LAST) this.tryRack(edge, length, this.crossChecks[position], position);
  }

  private wasFoundAcross(): boolean {
    return this.laid === 1 && this.direction === DOWN && this.board.hasNeighbour(this.square(this.anchor), ACROSS);
  }

  /** Lays each tile that can come next, and goes on. `place` is its position, or minus the room for a left part. */
  private tryRack(edge: number, length: number, allowed: number, place: number): void {
    const { counts, word } = this;
    this.laid++;
    for (
      let rest = this.lettersAfter(edge) & allowed & (this.blanks > 0 ? ALL_LETTERS : this.letters);
      rest !== 0;
      rest &= rest - 1
    ) {
      const letter = lowestOf(rest);
      const next = this.follow(edge, 1 << letter);
      if (counts[letter] > 0) {
        word[length] = LETTER_A + letter;
        if (--counts[letter] === 0) this.letters &= ~(1 << letter);
        this.goOn(next, length + 1, place);
        counts[letter]++;
        this.letters |= 1 << letter;
      }
      if (this.blanks > 0) {
        word[length] = blankFor(LETTER_A + letter);
        this.blanks--;
        this.goOn(next, length + 1, place);
        this.blanks++;
      }
    }
    this.laid--;
  }

  private goOn(edge: number, length: number, place: number): void {
    if (place < 0) this.leftPart(edge, length, -place - 1);
    else this.extendRight(edge, length, place + 1);
  }
}
