// All the words in any word, from the disk's word files.
import type { Disk } from '../../../roms/disk.ts';
import { InputError } from '../../../roms/input-error.ts';
import { keyOf, readWords, WORD_LENGTHS, WordFile, wordFileName } from '../formats/word-files.ts';
import { canBeMadeFrom, lowestKeySearched } from '../rules/search.ts';

export interface Solution {
  readonly word: string;
  /** The original's two-A bug keeps it from being found. */
  readonly hidden: boolean;
}

export function wordFileBytes(disk: Disk, length: number): Uint8Array {
  const bytes = disk.get(wordFileName(length));
  if (!bytes) throw new InputError(`the disk lacks ${wordFileName(length)}, which gramarcy needs`);
  return bytes;
}

/** Gives the solutions in alphabetical order, without the word itself. */
export function solve(disk: Disk, typed: string): Solution[] {
  const puzzle = typed.trim().toUpperCase();
  if (!/^[A-Z]{4,}$/.test(puzzle))
    throw new InputError(`${JSON.stringify(typed)} is not a word of four or more letters from A to Z`);
  const letters = keyOf(puzzle);
  return WORD_LENGTHS.filter((length) => length <= puzzle.length)
    .flatMap((length) => {
      const bytes = wordFileBytes(disk, length);
      // The original takes the puzzle's own anagrams from beside it, and has no search of its longest words.
      const isSearched = length < puzzle.length && length !== WORD_LENGTHS.at(-1);
      const lowestKey = isSearched ? lowestKeySearched(letters, new WordFile(length, bytes)) : '';
      return readWords(length, bytes)
        .filter((word) => word !== puzzle && canBeMadeFrom(keyOf(word), letters))
        .map((word) => ({ word, hidden: keyOf(word) < lowestKey }));
    })
    .sort((a, b) => (a.word < b.word ? -1 : 1));
}
