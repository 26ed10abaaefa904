import { expect, test } from 'vitest';
import { curatedWords, parseWordList } from '../../roms/open-words/curate.ts';
import { baseForms } from '../../roms/open-words/inflections.ts';
import { wordSources } from '../../scripts/free-sources.ts';

const words = curatedWords(wordSources(), 50);
const present = (list) => list.split(' ').filter((word) => words.has(word));

test('abbreviations, names and vulgar words are out, with their inflections', () => {
  expect(present('kb ms secs french googled shit shitting bitches pissed gypped sluts')).toEqual([]);
  expect([...words].filter((word) => !/[aeiouy]/.test(word)).sort()).toEqual(['hm', 'nth']);
});

test('additions and harmless neighbours of excluded words are in', () => {
  const harmless = 'aa qi assess spices spiced titter rapped rapping cumin dicker color';
  expect(present(harmless).join(' ')).toBe(harmless);
});

test('a lower level has only the commoner words', () => {
  const common = curatedWords(wordSources(), 10);
  expect(['house', 'zebu'].map((word) => [common.has(word), words.has(word)])).toEqual([
    [true, true],
    [false, true],
  ]);
});

test('a list has comments and inflected entries, and nothing else', () => {
  expect(parseWordList('a.txt', '# no\nox stop+ # nor\n')).toEqual(['ox', 'stop', 'stops', 'stopped', 'stopping']);
  expect(() => parseWordList('a.txt', 'Ox')).toThrow('a.txt: "Ox" is not a lower-case word');
});

test('base forms drop regular inflections and keep words that only look like them', () => {
  const bases = baseForms(words);
  const tried = 'stars boxes tries hated hating stopped lying panicked feed thing evening glass mice'.split(' ');
  expect(tried.filter((word) => bases.has(word))).toEqual(['feed', 'thing', 'evening', 'glass', 'mice']);
});
