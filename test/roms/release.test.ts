import { expect, test } from 'vitest';
import { bytesOf } from '../../roms/bytes.ts';
import { identify } from '../../roms/identify.ts';
import { requireDataFiles } from '../../roms/release.ts';
import { programNamed, RELEASES } from '../../src/catalogue.ts';
import { freeDisk } from '../support/machine.ts';
import { filesIn, needOriginal, needShared } from '../support/needs.ts';

test.for(['scramble', 'gramarcy'] as const)('the published %s is known', (program, context) => {
  const disk = filesIn(needOriginal(context, program));
  expect(identify(disk, RELEASES)).toMatchObject([{ program, executable: 'original', missing: [], altered: [] }]);
  expect(() => requireDataFiles(programNamed(program).release, disk)).not.toThrow();
});

test('missing, altered and unknown files are named', (context) => {
  const disk = filesIn(needShared(context, 'originals/scramble'));
  disk.set('SCRAMDIC.DCT', bytesOf('x')).set('SCRAMBLE.EXE', bytesOf('MZ')).delete('FONT.BIN');
  const [found, ...others] = identify(disk, RELEASES);
  expect(found).toMatchObject({ executable: 'unknown', missing: ['FONT.BIN'], altered: ['SCRAMDIC.DCT'] });
  expect(found.summary).toMatch(/FONT.BIN is missing.*SCRAMDIC.DCT is altered.*unknown version/);
  expect(others).toEqual([]);
});

test.for([
  ['scramble', 'SCRAMBLE.PBM', 'cover only'],
  ['scramble', 'FONT.BIN', 'not 752'],
  ['scramble', 'HAND.BIN', 'not 64'],
  ['gramarcy', '&7', 'no end mark'],
  ['gramarcy', 'GRAMARCY.URN', 'cut short'],
] as const)('%s refuses half of %s', ([program, name, cause]) => {
  const disk = freeDisk(program);
  requireDataFiles(programNamed(program).release, disk);
  const whole = disk.get(name) as Uint8Array;
  disk.set(name, whole.subarray(0, whole.length / 2));
  expect(() => requireDataFiles(programNamed(program).release, disk)).toThrow(new RegExp(`^${name}.*${cause}`));
});

test('a bad dictionary is left for Scramble to refuse', () => {
  expect(() =>
    requireDataFiles(programNamed('scramble').release, freeDisk('scramble').set('SCRAMDIC.DCT', bytesOf('x'))),
  ).not.toThrow();
});
