// The character grid of one page, which is cells in a text mode and 8x14 blocks of pixels in mode 10h.
import { GRAPHICS, PORT } from '../../../ega/registers.ts';
import { GLYPH_HEIGHT } from '../../../roms/character-rom.ts';
import type { Bus } from '../../board/bus.ts';
import { BYTES_PER_LINE, GRAPHICS_MEMORY, TEXT_MEMORY } from './modes.ts';

/** A run of cells wraps within the display's segment. */
const OFFSET_MASK = 0xffff;

export interface Cells {
  /** With no attribute, a text cell keeps its own. */
  put(row: number, column: number, character: number, attribute?: number): void;
  /** Gives the attribute, then the character. */
  get(row: number, column: number): number;
  copy(toRow: number, fromRow: number, column: number, count: number): void;
  blank(row: number, column: number, count: number, attribute: number): void;
}

export class TextCells implements Cells {
  constructor(
    private readonly bus: Bus,
    private readonly pageStart: number,
    private readonly columns: number,
  ) {}

  put(row: number, column: number, character: number, attribute?: number): void {
    this.bus.write(this.address(row, column), character);
    if (attribute !== undefined) this.bus.write(this.address(row, column) + 1, attribute);
  }

  get(row: number, column: number): number {
    return this.bus.readWord(this.address(row, column));
  }

  copy(toRow: number, fromRow: number, column: number, count: number): void {
    this.bus.copy(this.address(toRow, column), this.address(fromRow, column), 2 * count);
  }

  blank(row: number, column: number, count: number, attribute: number): void {
    for (let index = 0; index < count; index++) this.put(row, column + index, 0x20, attribute);
  }

  private address(row: number, column: number): number {
    return TEXT_MEMORY + ((this.pageStart + 2 * (row * this.columns + column)) & OFFSET_MASK);
  }
}

const WRITE_MODE = { latches: 1, colour: 2 } as const;
const COMPARES_COLOURS = 0x08;
const XOR = 0x18;

/** Paints the masked pixels of one byte. A colour with bit 7 set is combined by exclusive or. */
export function paintByte(bus: Bus, address: number, mask: number, colour: number): void {
  bus.outIndexed(PORT.graphicsController, GRAPHICS.mode, WRITE_MODE.colour);
  bus.outIndexed(PORT.graphicsController, GRAPHICS.dataRotate, colour & 0x80 ? XOR : 0);
  bus.outIndexed(PORT.graphicsController, GRAPHICS.bitMask, mask);
  bus.read(address);
  bus.write(address, colour);
  bus.outIndexed(PORT.graphicsController, GRAPHICS.mode, 0);
  bus.outIndexed(PORT.graphicsController, GRAPHICS.dataRotate, 0);
  bus.outIndexed(PORT.graphicsController, GRAPHICS.bitMask, 0xff);
}

export function readPlane(bus: Bus, address: number, plane: number): number {
  bus.outIndexed(PORT.graphicsController, GRAPHICS.readMapSelect, plane);
  return bus.read(address);
}

export class GraphicsCells implements Cells {
  constructor(
    private readonly bus: Bus,
    private readonly pageStart: number,
    private readonly font: Uint8Array,
  ) {}

  put(row: number, column: number, character: number, colour = 7): void {
    for (let line = 0; line < GLYPH_HEIGHT; line++) {
      const address = this.address(row, column, line);
      if (colour < 0x80) paintByte(this.bus, address, 0xff, 0);
      paintByte(this.bus, address, this.font[character * GLYPH_HEIGHT + line], colour);
    }
  }

  /** Finds the first glyph whose dots are the pixels that are not black, or else gives 0. There is no attribute. */
  get(row: number, column: number): number {
    // Read mode 1 gives the pixels that have the colour to compare with, which every mode leaves as black.
    this.bus.outIndexed(PORT.graphicsController, GRAPHICS.mode, COMPARES_COLOURS);
    const shape = Array.from(
      { length: GLYPH_HEIGHT },
      (_, line) => 0xff ^ this.bus.read(this.address(row, column, line)),
    );
    this.bus.outIndexed(PORT.graphicsController, GRAPHICS.mode, 0);
    for (let code = 0; code < 256; code++) {
      if (shape.every((dots, line) => dots === this.font[code * GLYPH_HEIGHT + line])) return code;
    }
    return 0;
  }

  copy(toRow: number, fromRow: number, column: number, count: number): void {
    this.bus.outIndexed(PORT.graphicsController, GRAPHICS.mode, WRITE_MODE.latches);
    for (let line = 0; line < GLYPH_HEIGHT; line++) {
      this.bus.copy(this.address(toRow, column, line), this.address(fromRow, column, line), count);
    }
    this.bus.outIndexed(PORT.graphicsController, GRAPHICS.mode, 0);
  }

  blank(row: number, column: number, count: number, colour: number): void {
    for (let line = 0; line < GLYPH_HEIGHT; line++) {
      const first = this.address(row, column, line);
      for (let index = 0; index < count; index++) paintByte(this.bus, first + index, 0xff, colour & 15);
    }
  }

  private address(row: number, column: number, line: number): number {
    return GRAPHICS_MEMORY + ((this.pageStart + (row * GLYPH_HEIGHT + line) * BYTES_PER_LINE + column) & OFFSET_MASK);
  }
}
