// The picture, made from nothing but the planes and the registers.
import type { AttributeController } from './attribute-controller.ts';
import type { Crtc } from './crtc.ts';
import { createFrame, FRAME_HEIGHT, FRAME_WIDTH, type Frame, MONITOR_COLOURS } from './frame.ts';
import { byteOfPlane, PLANE_SIZE, type Planes } from './planes.ts';
import type { Sequencer } from './sequencer.ts';

/** The parts of the card that decide its picture. */
interface Card {
  readonly planes: Planes;
  readonly sequencer: Sequencer;
  readonly attributeController: AttributeController;
  readonly crtc: Crtc;
}

/** A row is a line of pixels in a graphics mode, and a row of characters in a text mode. */
type RowFilter = (row: number) => boolean;

export const FIELDS_PER_SECOND = 60;
/** The cursor changes after this many fields, and blinking text after twice as many. */
export const FIELDS_PER_BLINK = 8;
export const BYTES_PER_GLYPH = 32;

const ADDRESS_MASK = PLANE_SIZE - 1;

/** A plane's byte with its eight bits moved into eight nibbles, so that four planes merge into eight pixels. */
const NIBBLES = Int32Array.from({ length: 256 }, (_, byte) =>
  [0, 1, 2, 3, 4, 5, 6, 7].reduce((nibbles, bit) => nibbles | (((byte >> bit) & 1) << (4 * bit)), 0),
);

/** `field` counts the monitor's 60 pictures a second, and decides the blink phase. At 0 everything is lit. */
export function scanOut(ega: Card, field = 0, frame: Frame = createFrame()): Frame {
  scanRows(ega, field, frame, () => true);
  return frame;
}

/**
 * Brings up to date a frame that was made with the same registers and field, from the memory given. Gives the lines that it
 * drew again.
 */
export function rescan(ega: Card, field: number, frame: Frame, before: Planes): number[] {
  const { planes, crtc, attributeController } = ega;
  const { startAddress, rowStride, addressShift } = crtc;
  const height = attributeController.graphics ? 1 : crtc.characterHeight;
  const hasNewGlyphs = !attributeController.graphics && glyphsDiffer(ega, before);
  const lines: number[] = [];
  scanRows(ega, field, frame, (row) => {
    const rowAddress = startAddress + row * rowStride;
    let changes = Number(hasNewGlyphs);
    for (let column = 0; column < FRAME_WIDTH / 8; column++) {
      const offset = ((rowAddress + column) << addressShift) & ADDRESS_MASK;
      changes |= planes[offset] ^ before[offset];
    }
    if (changes === 0) return false;
    for (let line = row * height; line < Math.min((row + 1) * height, FRAME_HEIGHT); line++) lines.push(line);
    return true;
  });
  return lines;
}

function glyphsDiffer({ planes, sequencer }: Card, before: Planes): boolean {
  let changes = 0;
  for (const map of new Set([sequencer.characterMap(0), sequencer.characterMap(0xff)])) {
    for (let offset = map; offset < map + 256 * BYTES_PER_GLYPH; offset++) changes |= planes[offset] ^ before[offset];
  }
  return byteOfPlane(changes, 2) !== 0;
}

function scanRows(ega: Card, field: number, frame: Frame, isWanted: RowFilter): void {
  const { attributeController } = ega;
  if (!attributeController.displayEnabled) {
    frame.fill(borderPixel(ega));
    return;
  }
  const palette = new Uint32Array(16).map((_, pixel) => MONITOR_COLOURS[attributeController.colourOf(pixel)]);
  if (attributeController.graphics) scanGraphics(ega, palette, frame, isWanted);
  else scanText(ega, palette, Math.floor(field / FIELDS_PER_BLINK), frame, isWanted);
}

export function borderPixel(ega: Card): number {
  return MONITOR_COLOURS[ega.attributeController.overscan];
}

/** Which of the 64 colours one dot has, counting dots before any doubling. The cursor and blinking are left out. */
export function colourAt({ planes, crtc, sequencer, attributeController }: Card, x: number, y: number): number {
  if (!attributeController.displayEnabled) return attributeController.overscan;
  const { graphics, blinkEnabled } = attributeController;
  const height = graphics ? 1 : crtc.characterHeight;
  const address = crtc.startAddress + Math.floor(y / height) * crtc.rowStride + (x >> 3);
  const cell = planes[(address << crtc.addressShift) & ADDRESS_MASK];
  const dotOf = (bytes: number, plane: number): number => (byteOfPlane(bytes, plane) >> (7 - (x & 7))) & 1;
  if (graphics) {
    return attributeController.colourOf([3, 2, 1, 0].reduce((pixel, plane) => 2 * pixel + dotOf(cell, plane), 0));
  }
  const attribute = byteOfPlane(cell, 1);
  const glyph = sequencer.characterMap(attribute) + byteOfPlane(cell, 0) * BYTES_PER_GLYPH;
  const isInk = dotOf(planes[glyph + (y % height)], 2);
  return attributeController.colourOf(isInk ? attribute : (attribute >> 4) & (blinkEnabled ? 7 : 15));
}

