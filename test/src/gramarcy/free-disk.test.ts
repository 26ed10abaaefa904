import { expect, test } from 'vitest';
import { textOf } from '../../../roms/bytes.ts';
import { freeDiskSources } from '../../../scripts/free-sources.ts';
import { keyOf, readWords, WORD_LENGTHS } from '../../../src/gramarcy/formats/word-files.ts';
import { buildGramarcyDisk, playableWords } from '../../../src/gramarcy/free-disk/disk.ts';
import { filesIn, needShared } from '../../support/needs.ts';

const sources = freeDiskSources('gramarcy');
const disk = buildGramarcyDisk(sources);
const wordsOn = (files) => WORD_LENGTHS.flatMap((length) => readWords(length, files.get(`&${length}`)));
const letterMask = (word) => [...word].reduce((mask, letter) => mask | (1 << (letter.charCodeAt(0) - 65)), 0);

function fits(key, puzzleKey) {
  let matched = 0;
  for (const letter of puzzleKey) if (letter === key[matched]) matched++;
  return matched === key.length;
}

/** Tries every word against the puzzle, so that it shares no method with the builder. */
function solverFor(files) {
  const entries = wordsOn(files)
    .filter((word) => word.length < 11)
    .map((word) => {
      const key = keyOf(word);
      return { word, key, belowHeader: key < textOf(files.get(`&${word.length}`).subarray(0, word.length)) };
    });
  const masks = Int32Array.from(entries, ({ word }) => letterMask(word));
  return (puzzle) => {
    const [puzzleKey, absent] = [keyOf(puzzle), ~letterMask(puzzle)];
    const all = [];
    for (let index = 0; index < masks.length; index++) {
      if (masks[index] & absent) continue;
      if (entries[index].word !== puzzle && fits(entries[index].key, puzzleKey)) all.push(entries[index]);
    }
    const isLost = ({ word, belowHeader }) => /A.*A/.test(puzzle) && word.length < puzzle.length && belowHeader;
    return { all, withBug: all.filter((entry) => !isLost(entry)) };
  };
}

const solve = solverFor(disk);

test('the solver of these tests agrees with the original on its own disk', (context) => {
  const solveOriginal = solverFor(filesIn(needShared(context, 'originals/gramarcy')));
  const counts = ['TREACLE', 'WALLBOARD', 'RECTANGULAR', 'NONDESCRIPT'].map(
    (word) => solveOriginal(word).withBug.length,
  );
  expect(counts).toEqual([39, 29, 114, 300]);
});

test('every puzzle has a solution in spite of the two-A bug, and at most 300 without it', { timeout: 60_000 }, () => {
  const puzzles = wordsOn(disk).filter((word) => word.length >= 7);
  const unplayable = puzzles.filter((puzzle) => {
    const { all, withBug } = solve(puzzle);
    return all.length > 300 || withBug.length === 0;
  });
  expect(puzzles.length).toBeGreaterThan(10_000);
  expect(unplayable).toEqual([]);
});

test('a word goes when its only solution has gone', () => {
  // ABSTAIN has nothing within it, and is all that ABSTAINS has.
  expect(playableWords(['rest', 'forests', 'abstain', 'abstains'])).toEqual(['rest', 'forests']);
});

test('the nine files fit a 360 KB floppy beside the program', () => {
  expect([...disk.keys()]).toEqual(['&4', '&5', '&6', '&7', '&8', '&9', '&10', '&11', 'GRAMARCY.URN']);
  const clusters = [45_184, ...[...disk.values()].map((bytes) => bytes.length)].map((size) => Math.ceil(size / 1024));
  expect(clusters.reduce((sum, count) => sum + count)).toBeLessThanOrEqual(354);
});

test("the manual is as long as the original's, and every break is at the top of a screen", () => {
  const records = textOf(disk.get('GRAMARCY.URN')).match(/.{80}/gs);
  expect([records.length, records[0].trim()]).toEqual([371, '371']);
  const breaks = records.flatMap((record, index) => ('\xff\x00'.includes(record[79]) ? [index + 1] : []));
  expect(breaks).toEqual([...Array.from({ length: 15 }, (_, screen) => 2 + 24 * screen), 348]);
});

test("the manual's worked example lists the solutions on this disk", () => {
  const [, list, count] = sources.read('manual.txt').match(/down the columns:(.*?)There are (\d+) solutions/s);
  const solutions = solve('HARVEST').all.map(({ word }) => word);
  expect(list.match(/\w+/g).sort()).toEqual(solutions.sort());
  expect(Number(count)).toBe(solutions.length);
});

test("the manual's hints use words that are on this disk", () => {
  const hints = sources
    .read('manual.txt')
    .match(/Shuffle every word.*?Compare your/s)[0]
    .match(/\b[A-Z]{4,}\b/g);
  const words = new Set(wordsOn(disk));
  expect([...hints, 'MICE', 'SANG', 'NEWS', 'EVENING'].filter((word) => !words.has(word))).toEqual([]);
});

test('the manual names the lengths that the two-A bug skips on this disk', () => {
  const skipped = WORD_LENGTHS.filter((length) => length < 11 && disk.get(`&${length}`)[0] >= 'a'.charCodeAt(0));
  expect(
    sources
      .read('manual.txt')
      .match(/shorter words of (.*) letters are skipped/)[1]
      .match(/\d+/g)
      .map(Number),
  ).toEqual(skipped);
});
