// NAMES, and each player's score file.
import type { Files } from '../../bios/dos/files.ts';
import type { Disk } from '../../roms/disk.ts';
import { FatalError, LINE } from './basic/errors.ts';
import { FieldReader } from './basic/field-reader.ts';
import { dosNameOf, isDevice } from './basic/file-name.ts';
import { appendText, textFile } from './basic/text-file.ts';
import { HighScores, LINE_COUNT, type ScoreLine } from './rules/high-scores.ts';

export const NAMES = 'NAMES';
export const EXTENSION = '.GAM';

export interface PlayerRecord {
  readonly name: string;
  readonly scores: HighScores;
}

/** The original opens NAMES for appending first, which creates it, or completes one that was made by hand. */
export function prepareNames(files: Files): void {
  appendToNames(files, '');
}

/** Each is read only when it is wanted, so a fault in the file shows no sooner. */
export function* readNames(files: Files, line: number): Generator<string> {
  const reader = new FieldReader(files.read(NAMES) ?? new Uint8Array(), line);
  while (!reader.atEnd) yield reader.string();
}

export function hasNames(files: Files): boolean {
  return !new FieldReader(files.read(NAMES) ?? new Uint8Array(), LINE.offerNames).atEnd;
}

function appendToNames(files: Files, text: string): Uint8Array {
  const file = appendText(files.read(NAMES) ?? new Uint8Array(), text);
  files.write(NAMES, file);
  return file;
}

export function loadPlayer(files: Files, name: string): PlayerRecord {
  const dosName = dosNameOf(name + EXTENSION, LINE.readScoreFile);
  const file = dosName && (isDevice(dosName) ? new Uint8Array() : files.read(dosName));
  if (!file) throw new FatalError('File not found', LINE.readScoreFile);
  return { name, scores: decodeScores(file) };
}

export function decodeScores(file: Uint8Array): HighScores {
  const reader = new FieldReader(file, LINE.readScoreFile);
  const lines = Array.from({ length: LINE_COUNT }, () => ({
    date: reader.string(),
    word: reader.string(),
    percent: reader.integer(),
    score: reader.integer(),
  }));
  return new HighScores(lines);
}

export function encodeScores({ lines }: HighScores): Uint8Array {
  return textFile(
    lines.map(({ date, word, percent, score }) => `"${date}","${word}",${percent},${score}\r\n`).join(''),
  );
}

export function createPlayer(files: Files, name: string): PlayerRecord {
  const player = { name, scores: new HighScores() };
  saveScores(files, player);
  appendToNames(files, `${name}\r\n`);
  return player;
}

export function saveScores(files: Files, { name, scores }: PlayerRecord): void {
  writeScoreFile(files, name, encodeScores(scores));
}

/** Gives the file that `saveScores` would write after this line was entered, and changes nothing. */
export function scoreFileWith({ name, scores }: PlayerRecord, line: ScoreLine): Disk {
  const copy = new HighScores([...scores.lines]);
  copy.insert(line);
  const dosName = dosNameOf(name + EXTENSION, LINE.createScoreFile);
  return new Map(dosName === undefined || isDevice(dosName) ? [] : [[dosName, encodeScores(copy)]]);
}

export function emptyScoreFile(files: Files, { name }: PlayerRecord): void {
  writeScoreFile(files, name, new Uint8Array());
}

export function hasEmptyScoreFile(files: Files): boolean {
  return [...files.written].some(([name, bytes]) => name.endsWith(EXTENSION) && bytes.length === 0);
}

/** A player who has a device's name can play, but nothing is kept. */
function writeScoreFile(files: Files, name: string, bytes: Uint8Array): void {
  const dosName = dosNameOf(name + EXTENSION, LINE.createScoreFile);
  if (dosName === undefined) throw new FatalError('Too many files', LINE.createScoreFile);
  if (!isDevice(dosName)) files.write(dosName, bytes);
}
