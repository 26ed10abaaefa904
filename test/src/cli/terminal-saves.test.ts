import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { bytesOf } from '../../../roms/bytes.ts';
import { programNamed } from '../../../src/catalogue.ts';
import { Saves } from '../../../src/cli/terminal-saves.ts';
import { textFile } from '../../../src/gramarcy/basic/text-file.ts';
import { scratchFolder } from '../../support/cli.ts';

test('two runs at once keep both their players', () => {
  const folder = scratchFolder();
  const [first, second] = [new Saves(folder, programNamed('gramarcy')), new Saves(folder, programNamed('gramarcy'))];
  first.keepFile('NAMES', textFile('Ann\r\n'));
  second.keepFile('NAMES', textFile(''));
  second.keepFile('NAMES', textFile('Bob\r\n'));
  first.keepFile('NAMES', textFile('Ann\r\nCy\r\n'));
  expect(new Saves(folder, programNamed('gramarcy')).files.get('NAMES')).toEqual(textFile('Ann\r\nBob\r\nCy\r\n'));
  expect(first.runFolder).not.toBe(second.runFolder);
});

test('every replaced version is kept, and one from another run is pointed out', () => {
  const folder = scratchFolder();
  const [first, second] = [new Saves(folder, programNamed('gramarcy')), new Saves(folder, programNamed('gramarcy'))];
  first.keepFile('ANN.GAM', bytesOf('one'));
  first.keepFile('ANN.GAM', bytesOf('two'));
  second.keepFile('ANN.GAM', bytesOf('three'));
  first.keepFile('ANN.GAM', bytesOf('two'));
  first.keepFile('ANN.GAM', bytesOf(''));
  expect(new Saves(folder, programNamed('gramarcy')).files.get('ANN.GAM')).toEqual(bytesOf('three'));
  expect(readdirSync(path.join(folder, 'gramarcy/previous/ANN.GAM'))).toHaveLength(2);
  expect(first.displaced.size).toBe(0);
  expect(readFileSync(second.displaced.get('ANN.GAM') ?? '', 'utf8')).toBe('two');
});

test('a later format is refused', () => {
  const folder = scratchFolder();
  writeFileSync(path.join(folder, 'format.json'), '{"version":2}');
  expect(() => new Saves(folder, programNamed('bag'))).toThrow('format.json: the version is 2');
});
