import { expect, test } from 'vitest';
import { bytesOf } from '../../../../roms/bytes.ts';
import { gramarcy } from '../../../../src/gramarcy/definition.ts';
import { readWords, writeWordFile } from '../../../../src/gramarcy/formats/word-files.ts';
import { disksEdited, identityOfOriginal } from '../../../../src/web/model/disk-identity.ts';
import { freeDisk } from '../../../support/machine.ts';

const free = freeDisk('gramarcy');
const words = readWords(4, free.get('&4') ?? new Uint8Array());
const ownWords = words.filter((_, index) => index % 10 > 0);
const own = new Map([...free, ['&4', writeWordFile(4, ownWords)]]);

test('a disk is known by its data files alone', () => {
  const withProgram = new Map([...own, ['GRAMARCY.EXE', bytesOf('MZ')]]);
  const [ofFree, ofOwn, ofWhole] = [free, own, withProgram].map((disk) => identityOfOriginal(gramarcy.release, disk));
  expect(ofWhole).toBe(ofOwn);
  expect(ofFree).not.toBe(ofOwn);
});

test('an edit is traced to its disk although the disks share nine words in ten', () => {
  const disks = new Map(Object.entries({ free, own, copy: own }));
  const traced = (list: string[]) => disksEdited('&4', writeWordFile(4, list), disks);
  expect(traced([...words.slice(3), 'ZZZZ'])).toEqual(['free']);
  expect(traced([...ownWords.slice(3), 'ZZZZ'])).toEqual(['own', 'copy']);
  expect(traced(['AAAA', 'ZZZZ'])).toEqual([]);
});
