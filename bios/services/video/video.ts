// INT 10h for modes 00h to 03h and 10h. A service acts on the active page unless it is given another.
// Left out: other modes, the light pen, and fonts of other heights.
import { PLANE_SIZE } from '../../../ega/planes.ts';
import { ATTRIBUTE, CRTC, PORT } from '../../../ega/registers.ts';
import { GLYPH_HEIGHT } from '../../../roms/character-rom.ts';
import { InputError } from '../../../roms/input-error.ts';
import type { Bus } from '../../board/bus.ts';
import type { Speaker } from '../../board/speaker.ts';
import type { CallLog } from '../../call-log.ts';
import { DATA_AREA } from '../data-area.ts';
import { type Cells, GraphicsCells, paintByte, readPlane, TextCells } from './cells.ts';
import { BYTES_PER_LINE, GRAPHICS_MEMORY, MODES, type ModeNumber, modeName, ROWS, TEXT_MEMORY } from './modes.ts';
import {
  type CursorEmulation,
  copyGlyphsToPlane2,
  setAttributeRegister,
  setCrtcWord,
  setCursorLines,
  setModeRegisters,
} from './registers.ts';

/** Rows and columns count from 0. */
export interface CursorPosition {
  readonly row: number;
  readonly column: number;
}

/** A window includes all four of its edges. */
export interface Window {
  readonly top: number;
  readonly left: number;
  readonly bottom: number;
  readonly right: number;
}

const CONTROL = { bell: 0x07, backspace: 0x08, lineFeed: 0x0a, carriageReturn: 0x0d } as const;
/** IBM's ROM times its bell by a loop, which takes this long on our 8088. */
const BELL = { hertz: 896, seconds: 0.59 };
const TEXT_MEMORY_SIZE = 0x8000;
const GREY_BLANK = 0x0720;
const PAGES = 8;
/** A program sets this bit of the EGA information to have a cursor's shape go to the card unchanged. */
const NO_CURSOR_EMULATION = 0x01;
/** The border's bits in the CGA's colour register. */
const CGA_BORDER = 0x1f;
/** The bit that enables blinking, in each card's mode register. */
const BLINK = { ofEga: 0x08, ofCga: 0x20 } as const;
const MODE_NAMES = Object.keys(MODES).map(Number).map(modeName).join(', ');

function withBit(byte: number, bit: number, on: boolean): number {
  return on ? byte | bit : byte & ~bit;
}

export class Video {
  /** The mouse driver hooks this interrupt to learn of mode changes. */
  onModeSet?: () => void;

  constructor(
    private readonly bus: Bus,
    private readonly calls: CallLog,
    private readonly speaker: Speaker,
    readonly font: Uint8Array,
  ) {}

  /** INT 10h AH=00h. It clears the screen unless it is told to keep it. */
  setMode(number: ModeNumber, keepsScreen = false): void {
    this.calls.note('10h/00h set mode');
    const { bus } = this;
    const mode = MODES[number];
    if (!mode) throw new InputError(`the machine has no video mode ${modeName(number)}, only ${MODE_NAMES}`);
    setModeRegisters(bus, mode);
    bus.write(DATA_AREA.videoMode, number);
    bus.writeWord(DATA_AREA.columns, mode.columns);
    bus.writeWord(DATA_AREA.pageSize, mode.pageSize);
    bus.writeWord(DATA_AREA.crtcPort, PORT.crtc);
    bus.write(DATA_AREA.lastRow, ROWS - 1);
    bus.writeWord(DATA_AREA.characterHeight, GLYPH_HEIGHT);
    bus.fill(DATA_AREA.cursorPositions, 0, 2 * PAGES);
    if (!this.isGraphics) copyGlyphsToPlane2(bus, mode, 0, this.font);
    if (!keepsScreen) this.clearMemory();
    this.resetCursorShape();
    this.calls.internally(() => this.selectPage(0));
    this.onModeSet?.();
  }

  /** INT 10h AH=01h. Lines count in an 8-line cell; a start of 20h hides the cursor. */
  setCursorShape(start: number, end: number): void {
    this.calls.note('10h/01h set cursor shape');
    this.bus.write(DATA_AREA.cursorStart, start);
    this.bus.write(DATA_AREA.cursorEnd, end);
    setCursorLines(this.bus, start, end, this.cursorEmulation);
  }

  /** INT 10h AH=02h. */
  setCursorPosition(row: number, column: number, page = this.activePage): void {
    this.calls.note('10h/02h set cursor position');
    this.moveCursor(row, column, page);
  }

