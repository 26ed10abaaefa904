import { expect, test } from 'vitest';
import { bytesOf, textOf } from '../../../roms/bytes.ts';
import { listScoreFiles, mergeNames, scoreFileRules } from '../../../src/gramarcy/merge-player-files.ts';
import { decodeScores, encodeScores } from '../../../src/gramarcy/player-files.ts';
import { HighScores } from '../../../src/gramarcy/rules/high-scores.ts';

const diskOf = (files: Record<string, string>) =>
  new Map(Object.entries(files).map(([name, text]) => [name, bytesOf(text)]));
const namesIn = (file: Uint8Array = new Uint8Array()) => textOf(file).split('\x1a')[0].replaceAll('\0', '');

function scoreFile(scores: number[], date = '12-05-1990') {
  const list = new HighScores();
  for (const score of scores) list.insert({ date, word: 'UPHEAVAL', percent: 5, score });
  return encodeScores(list);
}

test('unlisted score files are listed once, as their own disk spells the names', () => {
  const files = diskOf({ NAMES: 'Ann', 'ANN.GAM': 'x', 'MARYJO.GAM': 'x', 'BOB.GAM': 'x', 'EMPTY.GAM': '' });
  const list = listScoreFiles(files, diskOf({ NAMES: 'Zed\r\nMary Jo\r\n' }));
  expect(namesIn(list?.bytes)).toBe('Ann\r\nMary Jo\r\nBOB\r\n');
  expect(listScoreFiles(new Map([...files, ['NAMES', list?.bytes ?? new Uint8Array()]]))).toBeUndefined();
});

test('merging NAMES takes a name in another case for the same player', () => {
  expect(namesIn(mergeNames(bytesOf('ANN\r\n'), bytesOf(''), bytesOf('Ann\r\nBob\r\n')))).toBe('ANN\r\nBob\r\n');
});

test.for([
  { stored: [9, 7], before: [7], after: [8, 7], merged: [9, 8, 7] },
  { stored: [9], before: [7], after: [8, 7], merged: [9, 8] },
  { stored: [8, 7], before: [7], after: [8, 8, 7], merged: [8, 8, 7] },
  { stored: [8, 7], before: [7], after: [8, 7], merged: [8, 7] },
])('$stored takes what was earned from $before to $after', ({ stored, before, after, merged }) => {
  const bytes = scoreFileRules.addEarned(scoreFile(stored), scoreFile(before), scoreFile(after, '12-06-1990'));
  const scores = bytes && decodeScores(bytes).list(8);
  expect(scores?.map(({ score }) => score).filter(Boolean)).toEqual(merged);
});

test('a damaged score file is neither blank nor merged', () => {
  expect(scoreFileRules.isBlank(bytesOf('junk'))).toBe(false);
  expect(scoreFileRules.addEarned(bytesOf('junk'), scoreFile([]), scoreFile([1]))).toBeUndefined();
});
