import { LONGEST_WORD } from '../../formats/entries.ts';
import type { Lexicon, PlayableWordVisitor, WalkTally } from '../lexicon.ts';
import type { Line } from '../line.ts';
import { ALL_LETTERS, bitOf } from '../tiles.ts';
import { GraphWalk } from './graph-walk.ts';
import { edgeFor, IS_FOUND, NODE_SHIFT, nextHeader, ROOT_POINTER } from './word-graph.ts';

/** The same answers as Dictionary gives, some hundreds of times sooner. */
export class IndexedDictionary implements Lexicon {
  private readonly walk: GraphWalk;
  /** The set of letters wanted at each place in a word. */
  private readonly pattern = new Int32Array(LONGEST_WORD);

  constructor(
    private readonly plain: Lexicon,
    private readonly graph: Int32Array,
  ) {
    this.walk = new GraphWalk(graph);
  }

  has(word: string): boolean {
    return (
      word.length > 1 && (this.lettersBetween(word.slice(0, -1), '') & bitOf(word.charCodeAt(word.length - 1))) !== 0
    );
  }

  lettersBetween(before: string, after: string): number {
    const { pattern } = this;
    const gap = before.length;
    const length = gap + 1 + after.length;
    if (length > LONGEST_WORD) return 0;
    for (let index = 0; index < gap; index++) pattern[index] = bitOf(before.charCodeAt(index));
    pattern[gap] = ALL_LETTERS;
    for (let index = 0; index < after.length; index++) pattern[gap + 1 + index] = bitOf(after.charCodeAt(index));
    return this.match(this.graph[ROOT_POINTER], 0, length, gap);
  }

  findPlayableWords(line: Line, visit: PlayableWordVisitor): void {
    // Where Undo has made the tables forget a tile, which words are tried depends on those that the graph walk skips.
    if (line.hasForgottenTile) this.plain.findPlayableWords(line, visit);
    else if (line.isWorthSearching) this.walk.run(line, visit);
  }

  tallyWalk(line: Line, visit: PlayableWordVisitor): WalkTally {
    return this.plain.tallyWalk(line, visit);
  }

  bytesReadToFind(word: string): number {
    return this.plain.bytesReadToFind(word);
  }

  /** The letters at `gap` of the words that match the pattern. Below the gap it is only 0 or not. */
  private match(node: number, depth: number, length: number, gap: number): number {
    const { graph } = this;
    let letters = 0;
    for (let header = node; header !== 0; header = nextHeader(graph, header)) {
      for (let rest = graph[header] & this.pattern[depth]; rest !== 0; rest &= rest - 1) {
        const bit = rest & -rest;
        const edge = edgeFor(graph, header, bit);
        const found = depth === length - 1 ? edge & IS_FOUND : this.match(edge >> NODE_SHIFT, depth + 1, length, gap);
        if (found !== 0) letters |= depth === gap ? bit : found;
      }
    }
    return letters;
  }
}
