// How the mouse driver draws its pointer into video memory. Each function gives back a way to take it off again,
// which restores what was under it then, whatever has been drawn there since.
import type { Ega } from '../../../ega/ega.ts';
import { FRAME_HEIGHT } from '../../../ega/frame.ts';
import { inEveryPlane } from '../../../ega/planes.ts';
import type { Bus } from '../../board/bus.ts';
import { BYTES_PER_LINE } from '../video/modes.ts';

export type Erase = () => void;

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

/** Rows of 16 bits, leftmost highest. */
function maskOf(marks: string): number[] {
  return ARROW.map((row) => [...row].reduce((bits, mark, x) => bits | (marks.includes(mark) ? 0x8000 >> x : 0), 0));
}

const COVERED = maskOf('#o');
const WHITE = maskOf('o');
const WHOLE_ROW = 0xffff;

/**
 * The driver must leave the program's registers and latches as it found them, and the EGA's cannot be read back.
 * Real drivers kept shadow copies; this one reaches the planes directly, with the same effect.
 */
export function drawArrow({ planes }: Ega, x: number, y: number): Erase {
  const saved: number[] = [];
  const firstColumn = x >> 3;
  const columns = Math.min(3, BYTES_PER_LINE - firstColumn);
  const rows = Math.min(ARROW.length, FRAME_HEIGHT - y);
  const offsetOf = (row: number, column: number): number => (y + row) * BYTES_PER_LINE + firstColumn + column;
  const partOf = (bits: number, column: number): number =>
    inEveryPlane(((bits << (8 - (x & 7))) >> (16 - 8 * column)) & 0xff);

  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const under = planes[offsetOf(row, column)];
      saved.push(under);
      planes[offsetOf(row, column)] = (under & ~partOf(COVERED[row], column)) | partOf(WHITE[row], column);
    }
  }
  return () => {
    for (let index = 0; index < saved.length; index++) {
      const offset = offsetOf(Math.floor(index / columns), index % columns);
      const block = partOf(WHOLE_ROW, index % columns);
      planes[offset] = (planes[offset] & ~block) | (saved[index] & block);
    }
  };
}

/** In a text mode the pointer is the cell with its colours inverted. */
export function invertCell(bus: Bus, address: number): Erase {
  const cell = bus.readWord(address);
  bus.writeWord(address, (cell & 0x77ff) ^ 0x7700);
  return () => bus.writeWord(address, cell);
}
