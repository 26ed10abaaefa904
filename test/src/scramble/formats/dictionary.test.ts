import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bytesOf, textOf } from '../../../../roms/bytes.ts';
import { hashOf } from '../../../../roms/disk.ts';
import { InputError } from '../../../../roms/input-error.ts';
import {
  decodeDictionary,
  dedict,
  encodeDictionary,
  endict,
  largestDictionary,
} from '../../../../src/scramble/formats/dictionary.ts';
import { checkDictionary, checkWordList } from '../../../../src/scramble/word-lists/check.ts';
import { needShared } from '../../../support/needs.ts';

const words = fc.array(fc.stringMatching(/^[a-c]{1,8}$/), { minLength: 1 });

test.for(['basic', 'crlf', 'edge'])('the %s sample matches the originals', (name, context) => {
  const sample = (extension: string) => readFileSync(needShared(context, 'recordings/dictionary', name + extension));
  expect(textOf(endict(sample('.txt')))).toBe(textOf(sample('.dct')));
  expect(textOf(dedict(sample('.dct')))).toBe(textOf(sample('.out')));
});

test('the shipped dictionary survives a round trip, with its one stretch out of order', (context) => {
  const shipped = readFileSync(needShared(context, 'originals/scramble/SCRAMDIC.DCT'));
  const list = dedict(shipped);
  expect(hashOf(list)).toBe('c8d6b69fbe0c0472277231c39dc435be210cfc8034066bc650fc250d1536d7a9');
  expect(hashOf(endict(list))).toBe(hashOf(shipped));
  expect(checkWordList(list, 458_752)).toMatchObject([{ cause: 'unsorted', words: [{ text: 'tuxedoes' }] }]);
});

test.for([
  ['', ''],
  ['aa aback\tabacus', 'aa\0\x01back\0\x04us\0'],
  ['ant\nanteaters\nants\nan', 'ant\0\x03s\0\x02\0'],
  ['ant\x1abee', 'ant\0'],
  ['a\xa0b', 'a\xa0b\0'],
  ['x'.repeat(79), ''],
])('endict of %j', ([list, dictionary]) => {
  expect(textOf(endict(bytesOf(list)))).toBe(dictionary);
});

test('endict refuses a word that would overrun the buffer', () => {
  expect(() => endict(bytesOf(`ant\n${'x'.repeat(80)}`))).toThrow('line 2: a word of 80 bytes');
  expect(() => endict(bytesOf('ant\0'.repeat(20)))).toThrow('use dedict');
});

test.for([
  ['ant\0\x05s\0', 'ant\r\nant\r\n', 'garbled'],
  ['ant\0<b\0', 'ant\r\nant\r\n', 'garbled'],
  ['\x82lan\0', 'lan\r\n', 'garbled'],
  ['ant\0bee', 'ant\r\n', 'unterminated'],
])('dedict of %j loses something, and the checker says so', ([dictionary, list, cause]) => {
  expect(textOf(dedict(bytesOf(dictionary)))).toBe(list);
  expect(checkDictionary(bytesOf(dictionary))).toMatchObject([{ cause }]);
});

test.for([
  ['ant\r\n', 'no 0 byte'],
  ['ant\0\0', 'entry 2, at offset 4, is empty'],
  ['anteaters\0', 'longer than 8'],
  ['a\x1at\0', 'Ctrl-Z'],
])('dedict refuses %j', ([dictionary, cause]) => {
  expect(() => dedict(bytesOf(dictionary))).toThrow(cause);
});

test('the size limit is the one measured on the original', () => {
  expect(largestDictionary(648_912)).toBe(496_208);
});

test('words in any order survive a round trip', () => {
  const property = fc.property(words, (list) => {
    const dictionary = encodeDictionary(list);
    expect(decodeDictionary(dictionary)).toEqual({ words: list, garbled: [], unterminated: '' });
    expect(endict(dedict(dictionary))).toEqual(dictionary);
  });
  fc.assert(property, { seed: 1 });
});

test('a mutated dictionary is refused, or gives one short line an entry', () => {
  const property = fc.property(words, fc.nat(), fc.nat(255), (list, at, byte) => {
    const dictionary = encodeDictionary(list);
    dictionary[at % dictionary.length] = byte;
    let decoded: readonly string[];
    try {
      decoded = decodeDictionary(dictionary).words;
    } catch (error) {
      expect(error).toBeInstanceOf(InputError);
      return;
    }
    expect(decoded).toHaveLength(dictionary.filter((each) => each === 0).length);
    expect(decoded.filter((word) => word.length > 15 || word.includes('\0'))).toEqual([]);
  });
  fc.assert(property, { seed: 2, numRuns: 500 });
});
