// Drawing in mode 10h through the EGA's registers, as the original's graphics library did.
import type { Bus } from '../../../bios/board/bus.ts';
import { BYTES_PER_LINE, GRAPHICS_MEMORY, MODES } from '../../../bios/services/video/modes.ts';
import { FRAME_HEIGHT } from '../../../ega/frame.ts';
import { GRAPHICS, PORT } from '../../../ega/registers.ts';
import type { Rectangle } from './rectangle.ts';

/** Page 0 is always the one displayed. Page 1 holds the artwork, and what dialogs and the hand cover. */
export const SCREEN = GRAPHICS_MEMORY;
export const HIDDEN_PAGE = GRAPHICS_MEMORY + MODES[0x10].pageSize;

const MODE = { setReset: 0x00, latches: 0x01, colourCompare: 0x08 } as const;

/** A stencil has one bit a pixel, with the top row first. */
export interface Stencil {
  readonly bytesPerRow: number;
  readonly bits: Uint8Array;
}

export interface Spot {
  readonly page: number;
  readonly x: number;
  readonly y: number;
}

export class Graphics {
  constructor(private readonly bus: Bus) {
    this.setRegister(GRAPHICS.enableSetReset, 0x0f);
  }

  /** Rows below the screen are left out. */
  fill({ left, right, top, bottom }: Rectangle, colour: number, page = SCREEN): void {
    const [first, last] = [left >> 3, right >> 3];
    const leftMask = 0xff >> (left & 7);
    const rightMask = (0xff80 >> (right & 7)) & 0xff;
    const start = page + top * BYTES_PER_LINE;
    const rows = Math.min(bottom, FRAME_HEIGHT - 1) - top + 1;
    this.setRegister(GRAPHICS.setReset, colour);
    this.paintColumn(start + first, rows, first === last ? leftMask & rightMask : leftMask);
    if (first === last) return;
    this.paintColumn(start + last, rows, rightMask);
    this.setRegister(GRAPHICS.bitMask, 0xff);
    for (let row = 0; row < rows; row++) this.bus.fill(start + row * BYTES_PER_LINE + first + 1, 0, last - first - 1);
  }

  outline(area: Rectangle, colour: number): void {
    this.fill({ ...area, bottom: area.top }, colour);
    this.fill({ ...area, top: area.bottom }, colour);
    this.fill({ ...area, right: area.left }, colour);
    this.fill({ ...area, left: area.right }, colour);
  }

  /** Colours the pixels under the stencil's set bits. */
  paint({ bytesPerRow, bits }: Stencil, x: number, y: number, colour: number): void {
    const shift = x & 7;
    this.setRegister(GRAPHICS.setReset, colour);
    for (let at = 0, address = SCREEN + y * BYTES_PER_LINE + (x >> 3); at < bits.length; address += BYTES_PER_LINE) {
      let window = 0;
      for (let column = 0; column <= bytesPerRow; column++) {
        window = (window << 8) | (column < bytesPerRow ? bits[at++] : 0);
        const mask = (window >> shift) & 0xff;
        if (mask !== 0) this.paintColumn(address + column, 1, mask);
      }
    }
  }

  /** The copy goes through the latches and moves whole bytes, so the sides are rounded outwards to multiples of 8. */
  copy(area: Rectangle, fromPage: number, to: Spot): void {
    const bytes = (area.right >> 3) - (area.left >> 3) + 1;
    const rows = Math.min(area.bottom, FRAME_HEIGHT - 1) - area.top + 1;
    const source = fromPage + area.top * BYTES_PER_LINE + (area.left >> 3);
    const target = to.page + to.y * BYTES_PER_LINE + (to.x >> 3);
    this.setRegister(GRAPHICS.mode, MODE.latches);
    for (let index = 0; index < rows; index++) {
      // From the bottom when moving down, in case the two overlap.
      const offset = (target > source ? rows - 1 - index : index) * BYTES_PER_LINE;
      this.bus.copy(target + offset, source + offset, bytes);
    }
    this.setRegister(GRAPHICS.mode, MODE.setReset);
  }

  /** Copies from the hidden page to the screen, by default to the same place. */
  show(area: Rectangle, x = area.left, y = area.top): void {
    this.copy(area, HIDDEN_PAGE, { page: SCREEN, x, y });
  }

  /** Copies from the screen to the hidden page. */
  keep(area: Rectangle, x = area.left, y = area.top): void {
    this.copy(area, SCREEN, { page: HIDDEN_PAGE, x, y });
  }

  /** The pixels of one colour in a byte-aligned area. */
  stencilOf({ left, right, top, bottom }: Rectangle, colour: number, page: number): Stencil {
    const bytesPerRow = (right >> 3) - (left >> 3) + 1;
    const bits = new Uint8Array(bytesPerRow * (bottom - top + 1));
    this.setRegister(GRAPHICS.mode, MODE.colourCompare);
    this.setRegister(GRAPHICS.colourCompare, colour);
    for (let index = 0; index < bits.length; index++) {
      const row = top + Math.floor(index / bytesPerRow);
      bits[index] = this.bus.read(page + row * BYTES_PER_LINE + (left >> 3) + (index % bytesPerRow));
    }
    this.setRegister(GRAPHICS.mode, MODE.setReset);
    return { bytesPerRow, bits };
  }

  private paintColumn(address: number, rows: number, mask: number): void {
    this.setRegister(GRAPHICS.bitMask, mask);
    for (let row = 0; row < rows; row++) {
      this.bus.read(address + row * BYTES_PER_LINE);
      this.bus.write(address + row * BYTES_PER_LINE, 0);
    }
  }

  private setRegister(index: number, value: number): void {
    this.bus.outIndexed(PORT.graphicsController, index, value);
  }
}
