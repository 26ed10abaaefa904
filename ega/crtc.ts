// Modelled: start address, offset, word mode, character height, the cursor and the width of the display.
// Left out: the other timing registers (the clock decides the raster), split screen, underline and the light pen.
import type { Raster } from './external-registers.ts';
import { CRTC, RegisterFile } from './registers.ts';

const LINE_BITS = 0x1f;

/** Both count from the top left of the picture. */
export interface Beam {
  readonly dot: number;
  readonly line: number;
}

/** Where the beam is when the card has been running for this long. */
export function beamAt(seconds: number, { dotsPerSecond, dotsInLine, linesInField }: Raster): Beam {
  const dots = Math.floor(seconds * dotsPerSecond);
  return { dot: dots % dotsInLine, line: Math.floor(dots / dotsInLine) % linesInField };
}

export class Crtc extends RegisterFile {
  /** The beam's place counts in half lines: the first half of each is displayed and the second is its retrace. */
  beam = 0;

  constructor() {
    super(0x19);
  }

  /** Only the start address and the cursor location can be read back. */
  read(): number {
    const readable = this.index >= CRTC.startAddressHigh && this.index <= CRTC.cursorLocationLow;
    return readable ? this.registers[this.index] : 0xff;
  }

  /** A port's instructions take no time, so each look moves the beam on; a loop that waits for retrace then ends. */
  advanceBeam({ dotsInLine, linesInField }: Raster): Beam {
    this.beam = (this.beam + 1) % (2 * linesInField);
    return { dot: this.beam & 1 ? dotsInLine - 1 : 0, line: this.beam >> 1 };
  }

  get columnsShown(): number {
    return this.registers[CRTC.horizontalDisplayEnd] + 1;
  }

  get startAddress(): number {
    return (this.registers[CRTC.startAddressHigh] << 8) | this.registers[CRTC.startAddressLow];
  }

  get cursorLocation(): number {
    return (this.registers[CRTC.cursorLocationHigh] << 8) | this.registers[CRTC.cursorLocationLow];
  }

  /** Addresses from one row to the next. */
  get rowStride(): number {
    return 2 * this.registers[CRTC.offset];
  }

  /** The shift is 1 in word mode, where the address counter steps through memory two bytes at a time. */
  get addressShift(): number {
    return this.registers[CRTC.modeControl] & 0x40 ? 0 : 1;
  }

  get characterHeight(): number {
    return (this.registers[CRTC.maximumScanLine] & LINE_BITS) + 1;
  }

  /**
   * The start line turns the cursor on, and the end line turns it off without being lit. So an end above the start
   * splits the cursor, and one below the cell leaves it on throughout. PCjs measured this on IBM's card.
   */
  cursorCovers(scanLine: number): boolean {
    const start = this.registers[CRTC.cursorStart] & LINE_BITS;
    const end = this.registers[CRTC.cursorEnd] & LINE_BITS;
    if (start >= this.characterHeight) return false;
    if (end % 16 === start) return scanLine === start;
    if (end >= this.characterHeight) return true;
    return end < start ? scanLine >= start || scanLine < end : scanLine >= start && scanLine < end;
  }
}
