// Gramarcy's free disk: eight word files and a manual, in the original formats.
import type { FreeDiskSources } from '../../../harness/definition.ts';

import type { Disk } from '../../../roms/disk.ts';
import { curatedWords, parseWordList } from '../../../roms/open-words/curate.ts';
import { baseForms } from '../../../roms/open-words/inflections.ts';
import { MANUAL_NAME, writeManual } from '../formats/manual.ts';
import { WORD_LENGTHS, wordFileName } from '../formats/word-files.ts';
import { countPuzzles, MOST_SOLUTIONS, wordFileOf } from '../tools/count-puzzles.ts';

/** Longer words are set as puzzles, so they must be familiar. Short ones come from a wider list, since a miss costs a point. */
const LONGEST_RARE_WORD = 6;

export function buildGramarcyDisk(sources: FreeDiskSources): Disk {
  const words = playableWords(candidateWords(sources));
  const wordFiles = WORD_LENGTHS.map((length) => [wordFileName(length), wordFileOf(length, words)] as const);
  return new Map([...wordFiles, [MANUAL_NAME, writeManual(sources.read('manual.txt'))]]);
}

/** Inflections are left out: with them, many more long words would have too many solutions. */
function candidateWords(sources: FreeDiskSources): string[] {
  const all = curatedWords(sources, 50);
  const familiar = curatedWords(sources, 35);
  const bases = new Set([...baseForms(all), ...parseWordList('base-forms.txt', sources.read('base-forms.txt'))]);
  return [...bases].filter(
    (word) => WORD_LENGTHS.includes(word.length) && (word.length <= LONGEST_RARE_WORD ? all : familiar).has(word),
  );
}

/** The words less those whose puzzle has too many solutions, or none: the program divides by their number. */
export function playableWords(words: readonly string[]): readonly string[] {
  const counts = countPuzzles(words);
  const kept = words.filter((word) => {
    const puzzle = counts.get(word);
    return !puzzle || (puzzle.all <= MOST_SOLUTIONS && puzzle.found > 0);
  });
  // Dropping a word takes a solution from others and moves the pointers that the two-A bug depends on.
  return kept.length === words.length ? words : playableWords(kept);
}
