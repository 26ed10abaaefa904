// How the mouse driver draws its pointer into video memory. Drawing gives what the pointer covers. Erasing puts that
// back, whatever has been drawn there since.
import type { Ega } from '../../../ega/ega.ts';
import { FRAME_HEIGHT } from '../../../ega/frame.ts';
import { inEveryPlane } from '../../../ega/planes.ts';
import type { Bus } from '../../board/bus.ts';
import { BYTES_PER_LINE } from '../video/modes.ts';

interface UnderArrow {
  readonly x: number;
  readonly y: number;
  /** These are the four planes' bytes at each address that the arrow's block touches, column by column. */
  readonly bytes: readonly number[];
}

interface UnderCell {
  readonly address: number;
  readonly cell: number;
}

export type UnderPointer = UnderArrow | UnderCell;

/** The default arrow: `#` is black and `o` white. The hot spot is the top left pixel. */
const ARROW = [
  '##',
  '#o#',
  '#oo#',
  '#ooo#',
  '#oooo#',
  '#ooooo#',
  '#oooooo#',
  '#ooooooo#',
  '#oooooooo#',
  '#ooooo#####',
  '#oo#oo#',
  '#o###oo#',
  '##  #oo#',
  '     #oo#',
  '     #oo#',
  '      ##',
];

/** Gives a row of 16 bits for each row of the arrow, with the leftmost pixel highest. */
function maskOf(marks: string): number[] {
  return ARROW.map((row) => [...row].reduce((bits, mark, x) => bits | (marks.includes(mark) ? 0x8000 >> x : 0), 0));
}

const COVERED = maskOf('#o');
const WHITE = maskOf('o');
const WHOLE_ROW = 0xffff;

/** Visits each address that the 16x16 block at this place touches. `partOf` gives the bits of a row that fall there. */
function forEachAddress(
  x: number,
  y: number,
  visit: (offset: number, row: number, partOf: (bits: number) => number) => void,
): void {
  const firstColumn = x >> 3;
  const columns = Math.min(3, BYTES_PER_LINE - firstColumn);
  const rows = Math.min(ARROW.length, FRAME_HEIGHT - y);
  for (let column = 0; column < columns; column++) {
    const partOf = (bits: number): number => inEveryPlane(((bits << (8 - (x & 7))) >> (16 - 8 * column)) & 0xff);
    for (let row = 0; row < rows; row++) visit((y + row) * BYTES_PER_LINE + firstColumn + column, row, partOf);
  }
}

/**
 * The driver must leave the program's registers and latches as it found them, and the EGA's cannot be read back.
 * Real drivers kept shadow copies; this one reaches the planes directly, with the same effect.
 */
export function drawArrow(ega: Ega, x: number, y: number): UnderArrow {
  const { planes } = ega;
  const bytes: number[] = [];
  forEachAddress(x, y, (offset, row, partOf) => {
    bytes.push(planes[offset]);
    ega.store(offset, (planes[offset] & ~partOf(COVERED[row])) | partOf(WHITE[row]));
  });
  return { x, y, bytes };
}

export function eraseArrow(ega: Ega, { x, y, bytes }: UnderArrow): void {
  let next = 0;
  forEachAddress(x, y, (offset, _row, partOf) => {
    const block = partOf(WHOLE_ROW);
    ega.store(offset, (ega.planes[offset] & ~block) | (bytes[next++] & block));
  });
}

/** In a text mode the pointer is the cell with its colours inverted. */
export function invertCell(bus: Bus, address: number): UnderCell {
  const cell = bus.readWord(address);
  bus.writeWord(address, (cell & 0x77ff) ^ 0x7700);
  return { address, cell };
}
