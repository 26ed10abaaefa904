// The numbered entries on the worksheet: typing, entering, deleting and printing them.
import type { Coroutine } from '../../../bios/coroutine.ts';
import { FatalError, LINE } from '../basic/errors.ts';
import { inputInteger } from '../basic/input.ts';
import { STATUS_ROW } from '../basic/screen.ts';
import { fold } from '../basic/values.ts';
import type { Game } from '../game.ts';
import { LONGEST_ENTRY, MOST_ENTRIES } from '../rules/slots.ts';

export const COLUMNS = 5;
export const COLUMN_WIDTH = 16;
const FIRST_ROW = 5;
const PAGE = 50;
const PAGE_ROWS = 19;

export class EntrySheet {
  /** This is the number of the entry being typed. */
  number = 1;
  row = FIRST_ROW;
  private column = 5;
  /** What `number` was before the latest deletion. */
  numberBeforeDeletion?: number;

  constructor(private readonly game: Game) {
    game.screen.at(FIRST_ROW, 1).print(' 1');
  }

  showHelp(): void {
    this.game.screen.at(STATUS_ROW, 15).print('Press TAB key to DELETE an entry or ESC to END game');
  }

  type(character: string): void {
    if (this.game.currentText.length >= LONGEST_ENTRY) return;
    this.game.currentText += fold(character);
    this.game.screen.at(this.row, this.column++).print(fold(character));
  }

  backspace(): void {
    if (this.game.currentText === '') return;
    this.game.currentText = this.game.currentText.slice(0, -1);
    // Leftover text was never shown, so erasing it can run off the screen.
    if (this.column === 1) throw new FatalError('Illegal function call', LINE.backspace);
    this.game.screen.at(this.row, --this.column).printLine(' ');
  }

  /** 'full' for the last entry, which is stored but not counted. */
  enter(): 'full' | undefined {
    const { game } = this;
    if (game.currentText === '') return undefined;
    game.slots.set(this.number, game.currentText);
    if (this.number === MOST_ENTRIES) return 'full';
    game.currentText = '';
    if (++this.number % PAGE === 1) this.turnPage();
    this.showEntry((this.number - 1) % PAGE, this.number, '');
    return undefined;
  }

  *delete(): Coroutine {
    this.game.screen.at(STATUS_ROW, 1).spaces(79).at(STATUS_ROW, 32);
    // Bug "scrolled worksheet": a refused answer scrolls the screen, and the typing position does not follow.
    const unwanted = yield* inputInteger(this.game, 'Delete which entry', 'stay');
    this.showHelp();
    if (unwanted < 1 || unwanted >= this.number) return;

    const { screen, slots, currentText } = this.game;
    for (let number = unwanted; number <= this.number; number++) slots.set(number, slots.get(number + 1));
    screen.at(FIRST_ROW, 1).spaces(79 * (this.row - FIRST_ROW + 1));
    this.numberBeforeDeletion = this.number--;
    slots.set(this.number, currentText);
    // Bug "delete on a later page" (recording later-page): places are counted from entry 1, not from the top of this
    // page.
    for (let number = this.firstOnPage; number <= this.number; number++) {
      this.showEntry(number - 1, number, slots.get(number));
    }
  }

  /** Lists whole rows of slots up to the first empty one, so leftovers after the last entry appear too. */
  print(): void {
    const { printer, slots } = this.game;
    printer.fromLine(LINE.entryPrintout);
    const end = Math.ceil((this.number - 1) / COLUMNS) * COLUMNS;
    for (let number = this.firstOnPage; number <= end && slots.get(number) !== ''; number++) {
      printer.tab(1 + COLUMN_WIDTH * ((number - 1) % COLUMNS)).print(number, slots.get(number));
    }
    printer.fromLine(LINE.entryPrintoutEnd).newLine().newLine().newLine();
  }

  private get firstOnPage(): number {
    return this.number - ((this.number - 1) % PAGE);
  }

  /**
   * Bug "empty page printout" (recording later-page): it ignores the printer switch, and comes too late to list the
   * page just filled.
   */
  private turnPage(): void {
    const { screen } = this.game;
    screen.at(FIRST_ROW, 1);
    for (let row = 0; row < PAGE_ROWS; row++) screen.tab(1, 80);
    this.print();
  }

  /** Typing goes on from the end of it. */
  private showEntry(place: number, number: number, text: string): void {
    const { screen } = this.game;
    const row = FIRST_ROW + 2 * Math.floor(place / COLUMNS);
    if (row > STATUS_ROW) throw new FatalError('Illegal function call', LINE.redrawEntries);
    screen.at(row, 1 + COLUMN_WIDTH * (place % COLUMNS)).print(number, number < 10 ? ' ' : '', text);
    ({ row: this.row, column: this.column } = screen);
  }
}
