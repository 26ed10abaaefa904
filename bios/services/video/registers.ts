// How the video BIOS programs the card.
import { CRTC, GRAPHICS, PALETTE_ADDRESS_SOURCE, PORT, SEQUENCER } from '../../../ega/registers.ts';
import { BYTES_PER_GLYPH } from '../../../ega/scan-out.ts';
import { GLYPH_HEIGHT } from '../../../roms/character-rom.ts';
import type { Bus } from '../../board/bus.ts';
import { DEFAULT_PALETTE, GRAPHICS_MEMORY, MISCELLANEOUS_OUTPUT, type Mode } from './modes.ts';

export function setAttributeRegister(bus: Bus, index: number, value: number): void {
  bus.in(PORT.inputStatus);
  bus.out(PORT.attributeController, index);
  bus.out(PORT.attributeController, value);
  bus.out(PORT.attributeController, PALETTE_ADDRESS_SOURCE);
}

export function setCrtcWord(bus: Bus, highIndex: number, word: number): void {
  bus.outIndexed(PORT.crtc, highIndex, word >> 8);
  bus.outIndexed(PORT.crtc, highIndex + 1, word);
}

function setMemoryAccess(bus: Bus, mode: Mode): void {
  for (const [index, value] of mode.sequencer.entries()) bus.outIndexed(PORT.sequencer, index, value);
  for (const [index, value] of mode.graphicsController.entries()) bus.outIndexed(PORT.graphicsController, index, value);
}

export function setModeRegisters(bus: Bus, mode: Mode): void {
  bus.out(PORT.external, MISCELLANEOUS_OUTPUT);
  setMemoryAccess(bus, mode);
  for (const [index, value] of Object.entries(mode.crtc)) bus.outIndexed(PORT.crtc, Number(index), value);
  setCrtcWord(bus, CRTC.startAddressHigh, 0);
  setCrtcWord(bus, CRTC.cursorLocationHigh, 0);
  for (const [index, value] of [...DEFAULT_PALETTE, ...mode.attributeController].entries()) {
    setAttributeRegister(bus, index, value);
  }
}

/** Text addressing hides plane 2, so it is opened at A0000h for the copy and then hidden again. */
export function copyGlyphsToPlane2(bus: Bus, mode: Mode, firstCode: number, glyphs: Uint8Array): void {
  bus.outIndexed(PORT.sequencer, SEQUENCER.mapMask, 0b0100);
  bus.outIndexed(PORT.sequencer, SEQUENCER.memoryMode, 0x07);
  bus.outIndexed(PORT.graphicsController, GRAPHICS.mode, 0x00);
  bus.outIndexed(PORT.graphicsController, GRAPHICS.miscellaneous, 0x04);
  for (const [index, dots] of glyphs.entries()) {
    const code = firstCode + Math.floor(index / GLYPH_HEIGHT);
    bus.write(GRAPHICS_MEMORY + code * BYTES_PER_GLYPH + (index % GLYPH_HEIGHT), dots);
  }
  setMemoryAccess(bus, mode);
}

export const CURSOR_HIDDEN = 0x20;
/** A program gives lines for the CGA's 8-line cell. Those from this one on are moved down by as many. */
const CGA_LOWER_HALF = 5;

/** What the BIOS makes of a shape: the card's own lines as given, the same lines lit, or a CGA's lines stretched. */
export type CursorEmulation = 'off' | 'same lines' | 'stretched';

/** The values that IBM's ROM gives the card's two registers for a shape. */
function cursorRegisters(
  start: number,
  end: number,
  emulation: CursorEmulation,
): readonly [start: number, end: number] {
  if ((start & 0x60) === CURSOR_HIDDEN) return [0x1e, 0];
  if (emulation === 'off') return [start, end];
  const moved = (line: number): number =>
    (emulation === 'stretched' && line >= CGA_LOWER_HALF ? line + CGA_LOWER_HALF : line) & 0xff;
  // The card does not light its end line, and reaches the foot of the cell only by wrapping to line 0.
  const [first, after] = [moved(start), (moved(end) + 1) & 0xff];
  const last = first !== 0 && after >= GLYPH_HEIGHT ? 0 : after;
  // The card would take an end 16 lines below the start for the start itself.
  return [first, ((last - first) & 0xff) === 16 ? last + 1 : last];
}

export function setCursorLines(bus: Bus, start: number, end: number, emulation: CursorEmulation): void {
  const [first, last] = cursorRegisters(start, end, emulation);
  bus.outIndexed(PORT.crtc, CRTC.cursorStart, first);
  bus.outIndexed(PORT.crtc, CRTC.cursorEnd, last);
}
