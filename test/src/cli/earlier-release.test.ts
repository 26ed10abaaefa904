// The zip holds what release 0.1.0 (4f38e3b) wrote on the free disks: a data folder after two games of Gramarcy and
// one of BAG, a census of five games, and a recording of each program. Never make it again with a later release.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { bytesOf } from '../../../roms/bytes.ts';
import { programNamed } from '../../../src/catalogue.ts';
import { openCensusFile } from '../../../src/cli/commands/scramble/census-file.ts';
import { Saves } from '../../../src/cli/terminal-saves.ts';
import { censusTerms } from '../../../src/scramble/census/census.ts';
import { crosscheck, scratchFolder } from '../../support/cli.ts';
import { contentsOf, fill } from '../../support/folder-contents.ts';
import { freeDisk } from '../../support/machine.ts';

const MADE = unzipSync(readFileSync(new URL('fixtures/made-by-0.1.0.zip', import.meta.url)));

test('its data folder gives every file, and loses no version and no run to a new game', () => {
  const play = path.join(fill(scratchFolder(), MADE), 'data/play');
  const before = contentsOf(play);
  const saves = new Saves(play, programNamed('gramarcy'));
  expect(saves.files).toEqual(
    new Map(['N.GAM', 'NAMES', 'ZOE.GAM'].map((name) => [name, MADE[`data/play/gramarcy/files/${name}`]])),
  );
  expect(contentsOf(play)).toEqual(before);

  saves.keepFile('ZOE.GAM', bytesOf('new scores'));
  expect(contentsOf(play)).toMatchObject({ ...before, 'gramarcy/files/ZOE.GAM': 'new scores' });
  const versions = Object.values(contentsOf(path.join(play, 'gramarcy/previous/ZOE.GAM')));
  expect(versions).toEqual([expect.any(String), before['gramarcy/files/ZOE.GAM']]);
});

test('its recordings and its runs compare as identical, and are left as they were', async () => {
  const folder = fill(scratchFolder(), MADE);
  const before = contentsOf(folder);
  const { code, stdout } = await crosscheck('compare', folder, '--json');
  expect([code, JSON.parse(stdout).results]).toMatchObject([0, Array(6).fill({ identical: true })]);
  expect(contentsOf(folder)).toEqual(before);
});

test('its census gives every game, and can be added to', async () => {
  const file = path.join(fill(scratchFolder(), MADE), 'census.jsonl');
  const before = readFileSync(file, 'utf8');
  const census = await openCensusFile(file, censusTerms(freeDisk('scramble'), ['hard', 'hard'], false));
  census.append(census.entries);
  census.close();
  expect(readFileSync(file, 'utf8')).toBe(before + before);
});
