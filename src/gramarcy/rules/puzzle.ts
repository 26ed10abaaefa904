import type { WordFile } from '../formats/word-files.ts';

export const SHORTEST_PUZZLE = 7;
export const LONGEST_PUZZLE = 11;
export const PUZZLE_LENGTHS: readonly number[] = [7, 8, 9, 10, 11];

/** Bug "first word never drawn": that of &11 is record 3. */
const LOWEST_RECORD = 4;

export interface Puzzle {
  readonly word: string;
  /** Its other anagrams, which count as solutions. */
  readonly anagrams: readonly string[];
  /** Bug "end mark" (recording end-mark): in &11 the highest draws reach it, and it stands as the word. */
  readonly isEndMark: boolean;
}

/** `draw` is from 0 up to 1. */
export function choosePuzzle(file: WordFile, draw: number): Puzzle {
  let number = Math.max(LOWEST_RECORD, Math.floor(Math.fround(draw * file.recordCount) + 0.5));
  if (file.length === LONGEST_PUZZLE)
    return { word: file.record(number), anagrams: [], isEndMark: !file.isWord(number) };
  while (number > LOWEST_RECORD && !file.isWord(number)) number--;
  while (file.isWord(number)) number--;
  const [word, ...anagrams] = file.wordsAfter(number);
  return { word, anagrams, isEndMark: false };
}

export function bonusLimit(word: string): number {
  return Math.floor(2.5 * word.length);
}
