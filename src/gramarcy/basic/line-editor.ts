import type { Coroutine } from '../../../bios/coroutine.ts';
import type { Machine } from '../../../bios/machine.ts';
import { characterOf, isKey, KEY } from '../../../bios/services/keys.ts';
import { Abort } from './errors.ts';
import { type BasicScreen, TAB_STOP } from './screen.ts';
import { ERROR_TONE } from './sounds.ts';

const LONGEST_LINE = 255;
const CTRL_END = 0x7500;

/** The editor works on control codes. Any other code is typed, unless it is refused. */
const CODE = {
  break: 0x03,
  eraseToEnd: 0x05,
  backspace: 0x08,
  tab: 0x09,
  end: 0x0e,
  insert: 0x12,
  esc: 0x1b,
  right: 0x1c,
  left: 0x1d,
  delete: 0x7f,
} as const;
const REFUSED_CODES = [0x00, 0x02, 0x06, 0x0a, 0x0b, 0x0c, 0x1e, 0x1f];
const CODES_OF_KEYS: Readonly<Record<number, number>> = {
  [KEY.delete]: CODE.delete,
  [CTRL_END]: CODE.eraseToEnd,
  [KEY.left]: CODE.left,
  [KEY.right]: CODE.right,
  [KEY.end]: CODE.end,
  [KEY.insert]: CODE.insert,
  [KEY['ctrl+pgdn']]: 0x01,
};

/** A bell takes no room on the screen. The editor still moves the cursor a cell as it passes one, and so loses its place. */
function widthOf(text: string): number {
  return text.replaceAll('\x07', '').length;
}

/** The editor behind BASIC's INPUT. */
export class LineEditor {
  private text = '';
  private position = 0;
  private inserting = false;
  /** The End key goes to where the line was last seen to end. Only bells make that differ from the rest's length. */
  private cellsToEnd = 0;
  private readonly start: Pick<BasicScreen, 'row' | 'column' | 'linesScrolled'>;

  constructor(
    private readonly machine: Machine,
    private readonly screen: BasicScreen,
  ) {
    this.start = { row: screen.row, column: screen.column, linesScrolled: screen.linesScrolled };
  }

  /** Edits until Enter, which leaves the cursor where it is. */
  *read(): Coroutine<string> {
    for (;;) {
      this.screen.cursor(this.inserting ? 'halfBlock' : 'underline');
      const key = yield* this.machine.keyboard.read();
      this.screen.cursor('hidden');
      if (isKey(key, KEY.enter)) return this.text;
      this.edit(CODES_OF_KEYS[key] ?? characterOf(key));
    }
  }

  private edit(code: number): void {
    if (code === CODE.break) throw new Abort('*Break*');
    if (code === CODE.backspace) this.backspace();
    else if (code === CODE.tab) this.tab();
    else if (code === CODE.esc) this.startAgain();
    else if (code === CODE.delete) this.remove(1);
    else if (code === CODE.eraseToEnd) this.eraseToEnd();
    else if (code === CODE.left) this.moveTo(Math.max(0, this.position - 1));
    else if (code === CODE.right) this.moveTo(Math.min(this.text.length, this.position + 1));
    else if (code === CODE.end) this.moveTo(this.text.length, this.cellsToEnd);
    else if (code === CODE.insert) this.inserting = !this.inserting;
    else if (REFUSED_CODES.includes(code)) this.refuse();
    else this.type(String.fromCharCode(code));
  }

  private refuse(): void {
    this.machine.speaker.play(ERROR_TONE);
  }

  private get rest(): string {
    return this.text.slice(this.position);
  }

  private type(characters: string): void {
    for (const character of characters) {
      if (this.position === LONGEST_LINE) {
        this.refuse();
        return;
      }
      // Inserting into a full line pushes its last character out, and leaves the cursor at the end.
      const wasFull = this.text.length === LONGEST_LINE;
      const after = this.inserting ? this.rest.slice(0, LONGEST_LINE - this.position - 1) : this.rest.slice(1);
      this.text = this.text.slice(0, this.position++) + character + after;
      if (this.inserting && wasFull) {
        this.screen.type(character + after);
        this.position = LONGEST_LINE;
        this.cellsToEnd = 0;
        this.refuse();
        return;
      }
      if (this.inserting && after) {
        this.writeAhead(character + after);
        this.cellsToEnd = widthOf(character + after);
      }
      this.screen.type(character);
      this.cellsToEnd = this.rest === '' ? 0 : this.cellsToEnd - widthOf(character);
    }
  }

  /** BASIC refuses a tab whose blanks would just fill the line, wherever the cursor is, and tries one that is too long. */
  private tab(): void {
    const blanks = TAB_STOP - (this.screen.column % TAB_STOP);
    if (this.text.length + blanks === LONGEST_LINE) this.refuse();
    else this.type(' '.repeat(blanks));
  }

  private backspace(): void {
    if (this.position === 0) return;
    this.position--;
    this.moveCursor(-1);
    this.remove(1);
  }

  private remove(count: number): void {
    const removed = Math.min(count, this.rest.length);
    this.text = this.text.slice(0, this.position) + this.rest.slice(removed);
    if (removed > 0) this.writeAhead(this.rest + ' '.repeat(removed));
    this.cellsToEnd = this.rest === '' ? 0 : this.cellsToEnd - removed;
  }

  private eraseToEnd(): void {
    this.remove(this.rest.length);
    this.inserting = false;
  }

  /** The start is taken to have scrolled with the screen, though the status row never does. */
  private startAgain(): void {
    const { screen, start } = this;
    const row = Math.max(1, start.row - (screen.linesScrolled - start.linesScrolled));
    screen.at(row, start.column).spaces(this.text.length).at(row, start.column);
    this.text = '';
    this.position = 0;
    this.cellsToEnd = 0;
    this.inserting = false;
  }

  private moveTo(position: number, cells = position - this.position): void {
    this.moveCursor(cells);
    this.position = position;
    this.inserting = false;
  }

  private moveCursor(cells: number): void {
    if (cells < 0) this.screen.moveLeft(-cells);
    else this.screen.moveRight(cells);
    this.cellsToEnd -= cells;
  }

  private writeAhead(text: string): void {
    this.screen.type(text).moveLeft(widthOf(text));
  }
}
