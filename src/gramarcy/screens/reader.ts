// The documentation reader.
import { type Coroutine, POLL } from '../../../bios/coroutine.ts';
import { characterOf, isKey, KEY } from '../../../bios/services/keys.ts';
import { LINE } from '../basic/errors.ts';
import { STATUS_ROW } from '../basic/screen.ts';
import {
  FIRST_RECORD,
  lastRecordOf,
  MANUAL_NAME,
  type ManualRecord,
  manualRecord,
  RECORD_LENGTH,
} from '../formats/manual.ts';
import type { Game } from '../game.ts';
import { strikeAnyKey } from './prompts.ts';
import { BORDER, type Caption, showCaptions, WHITE, YELLOW } from './style.ts';

const PAGE = 24;
const PAPER = { width: 90, softLimit: 56, limit: 60 } as const;

const TITLE: readonly Caption[] = [
  [5, 11, 'This is the GRAMARCY'],
  [7, 6, 'Machine Readable Documentation'],
];

const OPTIONS: readonly Caption[] = [
  [2, 10, 'Options available are:'],
  [5, 1, 'Carriage Return = Advance display 1 line'],
  [7, 3, 'PgDn = Advance display to next page'],
  [9, 6, 'Ctrl-PgDn = Go to end of text'],
  [11, 3, 'PgUp = Display previous screen page'],
  [13, 4, 'Ctrl-PgUp = Display start of text'],
  [15, 7, 'Alt-P = Print Documentation'],
  [17, 12, 'ESC = End routine.'],
];

const STATUS = ' Active:   CR    PgDn   Ctrl-PgDn    PgUp   Ctrl-PgUp    Alt-P=Print    ESC=End';

type Jump = 'start' | 'end' | 'pageUp' | 'pageDown';

const JUMP_OF_KEY: Readonly<Record<number, Jump>> = {
  [KEY['ctrl+pgdn']]: 'end',
  [KEY.pgup]: 'pageUp',
  [KEY.pgdn]: 'pageDown',
};

export class Reader {
  private readonly file: Uint8Array;
  private readonly lastRecord: number;
  /** The record before the first one on the screen. */
  private top = 1;
  /**
   * Bug "reader's Enter" (recording reader): it goes on from here, whatever the record was read for, and never meets
   * an end.
   */
  private lastRead = 0;
  private stoppedAtHardBreak = false;

  constructor(private readonly game: Game) {
    this.file = game.readDataFile(MANUAL_NAME);
    this.lastRecord = lastRecordOf(this.file);
  }

  *run(): Coroutine {
    const { game } = this;
    const { screen } = game;
    showCaptions(screen.colour(WHITE).border(BORDER.elsewhere).clear(), TITLE);
    yield* strikeAnyKey(game, 13, 8);
    showCaptions(screen.clear(), OPTIONS);
    yield* strikeAnyKey(game, STATUS_ROW, 8);
    screen.setWidth(80).border(BORDER.elsewhere);
    this.draw(JUMP_OF_KEY[game.lastReaderKey ?? 0] ?? 'start', 1);

    for (;;) {
      const key = yield* game.machine.keyboard.read();
      if (isKey(key, KEY.esc)) return;
      if (isKey(key, KEY.enter) || characterOf(key) === 0) game.lastReaderKey = key;
      if (isKey(key, KEY.enter)) this.advanceOneLine();
      else if (key === KEY['alt+p']) yield* this.print();
      else if (characterOf(key) === 0) this.turnPage(key);
    }
  }

  private turnPage(key: number): void {
    const { top } = this;
    const lastTop = this.lastRecord - PAGE;
    switch (key) {
      case KEY.pgdn:
        if (top < lastTop) this.draw('pageDown', top + PAGE);
        break;
      case KEY.pgup:
        if (top > 1) this.draw('pageUp', Math.max(1, top - PAGE));
        break;
      case KEY['ctrl+pgdn']:
        if (top !== lastTop) this.draw('end', lastTop);
        break;
      case KEY['ctrl+pgup']:
        if (top !== 1) this.draw('start', 1);
        break;
      default:
        this.showStatus();
    }
  }

  private read(number: number): ManualRecord {
    const record = manualRecord(this.file, number);
    this.lastRead = number;
    this.stoppedAtHardBreak = record.hardBreak;
    return record;
  }

  private draw(jump: Jump, top: number): void {
    const { screen } = this.game;
    this.top = jump === 'pageUp' || jump === 'end' ? this.alignedToHardBreak(top) : top;
    screen.colour(WHITE).clear();
    for (let line = 1; line <= PAGE; line++) {
      const { text, hardBreak } = this.read(this.top + line);
      const showsBreak = line === 1 || (line === PAGE && (jump === 'start' || jump === 'end'));
      if (hardBreak && !showsBreak) {
        this.stopAtHardBreak(jump, line);
        break;
      }
      if (line === PAGE) this.showBottomLine(text);
      else if (text.length === RECORD_LENGTH) screen.print(text);
      else screen.printLine(text);
    }
    this.showStatus();
  }

  private alignedToHardBreak(top: number): number {
    for (let line = 1; line < PAGE; line++) if (manualRecord(this.file, top + line).hardBreak) return top + line - 1;
    return top;
  }

  private stopAtHardBreak(jump: Jump, line: number): void {
    if (jump === 'pageDown') this.top += line < PAGE ? line - PAGE - 1 : PAGE - 1;
    if (jump === 'pageUp' && line === PAGE) {
      // Bug "empty page" (recording reader): it is cleared to be drawn one line higher, and never is.
      this.game.screen.clear();
      this.top--;
    }
  }

  private advanceOneLine(): void {
    this.top = Math.min(this.top + 1, this.lastRecord);
    const { text, blank } = manualRecord(this.file, ++this.lastRead);
    this.game.screen.colour(WHITE).newLine();
    if (!(blank && this.stoppedAtHardBreak)) this.showBottomLine(text);
  }

  private showBottomLine(text: string): void {
    this.game.screen.print(text.slice(0, RECORD_LENGTH - 1));
    if (text.length === RECORD_LENGTH) this.game.screen.poke(text.charCodeAt(RECORD_LENGTH - 1));
  }

  private showStatus(): void {
    this.game.screen.colour(YELLOW).at(STATUS_ROW, 1).print(STATUS);
  }

  private *print(): Coroutine {
    const { game } = this;
    const printer = game.printer.fromLine(LINE.manualPrintout);
    const usualWidth = printer.width;
    let line = 1;
    const endPage = (): void => {
      if (line > 1) game.survivingTimeout(() => printer.formFeed());
      line = 1;
    };

    printer.width = PAPER.width;
    for (let number = FIRST_RECORD; number <= this.lastRecord; number++) {
      yield POLL;
      if (isKey(game.machine.keyboard.take() ?? 0, KEY.esc)) break;
      const { text, blank, hardBreak, softBreak } = this.read(number);
      if (blank && line === 1) continue;
      if (hardBreak || (softBreak && line > PAPER.softLimit)) endPage();
      // After a timeout the original goes on into the statement for a line that fills its record, and so beeps twice.
      if (!game.survivingTimeout(() => printer.printLine(text)) && text.length < RECORD_LENGTH)
        game.survivingTimeout(() => printer.printLine(text));
      if (++line > PAPER.limit || number === this.lastRecord) endPage();
    }
    printer.width = usualWidth;
  }
}
