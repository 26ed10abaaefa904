// GRAMARCY.URN, the manual that the program's reader shows: the number of the last record, then a record a line.
import { bytesOf, textOf } from '../../../roms/bytes.ts';
import { InputError } from '../../../roms/input-error.ts';
import { damagedFile } from '../../../roms/release.ts';

export const MANUAL_NAME = 'GRAMARCY.URN';

export const RECORD_LENGTH = 80;
export const FIRST_RECORD = 2;
/** The reader's last page starts this many lines from the end. */
const SCREEN_LINES = 24;
const END_OF_TEXT = '\x04';
const BLANK_RECORD = END_OF_TEXT.padStart(RECORD_LENGTH);
/** BASIC wrote files in blocks of this size. */
const BLOCK_LENGTH = 128;
/** A marker stands on a line of its own, and becomes the last byte of the next line's record. */
const BREAK_BYTES: ReadonlyMap<string, string> = new Map([
  ['.hard', '\xff'],
  ['.soft', '\x00'],
]);

/**
 * The manual from lines of printable ASCII, at least a screenful.
 * `.hard` starts a new screen and a new sheet; `.soft` starts a new sheet if this one is nearly full.
 */
export function writeManual(text: string): Uint8Array {
  const records: string[] = [];
  let breakByte = '';
  for (const [index, line] of text
    .replace(/\r?\n$/, '')
    .split(/\r?\n/)
    .entries()) {
    const marked = BREAK_BYTES.get(line);
    if (marked === undefined) records.push(lineRecord(line, breakByte, index + 1));
    breakByte = marked ?? '';
  }
  if (records.length < SCREEN_LINES) {
    throw new InputError(`${MANUAL_NAME}: the text has ${records.length} lines; the reader needs ${SCREEN_LINES}`);
  }
  const file = ` ${records.length + 1}`.padEnd(RECORD_LENGTH) + records.join('');
  return bytesOf(file.padEnd(Math.ceil(file.length / BLOCK_LENGTH) * BLOCK_LENGTH, '\0'));
}

function lineRecord(line: string, breakByte: string, lineNumber: number): string {
  const where = `${MANUAL_NAME}: line ${lineNumber} of the text`;
  // A line with a break needs room for both the end of its text and the break byte.
  const room = breakByte ? RECORD_LENGTH - 2 : RECORD_LENGTH;
  if (/[^ -~]/.test(line)) throw new InputError(`${where} has a character that is not printable ASCII`);
  if (line.length > room) throw new InputError(`${where} has ${line.length} characters; ${room} fit`);
  if (line === '' && !breakByte) return BLANK_RECORD;
  return (line + END_OF_TEXT).padEnd(RECORD_LENGTH).slice(0, RECORD_LENGTH - breakByte.length) + breakByte;
}

export interface ManualRecord {
  readonly text: string;
  /** A new page must start here. */
  readonly hardBreak: boolean;
  /** A printed page may start here. */
  readonly softBreak: boolean;
  readonly blank: boolean;
}

/** A record of GRAMARCY.URN, counted from 1. Past the end of the file they are all zeros. */
export function manualRecord(file: Uint8Array, number: number): ManualRecord {
  const record = textOf(file.subarray((number - 1) * RECORD_LENGTH, number * RECORD_LENGTH)).padEnd(
    RECORD_LENGTH,
    '\0',
  );
  return {
    text: record.split(END_OF_TEXT)[0],
    hardBreak: record.endsWith('\xff'),
    softBreak: record.endsWith('\0'),
    blank: record === BLANK_RECORD,
  };
}

/** Record 1 holds the number of the last record, as text. */
export function lastRecordOf(file: Uint8Array): number {
  return Number.parseInt(manualRecord(file, 1).text, 10) || 0;
}

export function refuseDamagedManual(file: Uint8Array): void {
  const lastRecord = lastRecordOf(file);
  const records = Math.floor(file.length / RECORD_LENGTH);
  if (lastRecord <= 0) throw damagedFile(MANUAL_NAME, 'it does not start with its number of lines');
  if (records < lastRecord) throw damagedFile(MANUAL_NAME, `it is cut short, at ${records} of ${lastRecord} lines`);
}