  /** INT 10h AH=03h. */
  cursorPosition(page = this.activePage): CursorPosition {
    this.calls.note('10h/03h get cursor position');
    return this.cursorOn(page);
  }

  /** INT 10h AH=05h. */
  selectPage(page: number): void {
    this.calls.note('10h/05h select page');
    this.bus.write(DATA_AREA.activePage, page);
    this.bus.writeWord(DATA_AREA.pageStart, this.startOf(page));
    setCrtcWord(this.bus, CRTC.startAddressHigh, this.isGraphics ? this.pageStart : this.pageStart / 2);
    const { row, column } = this.cursorOn(page);
    this.moveCursor(row, column, page);
  }

  /** INT 10h AH=06h. 0 lines blanks the whole window. */
  scrollUp(window: Window, lines: number, attribute: number): void {
    this.calls.note('10h/06h scroll up');
    this.scroll(window, window.top, 1, lines, attribute);
  }

  /** INT 10h AH=07h. */
  scrollDown(window: Window, lines: number, attribute: number): void {
    this.calls.note('10h/07h scroll down');
    this.scroll(window, window.bottom, -1, lines, attribute);
  }

  /** INT 10h AH=08h: the attribute, then the character. */
  readCell(page = this.activePage): number {
    this.calls.note('10h/08h read character');
    const { row, column } = this.cursorOn(page);
    return this.cellsOf(page).get(row, column);
  }

  /** INT 10h AH=09h, or AH=0Ah with no attribute. The cursor does not move. */
  writeCell(character: number, attribute?: number, count = 1, page = this.activePage): void {
    this.calls.note(attribute === undefined ? '10h/0Ah write character' : '10h/09h write character and attribute');
    const { row, column } = this.cursorOn(page);
    const cells = this.cellsOf(page);
    for (let index = 0; index < count; index++) cells.put(row, column + index, character, attribute);
  }

  /**
   * INT 10h AH=0Bh with BH=0, in a text mode. The colour is noted and not shown: a 350-line picture leaves the enhanced
   * display no time for a border, so IBM's BIOS keeps it black.
   */
  requestBorder(colour: number): void {
    this.calls.note('10h/0Bh set border');
    const { bus } = this;
    bus.write(DATA_AREA.cgaColours, (bus.read(DATA_AREA.cgaColours) & ~CGA_BORDER) | (colour & CGA_BORDER));
  }

  /** INT 10h AH=0Ch. */
  writePixel(x: number, y: number, colour: number, page = this.activePage): void {
    this.calls.note('10h/0Ch write pixel');
    paintByte(this.bus, this.pixelAddress(x, y, page), 0x80 >> (x & 7), colour);
  }

  /** INT 10h AH=0Dh. */
  readPixel(x: number, y: number, page = this.activePage): number {
    this.calls.note('10h/0Dh read pixel');
    const address = this.pixelAddress(x, y, page);
    const bit = (plane: number): number => (readPlane(this.bus, address, plane) >> (7 - (x & 7))) & 1;
    return bit(0) | (bit(1) << 1) | (bit(2) << 2) | (bit(3) << 3);
  }

  /** INT 10h AH=0Eh. The colour counts only in mode 10h. */
  teletype(character: number, colour = 7): void {
    this.calls.note('10h/0Eh teletype');
    const page = this.activePage;
    let { row, column } = this.cursorOn(page);
    if (character === CONTROL.bell) this.speaker.play([BELL]);
    else if (character === CONTROL.backspace) column = Math.max(0, column - 1);
    else if (character === CONTROL.carriageReturn) column = 0;
    else if (character === CONTROL.lineFeed) row++;
    else this.cellsOf(page).put(row, column++, character, this.isGraphics ? colour : undefined);

    if (column === this.columns) [row, column] = [row + 1, 0];
    this.moveCursor(row === ROWS ? ROWS - 1 : row, column, page);
    if (row !== ROWS) return;
    // The new row takes the attribute under the cursor, which after a wrap is already in column 0.
    const screen = { top: 0, left: 0, bottom: ROWS - 1, right: this.columns - 1 };
    this.calls.internally(() => this.scrollUp(screen, 1, this.isGraphics ? 0 : this.readCell() >> 8));
  }

  /** INT 10h AH=0Fh. Like `columns`, it only reads the data area and is not logged, so hosts may use it too. */
  get mode(): ModeNumber {
    return this.bus.read(DATA_AREA.videoMode) as ModeNumber;
  }

