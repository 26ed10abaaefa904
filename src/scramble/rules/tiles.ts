// A tile is a character code: a letter is lower case, and a blank that has been named is the capital of its letter.
import { TILE_COUNTS, TILE_VALUES } from '../../../roms/letter-tiles.ts';

export type Tile = number;

export const EMPTY = 0;
export const LETTER_A = 0x61;
/** `{`, which follows `z`. */
export const BLANK = 0x7b;
export const LETTERS = 26;
export const RACK_SIZE = 7;

/** Sets of letters are bit masks, with `a` lowest. */
export const ALL_LETTERS = 2 ** LETTERS - 1;
export const VOWELS = [...'aeiouy'].reduce((set, vowel) => set | bitOf(vowel.charCodeAt(0)), 0);

/**
 * Bug "phantom value": what a named blank adds to a cross sum, from `)` to `Z`. The original reads the bytes before
 * its table of values, where it keeps how many tiles there are of each letter as 16-bit numbers.
 */
const PHANTOM = { firstName: 0x29, values: [84, 1, ...TILE_COUNTS.flatMap((count) => [count, 0])] } as const;

export function isLetter(code: number): boolean {
  return code >= LETTER_A && code < BLANK;
}

export function isNamedBlank(tile: Tile): boolean {
  return tile !== EMPTY && tile < LETTER_A;
}

/** The lower-case letter that a tile stands for. */
export function letterOf(tile: Tile): number {
  return tile < LETTER_A ? tile + 32 : tile;
}

export function blankFor(letter: number): Tile {
  return letter - 32;
}

export function withoutName(tile: Tile): Tile {
  return isNamedBlank(tile) ? BLANK : tile;
}

/** Gives 0 for anything but a lower-case letter. */
export function bitOf(letter: number): number {
  return isLetter(letter) ? 1 << (letter - LETTER_A) : 0;
}

/** The number of the lowest member of a set of letters or positions. */
export function lowestOf(set: number): number {
  return highestOf(set & -set);
}

export function highestOf(set: number): number {
  return 31 - Math.clz32(set);
}

export function tileValue(tile: Tile): number {
  return isLetter(tile) ? TILE_VALUES[tile - LETTER_A] : 0;
}

export function crossSumValue(tile: Tile): number {
  return isNamedBlank(tile) ? PHANTOM.values[tile - PHANTOM.firstName] : tileValue(tile);
}

export function spell(codes: Iterable<number>): string {
  return String.fromCharCode(...codes);
}
