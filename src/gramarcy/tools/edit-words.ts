// Adding words to the word files and taking words out.
import type { Disk } from '../../../roms/disk.ts';
import { InputError } from '../../../roms/input-error.ts';
import { readWords, WORD_LENGTHS, wordFileName } from '../formats/word-files.ts';
import { countPuzzles, MOST_SOLUTIONS, wordFileOf } from './count-puzzles.ts';
import { wordFileBytes } from './solve.ts';

/** The program never draws a record below the fourth, which in &11 is the second word. */
const FEWEST_WORDS = 2;
const NAMED_AT_MOST = 5;

export interface WordEdits {
  readonly add: readonly string[];
  readonly remove: readonly string[];
}

export interface EditedWords {
  /** &4 to &11. */
  readonly files: Disk;
  readonly added: readonly string[];
  readonly removed: readonly string[];
  readonly notes: readonly string[];
}

function checked(typed: string): string {
  if (/^[a-z]+$/i.test(typed) && WORD_LENGTHS.includes(typed.length)) return typed.toUpperCase();
  throw new InputError(`${JSON.stringify(typed)} is not a word of 4 to 11 letters from A to Z`);
}

function some(words: readonly string[]): string {
  const more = words.length - NAMED_AT_MOST;
  return words.slice(0, NAMED_AT_MOST).join(', ') + (more > 0 ? ` and ${more} more` : '');
}

/** Throws if the original could not work with the result. */
export function editWords(disk: Disk, edits: WordEdits): EditedWords {
  const [add, remove] = [edits.add, edits.remove].map((words) => new Set(words.map(checked)));
  const both = [...add].filter((word) => remove.has(word));
  if (both.length > 0) throw new InputError(`${some(both)} cannot be both added and removed`);
  const before = new Set(WORD_LENGTHS.flatMap((length) => readWords(length, wordFileBytes(disk, length))));
  const after = [...new Set([...before, ...add])].filter((word) => !remove.has(word));
  const emptied = WORD_LENGTHS.find((length) => after.filter((word) => word.length === length).length < FEWEST_WORDS);
  if (emptied) throw new InputError(`${wordFileName(emptied)} must keep at least ${FEWEST_WORDS} words`);

  const [old, counts] = [[...before], after].map(countPuzzles);
  const newly = (isFaulty: (all: number, found: number) => boolean): string[] =>
    [...counts]
      .filter(([word, { all, found }]) => {
        const was = old.get(word);
        return isFaulty(all, found) && !(was && isFaulty(was.all, was.found));
      })
      .map(([word]) => word);
  const overfull = newly((all) => all > MOST_SOLUTIONS);
  if (overfull.length > 0) {
    throw new InputError(
      `${some(overfull)} would have more solutions than the original's ${MOST_SOLUTIONS} slots; leave it out, or remove it too`,
    );
  }
  const notes = [
    ['In the files already', [...add].filter((word) => before.has(word))],
    ['Not in the files', [...remove].filter((word) => !before.has(word))],
    ['No solutions, so a round of it ends the program', newly((_, found) => found === 0)],
  ] as const;
  return {
    files: new Map(WORD_LENGTHS.map((length) => [wordFileName(length), wordFileOf(length, after)])),
    added: [...add].filter((word) => !before.has(word)),
    removed: [...remove].filter((word) => before.has(word)),
    notes: notes.filter(([, words]) => words.length > 0).map(([title, words]) => `${title}: ${some(words)}`),
  };
}

export function describeEdits({ added, removed, notes }: EditedWords): string[] {
  return [`Added ${added.length}, removed ${removed.length}.`, ...notes];
}

export function splitWords(text: string): string[] {
  return text.match(/[^\s,;]+/g) ?? [];
}