  /** INT 10h AH=0Fh. */
  get columns(): number {
    return this.bus.readWord(DATA_AREA.columns);
  }

  /** INT 10h AH=0Fh. */
  get activePage(): number {
    return this.bus.read(DATA_AREA.activePage);
  }

  get isGraphics(): boolean {
    return this.mode === 0x10;
  }

  /** INT 10h AX=1000h. */
  setPaletteRegister(index: number, colour: number): void {
    this.calls.note('10h/1000h set palette register');
    setAttributeRegister(this.bus, index, colour);
  }

  /** INT 10h AX=1001h. */
  setOverscan(colour: number): void {
    this.calls.note('10h/1001h set overscan');
    setAttributeRegister(this.bus, ATTRIBUTE.overscan, colour);
  }

  /** INT 10h AX=1003h: whether attribute bit 7 blinks or brightens the background. */
  setBlinking(on: boolean): void {
    this.calls.note('10h/1003h set blinking');
    const { bus } = this;
    const [modeControl] = MODES[this.mode].attributeController;
    setAttributeRegister(bus, ATTRIBUTE.modeControl, withBit(modeControl, BLINK.ofEga, on));
    bus.write(DATA_AREA.cgaMode, withBit(bus.read(DATA_AREA.cgaMode), BLINK.ofCga, on));
  }

  /**
   * INT 10h AX=1100h, in a text mode: 8x14 glyphs, until the next mode set. As in IBM's BIOS, the card is then
   * programmed for its mode afresh, so the palette, the cursor's shape and place, and the start address are reset.
   */
  loadGlyphs(firstCode: number, glyphs: Uint8Array): void {
    this.calls.note('10h/1100h load glyphs');
    copyGlyphsToPlane2(this.bus, MODES[this.mode], firstCode, glyphs);
    setModeRegisters(this.bus, MODES[this.mode]);
    this.resetCursorShape();
  }

  private get cursorEmulation(): CursorEmulation {
    if (this.bus.read(DATA_AREA.egaInfo) & NO_CURSOR_EMULATION) return 'off';
    return this.isGraphics ? 'same lines' : 'stretched';
  }

  private resetCursorShape(): void {
    const [start, end] = this.isGraphics ? [0, 0] : [6, 7];
    this.calls.internally(() => this.setCursorShape(start, end));
  }

  private clearMemory(): void {
    const { bus } = this;
    if (this.isGraphics) bus.fill(GRAPHICS_MEMORY, 0, PLANE_SIZE);
    else for (let offset = 0; offset < TEXT_MEMORY_SIZE; offset += 2) bus.writeWord(TEXT_MEMORY + offset, GREY_BLANK);
  }

  private moveCursor(row: number, column: number, page: number): void {
    this.bus.writeWord(DATA_AREA.cursorPositions + 2 * page, (row << 8) | column);
    if (page !== this.activePage) return;
    // IBM's BIOS halves the offset as a signed number, which shows only on the second page of mode 10h.
    const offset = this.pageStart + 2 * (row * this.columns + column);
    setCrtcWord(this.bus, CRTC.cursorLocationHigh, (offset << 16) >> 17);
  }

  private scroll(window: Window, firstRow: number, step: 1 | -1, lines: number, attribute: number): void {
    const cells = this.cellsOf(this.activePage);
    const height = window.bottom - window.top + 1;
    const width = window.right - window.left + 1;
    const kept = lines === 0 ? 0 : height - lines;
    for (let index = 0, row = firstRow; index < height; index++, row += step) {
      if (index < kept) cells.copy(row, row + step * lines, window.left, width);
      else cells.blank(row, window.left, width, attribute);
    }
  }

  private pixelAddress(x: number, y: number, page: number): number {
    return GRAPHICS_MEMORY + this.startOf(page) + y * BYTES_PER_LINE + (x >> 3);
  }

  private get pageStart(): number {
    return this.bus.readWord(DATA_AREA.pageStart);
  }

  private startOf(page: number): number {
    return page * this.bus.readWord(DATA_AREA.pageSize);
  }

  private cursorOn(page: number): CursorPosition {
    const slot = DATA_AREA.cursorPositions + 2 * page;
    return { row: this.bus.read(slot + 1), column: this.bus.read(slot) };
  }

  private cellsOf(page: number): Cells {
    if (this.isGraphics) return new GraphicsCells(this.bus, this.startOf(page), this.font);
    return new TextCells(this.bus, this.startOf(page), this.columns);
  }
}