function scanGraphics(
  { planes, crtc, sequencer }: Card,
  palette: Uint32Array,
  frame: Frame,
  isWanted: RowFilter,
): void {
  const { startAddress, rowStride, addressShift } = crtc;
  for (let y = 0; y < FRAME_HEIGHT; y++) {
    if (!isWanted(y)) continue;
    const rowAddress = startAddress + y * rowStride;
    for (let column = 0, at = y * FRAME_WIDTH; column < FRAME_WIDTH / 8; column++, at += 8) {
      const bytes = planes[((rowAddress + column) << addressShift) & ADDRESS_MASK];
      const pixels =
        NIBBLES[bytes & 0xff] |
        (NIBBLES[(bytes >> 8) & 0xff] << 1) |
        (NIBBLES[(bytes >> 16) & 0xff] << 2) |
        (NIBBLES[bytes >>> 24] << 3);
      // Written out, since a loop here takes twice as long.
      frame[at] = palette[pixels >>> 28];
      frame[at + 1] = palette[(pixels >> 24) & 15];
      frame[at + 2] = palette[(pixels >> 20) & 15];
      frame[at + 3] = palette[(pixels >> 16) & 15];
      frame[at + 4] = palette[(pixels >> 12) & 15];
      frame[at + 5] = palette[(pixels >> 8) & 15];
      frame[at + 6] = palette[(pixels >> 4) & 15];
      frame[at + 7] = palette[pixels & 15];
    }
    if (sequencer.halfDotClock) doubleDots(frame, y, 1);
  }
}

function scanText(ega: Card, palette: Uint32Array, blinkPhase: number, frame: Frame, isWanted: RowFilter): void {
  const { planes, crtc, sequencer } = ega;
  const { startAddress, rowStride, addressShift, characterHeight, cursorLocation } = crtc;
  const { blinkEnabled } = ega.attributeController;
  const cursorLit = (blinkPhase & 1) === 0;
  const blinkingLit = (blinkPhase & 2) === 0;
  const columns = FRAME_WIDTH / (sequencer.halfDotClock ? 16 : 8);

  for (let row = 0, top = 0; top < FRAME_HEIGHT; row++, top += characterHeight) {
    if (!isWanted(row)) continue;
    const lines = Math.min(characterHeight, FRAME_HEIGHT - top);
    for (let column = 0; column < columns; column++) {
      const address = (startAddress + row * rowStride + column) & ADDRESS_MASK;
      const cell = planes[(address << addressShift) & ADDRESS_MASK];
      const attribute = byteOfPlane(cell, 1);
      const glyph = sequencer.characterMap(attribute) + byteOfPlane(cell, 0) * BYTES_PER_GLYPH;
      const ink = palette[attribute & 15];
      const paper = palette[(attribute >> 4) & (blinkEnabled ? 7 : 15)];
      const hidden = blinkEnabled && attribute >= 0x80 && !blinkingLit;
      const hasCursor = cursorLit && address === cursorLocation;
      for (let line = 0; line < lines; line++) {
        const shape = hidden ? 0 : byteOfPlane(planes[glyph + line], 2);
        const dots = hasCursor && crtc.cursorCovers(line) ? 0xff : shape;
        const at = (top + line) * FRAME_WIDTH + 8 * column;
        drawDots(frame, at, dots, ink, paper);
      }
    }
    if (sequencer.halfDotClock) doubleDots(frame, top, lines);
  }
}

/** The dots are written out without branches, for speed. Each shift spreads one dot's bit into a mask. */
function drawDots(frame: Frame, at: number, dots: number, ink: number, paper: number): void {
  const change = ink ^ paper;
  frame[at] = paper ^ (change & ((dots << 24) >> 31));
  frame[at + 1] = paper ^ (change & ((dots << 25) >> 31));
  frame[at + 2] = paper ^ (change & ((dots << 26) >> 31));
  frame[at + 3] = paper ^ (change & ((dots << 27) >> 31));
  frame[at + 4] = paper ^ (change & ((dots << 28) >> 31));
  frame[at + 5] = paper ^ (change & ((dots << 29) >> 31));
  frame[at + 6] = paper ^ (change & ((dots << 30) >> 31));
  frame[at + 7] = paper ^ (change & ((dots << 31) >> 31));
}

/** Stretches the left half of each of these lines over the whole of it. */
function doubleDots(frame: Frame, top: number, lines: number): void {
  for (let line = top * FRAME_WIDTH; line < (top + lines) * FRAME_WIDTH; line += FRAME_WIDTH) {
    for (let x = FRAME_WIDTH - 1; x > 0; x--) frame[line + x] = frame[line + (x >> 1)];
  }
}
