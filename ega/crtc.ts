// Modelled: start address, offset, word mode, character height, the cursor and the retrace status.
// Left out: the timing registers (the picture is always 640x350, at 60.03 Hz), split screen, underline and the light pen.
import { FRAME_HEIGHT, FRAME_WIDTH } from './frame.ts';
import { CRTC, RegisterFile } from './registers.ts';

const LINES_IN_A_FIELD = 364;
const DOTS_IN_A_LINE = 744;
const DOTS_PER_SECOND = 16_257_000;
const BLANKING = 0x01;
const VERTICAL_RETRACE = 0x08;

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
  readStatus(): number {
    this.beam = (this.beam + 1) % (2 * LINES_IN_A_FIELD);
    if (this.beam >= 2 * FRAME_HEIGHT) return VERTICAL_RETRACE | BLANKING;
    return this.beam & 1 ? BLANKING : 0;
  }

  /** The status when the card has been running for this long. */
  statusAt(seconds: number): number {
    const dots = Math.floor(seconds * DOTS_PER_SECOND);
    const line = Math.floor(dots / DOTS_IN_A_LINE) % LINES_IN_A_FIELD;
    if (line >= FRAME_HEIGHT) return VERTICAL_RETRACE | BLANKING;
    return dots % DOTS_IN_A_LINE >= FRAME_WIDTH ? BLANKING : 0;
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
    return (this.registers[CRTC.maximumScanLine] & 0x1f) + 1;
  }

  cursorCovers(scanLine: number): boolean {
    return scanLine >= (this.registers[CRTC.cursorStart] & 0x1f) && scanLine <= (this.registers[CRTC.cursorEnd] & 0x1f);
  }
}
