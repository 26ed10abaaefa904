// Telling a damaged data file from one that is merely altered. Each check gives the cause, or nothing.
// SCRAMDIC.DCT has none: Scramble has its own screen for a bad dictionary.

import { MANUAL_NAME } from '../src/gramarcy/formats/manual.ts';
import { readWords, WORD_LENGTHS, wordFileName } from '../src/gramarcy/formats/word-files.ts';
import {
  ATLAS_HEIGHT,
  ATLAS_NAME,
  ATLAS_WIDTH,
  FONT_CODES,
  FONT_NAME,
  HAND_NAME,
} from '../src/scramble/formats/artwork.ts';
import { textOf } from './bytes.ts';
import { InputError } from './input-error.ts';
import { HAND_BYTES } from './scramble-hand.ts';

type Check = (bytes: Uint8Array) => string | undefined;

const GLYPH_BYTES = 8;
const FONT_BYTES = (FONT_CODES.last - FONT_CODES.first + 1) * GLYPH_BYTES;
const MANUAL_RECORD = 80;
/** XMODEM and its kin rounded every file up to whole blocks. */
const LONGEST_PADDING = 1024;

function sized(length: number, padding: number): Check {
  return (bytes) =>
    bytes.length < length || bytes.length > length + padding
      ? `it has ${bytes.length} bytes, not ${length}`
      : undefined;
}

function checkAtlas(bytes: Uint8Array): string | undefined {
  const wanted = ATLAS_WIDTH * ATLAS_HEIGHT;
  let [pixels, at] = [0, 0];
  for (; at + 2 < bytes.length && pixels < wanted; at += 3) pixels += bytes[at + 1] + bytes[at + 2];
  if (pixels < wanted) return `its runs cover only ${pixels} of the picture's ${wanted} pixels`;
  return bytes.length - at > LONGEST_PADDING ? 'its runs go on past the end of the picture' : undefined;
}

function checkManual(bytes: Uint8Array): string | undefined {
  const lastRecord = Number.parseInt(textOf(bytes.subarray(0, MANUAL_RECORD)), 10);
  if (!(lastRecord > 0)) return 'it does not start with its number of lines';
  const records = Math.floor(bytes.length / MANUAL_RECORD);
  return records < lastRecord ? `it is cut short, at ${records} of ${lastRecord} lines` : undefined;
}

const CHECKS: ReadonlyMap<string, Check> = new Map([
  [ATLAS_NAME, checkAtlas],
  [FONT_NAME, sized(FONT_BYTES, LONGEST_PADDING)],
  [HAND_NAME, sized(HAND_BYTES, 0)],
  [MANUAL_NAME, checkManual],
]);

export function refuseDamaged(name: string, bytes: Uint8Array): void {
  const wordLength = WORD_LENGTHS.find((length) => wordFileName(length) === name);
  if (wordLength) readWords(wordLength, bytes);
  const cause = CHECKS.get(name)?.(bytes);
  if (cause) throw new InputError(`${name} is damaged: ${cause}`);
}
