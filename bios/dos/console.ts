// The DOS console, on top of INT 10h and INT 16h. Left out: redirection, Ctrl+C, ANSI.SYS and the
// function keys that recall the last line.
import { textOf } from '../../roms/bytes.ts';
import type { CallLog } from '../call-log.ts';
import { type Coroutine, WAITING } from '../coroutine.ts';
import type { Keyboard } from '../services/keyboard.ts';
import { characterOf, KEY, scanCodeOf } from '../services/keys.ts';
import type { Video } from '../services/video/video.ts';

const TAB_STOP = 8;
const CODE = { backspace: 0x08, tab: 0x09, lineFeed: 0x0a, enter: 0x0d, esc: 0x1b, space: 0x20, rubOut: 0x7f } as const;

export class DosConsole {
  /** The host's side: all that has been written, and each line as it was entered. */
  transcript = '';
  /** An extended key comes as 0 and then its scan code. */
  private secondHalf: number | undefined;

  constructor(
    private readonly calls: CallLog,
    private readonly video: Video,
    private readonly keyboard: Keyboard,
  ) {}

  /** INT 21h AH=40h to standard output. A line ends with CR LF. */
  write(text: string): void {
    this.calls.note('21h/40h write to console');
    this.transcript += text;
    this.show(text);
  }

  /** INT 21h AH=06h with DL=FFh: a character, if there is one. */
  poll(): number | undefined {
    const half = this.secondHalf;
    this.secondHalf = undefined;
    if (half !== undefined) return half;
    const key = this.keyboard.take();
    if (key === undefined) return undefined;
    if (characterOf(key) === 0) this.secondHalf = scanCodeOf(key);
    return characterOf(key);
  }

  /** INT 21h AH=07h: waits for a character, without echo. */
  *read(): Coroutine<number> {
    for (;;) {
      const character = this.poll();
      if (character !== undefined) return character;
      yield WAITING;
    }
  }

  /** INT 21h AH=0Ah, then a new line. Backspace and Left rub out, Esc starts again, and a full buffer beeps. */
  *readLine(buffer: Uint8Array): Coroutine<string> {
    this.calls.note('21h/0Ah read line');
    /** The cells that each character took. */
    const widths: number[] = [];
    for (let code = yield* this.read(); code !== CODE.enter; code = yield* this.read()) {
      if (code === 0) {
        if ((yield* this.read()) === scanCodeOf(KEY.left)) this.rubOut(widths.pop());
      } else if (code === CODE.backspace || code === CODE.rubOut) {
        this.rubOut(widths.pop());
      } else if (code === CODE.esc) {
        this.show('\\\r\n');
        widths.length = 0;
      } else if (code === CODE.lineFeed) {
        this.show('\r\n');
      } else if (widths.length === buffer.length) {
        this.show('\x07');
      } else {
        buffer[widths.length] = code;
        widths.push(this.echo(code));
      }
    }
    const line = textOf(buffer.subarray(0, widths.length));
    this.transcript += line;
    this.write('\r\n');
    return line;
  }

  private show(text: string): void {
    for (const character of text) {
      if (character === '\t') this.show(this.spacesToTabStop());
      else this.video.teletype(character.charCodeAt(0));
    }
  }

  private spacesToTabStop(): string {
    return ' '.repeat(TAB_STOP - (this.video.cursorPosition().column % TAB_STOP));
  }

  /** Shows a control code as ^A and the like. Gives the number of cells used. */
  private echo(code: number): number {
    const visible = code < CODE.space ? `^${String.fromCharCode(code + 0x40)}` : String.fromCharCode(code);
    const text = code === CODE.tab ? this.spacesToTabStop() : visible;
    this.show(text);
    return text.length;
  }

  private rubOut(cells = 0): void {
    const { video } = this;
    const { row, column } = video.cursorPosition();
    const start = Math.max(0, row * video.columns + column - cells);
    video.setCursorPosition(Math.floor(start / video.columns), start % video.columns);
    video.writeCell(CODE.space, undefined, cells);
  }
}
