// The computer's walk of the dictionary, done on the word graph. It meets the same playable words in the same order as
// Dictionary's walk, but leaves a branch as soon as no position on the line is left for it.
import { LONGEST_WORD } from '../../formats/entries.ts';
import { SIZE } from '../board.ts';
import { LONGEST_SHORT_WORD, type PlayableWordVisitor } from '../lexicon.ts';
import { type Line, NOWHERE } from '../line.ts';
import { ALL_LETTERS, BLANK, bitOf, LETTER_A, LETTERS, lowestOf } from '../tiles.ts';
import { CONTINUES, ENDS_WORD, edgeFor, NODE_SHIFT, nextHeader, ROOT_POINTER } from './word-graph.ts';

export class GraphWalk {
  private readonly word = new Uint8Array(LONGEST_WORD);
  /** Each letter has the set of positions where it may stand. */
  private readonly positions = new Int32Array(LETTERS);
  /** Each length has the set of positions at which a word of that length may end. */
  private readonly ends = new Int32Array(LONGEST_WORD);
  /** The letters that the rack and the line have at least once, twice and three times. A blank adds one of each. */
  private once = 0;
  private twice = 0;
  private often = 0;
  /** With a blank, whatever word comes straight after a playable one is tried, in the pool or not. */
  private triesAnyWord = false;
  private line!: Line;
  private visit!: PlayableWordVisitor;

  constructor(private readonly graph: Int32Array) {}

  run(line: Line, visit: PlayableWordVisitor): void {
    this.line = line;
    this.visit = visit;
    this.triesAnyWord = false;
    const passable = this.survey();
    let reachesAnchor = line.anchors & passable;
    if (reachesAnchor === 0) return;
    for (let depth = 0, coversAnchor = 0; depth < LONGEST_WORD; depth++) {
      coversAnchor |= line.anchors << depth;
      this.ends[depth] = coversAnchor & ~(line.occupied >> 1);
      if (depth > 0) reachesAnchor |= (reachesAnchor >> 1) & passable;
    }
    // With a blank the walk starts at the lowest starter and skips none after it.
    const initials = line.hasBlank ? -(line.starters & -line.starters) : line.starters;
    this.descend(this.graph[ROOT_POINTER], 0, reachesAnchor & ~(line.occupied << 1), initials, this.once, this.twice);
  }

  private count(letters: number): void {
    this.often |= this.twice & letters;
    this.twice |= this.once & letters;
    this.once |= letters;
  }

  /** Counts the letters, notes what may stand where, and gives the positions at which anything may. */
  private survey(): number {
    const { line, positions } = this;
    const { allowed } = line.table;
    this.once = this.twice = this.often = 0;
    for (let slot = 0; slot < line.rack.length; slot++)
      this.count(line.rack[slot] === BLANK ? line.pool : bitOf(line.rack[slot]));
    const layable = line.hasBlank ? ALL_LETTERS : this.once;
    for (let rest = line.hasBlank ? ALL_LETTERS : line.pool; rest !== 0; rest &= rest - 1)
      positions[lowestOf(rest)] = 0;

    let open = 0;
    let passable = 0;
    for (let at = 1, square = line.square(0); at < 1 << SIZE; at <<= 1, square += line.direction) {
      if (allowed[square] === ALL_LETTERS) {
        open |= at;
        continue;
      }
      const isOccupied = (line.occupied & at) !== 0;
      const usable = isOccupied ? allowed[square] : allowed[square] & layable;
      if (usable === 0) continue;
      passable |= at;
      if (isOccupied) this.count(usable);
      for (let rest = usable; rest !== 0; rest &= rest - 1) positions[lowestOf(rest)] |= at;
    }
    for (let rest = layable; rest !== 0; rest &= rest - 1) positions[lowestOf(rest)] |= open;
    return passable | open;
  }

  /**
   * True if the visitor stopped the walk. `next` is the set of positions for the letter at `depth`, which must be one
   * of `letters`. `once` and `twice` are what is left of the pool; a word that has gone outside it has none.
   */
  private descend(node: number, depth: number, next: number, letters: number, once: number, twice: number): boolean {
    const { graph, word } = this;
    for (let header = node; header !== 0; header = nextHeader(graph, header)) {
      for (let rest = graph[header] & letters & ALL_LETTERS; ; ) {
        const candidates = this.triesAnyWord ? rest : rest & once;
        if (candidates === 0) break;
        const bit = candidates & -candidates;
        const letter = lowestOf(bit);
        rest &= -2 * bit;

        const here = next & this.positions[letter];
        if (here === 0) {
          this.triesAnyWord = false;
          continue;
        }
        const edge = edgeFor(graph, header, bit);
        word[depth] = LETTER_A + letter;
        if (edge & ENDS_WORD) {
          const starts = (here & this.ends[depth]) >> depth;
          const start = starts === 0 ? NOWHERE : this.line.firstSupplied(word, depth + 1, starts);
          this.triesAnyWord = start !== NOWHERE && this.line.hasBlank;
          if (start === NOWHERE && depth < LONGEST_SHORT_WORD) continue;
          if (start !== NOWHERE && this.visit(word, depth + 1, start)) return true;
        }

        const child = edge >> NODE_SHIFT;
        const left = once & bit ? once & ~(bit & ~twice) : 0;
        if (child === 0 || !(this.triesAnyWord || graph[child] & (left | CONTINUES))) continue;
        if (this.descend(child, depth + 1, here << 1, ALL_LETTERS, left, twice & ~(bit & ~this.often))) return true;
      }
    }
    return false;
  }
}
