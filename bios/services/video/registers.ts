// How the video BIOS programs the card.
import { CRTC, GRAPHICS, PALETTE_ADDRESS_SOURCE, PORT, SEQUENCER } from '../../../ega/registers.ts';
import { BYTES_PER_GLYPH } from '../../../ega/scan-out.ts';
import { GLYPH_HEIGHT } from '../../../roms/character-rom.ts';
import type { Bus } from '../../board/bus.ts';
import { DEFAULT_PALETTE, GRAPHICS_MEMORY, type Mode } from './modes.ts';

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
  setMemoryAccess(bus, mode);
  for (const [index, value] of Object.entries(mode.crtc)) bus.outIndexed(PORT.crtc, Number(index), value);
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
const LINE_BITS = 0x1f;

/** Programs give the cursor's lines for the CGA's 8-line cell; these are the lines that js-dos lights for them. */
function stretchCursor(start: number, end: number): readonly [start: number, end: number] {
  const bottom = GLYPH_HEIGHT - 1;
  if ((start & 0x60) === CURSOR_HIDDEN) return [0x1e, 0];
  if ((start | end) > LINE_BITS) return [start, end];
  if (end < start) return end === 0 ? [start, end] : [end, bottom];
  if (end <= 3) return [start, end];
  const isUnderline = end - start <= 2;
  if (isUnderline) return [bottom - 1 - (end - start), bottom - 1];
  return [start > 2 ? GLYPH_HEIGHT / 2 : start, bottom];
}

export function setCursorLines(bus: Bus, start: number, end: number): void {
  const [first, last] = stretchCursor(start, end);
  bus.outIndexed(PORT.crtc, CRTC.cursorStart, first);
  bus.outIndexed(PORT.crtc, CRTC.cursorEnd, last);
}
