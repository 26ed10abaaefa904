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
}

export function countTwoLetterWords(lexicon: Lexicon): number {
  let count = 0;
  for (let first = LETTER_A; isLetter(first); first++) {
    for (let rest = lexicon.lettersBetween(String.fromCharCode(first), ''); rest !== 0; rest &= rest - 1) count++;
  }
  return count;
}
