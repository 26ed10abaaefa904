import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bytesOf, textOf } from '../../../../roms/bytes.ts';
import { InputError } from '../../../../roms/input-error.ts';
import { readWords, WORD_LENGTHS, writeWordFile } from '../../../../src/gramarcy/formats/word-files.ts';
import { filesIn, needShared } from '../../../support/needs.ts';

test.for(WORD_LENGTHS)('the original &%i is rebuilt from its words, junk bytes apart', (length, context) => {
  const original = filesIn(needShared(context, 'originals/gramarcy')).get(`&${length}`);
  const words = readWords(length, original);
  expect(words).toHaveLength([1617, 2323, 2695, 2926, 2574, 2280, 1334, 820][length - 4]);
  if (length % 2 === 1 && length < 11) original[length - 1] = original[2 * length - 1] = 0x20;
  expect(textOf(writeWordFile(length, words.toReversed()))).toBe(textOf(original));
});

test('words are grouped under their keys, after the pointers', () => {
  expect(textOf(writeWordFile(4, ['rate', 'DATA', 'tear', 'Rate', 'bird', 'able']))).toBe(
    '\x05\x00\x07\x00\x0a\x00\x0c\x00aadtDATAabelABLEaertRATETEARbdirBIRD\xb0\xb0\xb0\xb0',
  );
});

test('any words come back, once each', () => {
  const lists = fc
    .constantFrom(...WORD_LENGTHS)
    .chain((length) => fc.tuple(fc.constant(length), fc.array(fc.stringMatching(new RegExp(`^[A-DZ]{${length}}$`)))));
  const comeBack = ([length, words]) => {
    expect(readWords(length, writeWordFile(length, words)).sort()).toEqual([...new Set(words)].sort());
  };
  fc.assert(fc.property(lists, comeBack), { seed: 1158 });
});

const tooMany = Array.from({ length: 33_000 }, (_, n) =>
  String(n)
    .padStart(11, '0')
    .replace(/\d/g, (digit) => 'abcdefghij'[digit]),
);

test.for([
  ['&4: "cat" is not 4 letters', () => writeWordFile(4, ['cat'])],
  ['&4: "café" is not 4 letters', () => writeWordFile(4, ['café'])],
  ['no file of 12-letter words', () => writeWordFile(12, [])],
  ['&11 would have 33003 records', () => writeWordFile(11, tooMany)],
  ['&4 has no end mark', () => readWords(4, writeWordFile(4, ['word']).slice(0, -1))],
  ['&4: "W0RD" is not 4 letters', () => readWords(4, bytesOf('........dorwW0RD\xb0\xb0\xb0\xb0'))],
])('refuses: %s', ([message, act]) => {
  expect(act).toThrow(InputError);
  expect(act).toThrow(message);
});
