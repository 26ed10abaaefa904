import type { WordFile } from '../formats/word-files.ts';

export const SHORTEST_SOLUTION = 4;

/** Whether `letters` can be made from `supply`, using none more often than it occurs. Both are sorted. */
export function canBeMadeFrom(letters: string, supply: string): boolean {
  let at = 0;
  for (const letter of letters) {
    at = supply.indexOf(letter, at) + 1;
    if (at === 0) return false;
  }
  return true;
}

/**
 * Bug "two A's" (recording two-as-and-repeats): the header, which holds record numbers, is taken for a key, and the
 * keys below it are skipped.
 */
export function lowestKeySearched(letters: string, file: WordFile): string {
  return letters.startsWith('aa') ? file.record(1) : '';
}

/** The hunt for the shorter words in a puzzle word, which the original runs one key at a time while the player types. */
export class Search {
  private readonly letters: string;
  private hasStopped = false;

  constructor(
    word: string,
    private readonly open: (length: number) => WordFile,
  ) {
    this.letters = [...word.toLowerCase()].sort().join('');
  }

  /**
   * Bug "early Esc" (no recording can time it): files opened after the player has stopped are searched without the
   * two-A bug.
   */
  playerStopped(): void {
    this.hasStopped = true;
  }

  /** Yields the solutions that each examined key gives. */
  *steps(): Generator<readonly string[]> {
    for (let length = this.letters.length - 1; length >= SHORTEST_SOLUTION; length--) {
      const file = this.open(length);
      const lowestKey = this.hasStopped ? '' : lowestKeySearched(this.letters, file);
      for (const number of file.keys()) {
        const key = file.record(number);
        if (key >= lowestKey) yield canBeMadeFrom(key, this.letters) ? file.wordsAfter(number) : [];
      }
    }
  }
}
