// SCRAMDIC.DCT as a graph of letters in the file's own order, with equal endings shared. It is one array of 32-bit
// numbers: a node is a header, holding the set of letters that lead on from it, and then an edge for each of them.
// Where the file is out of order the letters do not ascend, and the node goes on with another header and its edges.
import { Entries, LONGEST_WORD } from '../../formats/entries.ts';
import { ALL_LETTERS, bitOf, LETTERS } from '../tiles.ts';

/** A header with this bit is followed by another of the same node. */
export const CONTINUES = 1 << LETTERS;

/** An edge has these flags below the offset of the node that it leads to, which is 0 for none. */
export const ENDS_WORD = 1;
/** The word that ends here is one that a lookup finds. */
export const IS_FOUND = 2;
export const NODE_SHIFT = 2;

/** Element 0 holds the offset of the root. */
export const ROOT_POINTER = 0;

export function countLetters(set: number): number {
  const pairs = set - ((set >> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** The edge for a letter that the header has. */
export function edgeFor(graph: Int32Array, header: number, letterBit: number): number {
  return graph[header + 1 + countLetters(graph[header] & (letterBit - 1))];
}

/** The header that continues this one, or 0. */
export function nextHeader(graph: Int32Array, header: number): number {
  return graph[header] & CONTINUES ? header + 1 + countLetters(graph[header] & ALL_LETTERS) : 0;
}

interface Edge {
  readonly letterBit: number;
  value: number;
}

/** Gives undefined unless the file has only distinct words of 2 to 8 letters, grouped by their initials. */
export function buildWordGraph(file: Uint8Array): Int32Array | undefined {
  const builder = new Builder();
  let highest = '';
  for (const entries = new Entries(file); entries.next(); ) {
    const { word, length, shared, text } = entries;
    const isRegular = /^[a-z]{2,}$/.test(text) && length <= LONGEST_WORD && shared < length && shared <= builder.depth;
    if (!isRegular || (shared === 0 && text[0] <= highest.slice(0, 1))) return undefined;
    builder.add(word.subarray(0, length), shared, length === 2 || text > highest);
    if (text > highest) highest = text;
  }
  return builder.finish();
}

class Builder {
  private readonly graph: number[] = [0];
  private readonly written = new Map<string, number>();
  /** The edges of each node along the latest word, which may yet get more. */
  private readonly open: Edge[][] = [[]];

  get depth(): number {
    return this.open.length - 1;
  }

  add(word: Uint8Array, shared: number, isFound: boolean): void {
    this.closeTo(shared);
    for (let depth = shared; depth < word.length; depth++) {
      const value = depth < word.length - 1 ? 0 : ENDS_WORD | (isFound ? IS_FOUND : 0);
      this.open[depth].push({ letterBit: bitOf(word[depth]), value });
      this.open.push([]);
    }
  }

  finish(): Int32Array {
    this.closeTo(0);
    this.graph[ROOT_POINTER] = this.write(this.open[0]);
    return Int32Array.from(this.graph);
  }

  private closeTo(depth: number): void {
    while (this.depth > depth) {
      const node = this.write(this.open.pop() ?? []);
      const edges = this.open[this.depth];
      edges[edges.length - 1].value |= node << NODE_SHIFT;
    }
  }

  /** Gives the offset of the node, which is that of an equal one if there is any. */
  private write(edges: readonly Edge[]): number {
    if (edges.length === 0) return 0;
    const node = [0];
    let header = 0;
    for (const { letterBit, value } of edges) {
      if (letterBit <= node[header]) {
        node[header] |= CONTINUES;
        header = node.length;
        node.push(0);
      }
      node[header] |= letterBit;
      node.push(value);
    }
    const key = node.join();
    const equalNode = this.written.get(key);
    if (equalNode !== undefined) return equalNode;
    const offset = this.graph.length;
    this.graph.push(...node);
    this.written.set(key, offset);
    return offset;
  }
}
