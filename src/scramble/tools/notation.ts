// How players and analysers write squares and moves: columns A to O, rows 1 to 15.
import { ACROSS, columnOf, type Direction, rowOf, type Square } from '../rules/board.ts';
import { BLANK, EMPTY, spell } from '../rules/tiles.ts';

export const COLUMN_NAMES = 'ABCDEFGHIJKLMNO';

export function squareName(square: Square): string {
  return `${COLUMN_NAMES[columnOf(square)]}${rowOf(square) + 1}`;
}

export function directionName(direction: Direction): 'across' | 'down' {
  return direction === ACROSS ? 'across' : 'down';
}

export function placeName({ start, direction }: { start: Square; direction: Direction }): string {
  return `${squareName(start)} ${directionName(direction)}`;
}

/** Spells a rack without gaps, and with `?` for a blank. */
export function rackText(tiles: Uint8Array): string {
  return spell(tiles.filter((tile) => tile !== EMPTY)).replaceAll(spell([BLANK]), '?');
}
