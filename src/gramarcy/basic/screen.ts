import type { Speaker } from '../../../bios/board/speaker.ts';
import { CURSOR_HIDDEN } from '../../../bios/services/video/registers.ts';
import type { Video } from '../../../bios/services/video/video.ts';
import { Device } from './device.ts';
import { BEEP } from './sounds.ts';

/** BASIC keeps this row for itself, so it never scrolls. */
export const STATUS_ROW = 25;
const LAST_SCROLLING_ROW = 24;

export const TAB_STOP = 8;

const CURSOR_LINES = { hidden: [CURSOR_HIDDEN, 7], underline: [6, 7], halfBlock: [4, 7] } as const;

/** BASIC's text screen, on INT 10h. Rows and columns count from 1. */
export class BasicScreen extends Device {
  row = 1;
  column = 1;
  /** How many lines have scrolled off the top. */
  linesScrolled = 0;
  private attribute = 0x07;

  /** The codes that act instead of being shown. */
  private readonly controls: Readonly<Record<string, () => void>> = {
    '\x07': () => this.speaker.play(BEEP),
    '\t': () => this.spaces(TAB_STOP - ((this.column - 1) % TAB_STOP)),
    '\n': () => this.newLine(),
    '\f': () => this.clear(),
    '\r': () => this.newLine(),
    '\x1c': () => this.moveRight(1),
    '\x1d': () => this.moveLeft(1),
  };

  constructor(
    private readonly video: Video,
    private readonly speaker: Speaker,
  ) {
    super();
  }

  get width(): number {
    return this.video.columns;
  }

  setWidth(width: 40 | 80): this {
    if (width === this.width) return this;
    this.video.setMode(width === 40 ? 0x01 : 0x03);
    return this.cursor('hidden').clearStatusRow();
  }

  colour(attribute: number): this {
    this.attribute = attribute;
    return this;
  }

  border(colour: number): this {
    this.video.requestBorder(colour);
    return this;
  }

  cursor(shape: keyof typeof CURSOR_LINES): this {
    const [start, end] = CURSOR_LINES[shape];
    this.video.setCursorShape(start, end);
    return this;
  }

  at(row: number, column: number): this {
    this.row = row;
    this.column = column;
    this.video.setCursorPosition(row - 1, column - 1);
    return this;
  }

  clear(): this {
    return this.scroll(0).clearStatusRow();
  }

  newLine(): this {
    if (this.row < LAST_SCROLLING_ROW) return this.at(this.row + 1, 1);
    this.linesScrolled++;
    return this.scroll(1).at(LAST_SCROLLING_ROW, 1);
  }

  moveLeft(count: number): this {
    const cell = Math.max(0, (this.row - 1) * this.width + this.column - 1 - count);
    return this.at(Math.floor(cell / this.width) + 1, (cell % this.width) + 1);
  }

  moveRight(count: number): this {
    for (let moved = 0; moved < count; moved++) {
      if (this.column < this.width) this.at(this.row, this.column + 1);
      else this.newLine();
    }
    return this;
  }

  /** Fills the cell under the cursor without moving on, so that the last column does not scroll the screen. */
  poke(code: number): void {
    this.video.writeCell(code, this.attribute);
  }

  protected put(code: number): void {
    const control = this.controls[String.fromCharCode(code)];
    if (control) control();
    else this.show(code);
  }

  private show(code: number): void {
    this.poke(code);
    this.moveRight(1);
  }

  private scroll(lines: number): this {
    this.video.scrollUp(
      { top: 0, left: 0, bottom: LAST_SCROLLING_ROW - 1, right: this.width - 1 },
      lines,
      this.attribute,
    );
    return this;
  }

  /** BASIC fills the row with character 00, not with blanks. */
  private clearStatusRow(): this {
    this.at(STATUS_ROW, 1);
    this.video.writeCell(0, this.attribute, this.width);
    return this.at(1, 1);
  }
}
