// NAMES, and each player's score file.
import type { Files } from '../../bios/dos/files.ts';
import { textOf } from '../../roms/bytes.ts';
import { FatalError, LINE } from './basic/errors.ts';
import { FieldReader } from './basic/field-reader.ts';
import { dosNameOf, isDevice } from './basic/file-name.ts';
import { appendText, END_MARK, textFile } from './basic/text-file.ts';
import { HighScores, LINE_COUNT } from './rules/high-scores.ts';

const NAMES = 'NAMES';
const EXTENSION = '.GAM';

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

function linesOf(file: Uint8Array): string[] {
  return textOf(file).split(END_MARK)[0].split('\r\n').slice(0, -1);
}

/** A player who dropped out of NAMES would be taken for new, and given an empty score file. */
export function mergeNames(stored: Uint8Array, before: Uint8Array, after: Uint8Array): Uint8Array {
  const known = [...linesOf(stored), ...linesOf(before)];
  const added = linesOf(after).filter((name) => !known.includes(name));
  return appendText(stored, added.map((name) => `${name}\r\n`).join(''));
}

export function loadPlayer(files: Files, name: string): PlayerRecord {
  const dosName = dosNameOf(name + EXTENSION, LINE.readScoreFile);
  const file = dosName && (isDevice(dosName) ? new Uint8Array() : files.read(dosName));
  if (!file) throw new FatalError('File not found', LINE.readScoreFile);
  const reader = new FieldReader(file, LINE.readScoreFile);
  const lines = Array.from({ length: LINE_COUNT }, () => ({
    date: reader.string(),
    word: reader.string(),
    percent: reader.integer(),
    score: reader.integer(),
  }));
  return { name, scores: new HighScores(lines) };
}

export function createPlayer(files: Files, name: string): PlayerRecord {
  const player = { name, scores: new HighScores() };
  saveScores(files, player);
  appendToNames(files, `${name}\r\n`);
  return player;
}

export function saveScores(files: Files, { name, scores }: PlayerRecord): void {
  const lines = scores.lines.map(({ date, word, percent, score }) => `"${date}","${word}",${percent},${score}\r\n`);
  writeScoreFile(files, name, textFile(lines.join('')));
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
