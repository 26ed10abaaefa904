import type { Line } from './line.ts';
import type { WordLookup } from './square-tables.ts';
import { isLetter, LETTER_A } from './tiles.ts';

/** A word up to this long that is not playable hides the words that begin with it. */
export const LONGEST_SHORT_WORD = 5;

/** A visitor gets each playable word of a line, and its place. Giving true stops the walk. `word` is then reused. */
export type PlayableWordVisitor = (word: Uint8Array, length: number, start: number) => boolean;

/** What the rules ask of the dictionary. Words are in lower case. */
export interface Lexicon extends WordLookup {
  /** The computer's walk of the dictionary for one line, with all that it skips. */
  findPlayableWords(line: Line, visit: PlayableWordVisitor): void;
  /** Counts what the original does on that walk. */
  tallyWalk(line: Line, visit: PlayableWordVisitor): WalkTally;
  /** How much of the file the original reads to look this word up. */
  bytesReadToFind(word: string): number;
}

export interface WalkTally {
  /** These lie between the words that are examined, in the sections that are not left out. */
  bytesSkipped: number;
  examined: number;
  /** A word that is tried has this counted for each position at which it might start. */
  placesTried: number;
  playable: number;
}

export function countTwoLetterWords(lexicon: Lexicon): number {
  let count = 0;
  for (let first = LETTER_A; isLetter(first); first++) {
    for (let rest = lexicon.lettersBetween(String.fromCharCode(first), ''); rest !== 0; rest &= rest - 1) count++;
  }
  return count;
}
