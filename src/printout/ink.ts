// The marks that a cell leaves on paper, shared by the PDF and the PNG so that they look alike.
import { CHARACTER_ROM, GLYPH_HEIGHT } from '../../roms/character-rom.ts';
import { codeOf } from '../../roms/code-page-437.ts';
import { type Cell, isBold } from './pages.ts';

/** The width counts in half dots, because a second strike lands half a dot to the right of the first. */
export const INK_WIDTH = 16;
export const INK_HEIGHT = GLYPH_HEIGHT;

/** A row of half dots in each element, top row first, bit 15 leftmost. */
export type Ink = Uint16Array;

const GLYPHS = Uint16Array.from(CHARACTER_ROM, (dots) => {
  let halfDots = 0;
  for (let bit = 0; bit < 8; bit++) if ((dots >> bit) & 1) halfDots |= 0b11 << (2 * bit);
  return halfDots;
});

export function inkOf(cell: Cell): Ink {
  const ink = new Uint16Array(INK_HEIGHT);
  for (const character of cell) {
    const top = (codeOf(character) ?? 0) * INK_HEIGHT;
    const shift = isBold(cell, character) ? 1 : 0;
    for (let row = 0; row < INK_HEIGHT; row++) ink[row] |= GLYPHS[top + row] | (GLYPHS[top + row] >> shift);
  }
  return ink;
}
