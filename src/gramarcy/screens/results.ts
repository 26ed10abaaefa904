import type { Coroutine } from '../../../bios/coroutine.ts';
import { secondsOf, type TimeOfDay, timeOfDay } from '../../../bios/services/clock.ts';
import type { Device } from '../basic/device.ts';
import { FatalError, LINE } from '../basic/errors.ts';
import type { LinePrinter } from '../basic/line-printer.ts';
import { STATUS_ROW } from '../basic/screen.ts';
import type { Game } from '../game.ts';
import { COLUMN_WIDTH, COLUMNS } from './entry-sheet.ts';
import { BORDER, half, rule, twoDigits, WHITE, YELLOW } from './style.ts';
import type { Round } from './worksheet.ts';

const LOWEST_TYPING_ROW = 22;

export function* showResults(game: Game, round: Round): Coroutine {
  const { screen } = game;
  if (round.typingRow > LOWEST_TYPING_ROW) screen.newLine().newLine();
  screen.colour(YELLOW).at(Math.min(round.typingRow, LOWEST_TYPING_ROW) + 1, 1);
  screen.print(rule(80)).colour(WHITE);
  listSolutions(screen, round);
  game.slots.sortFirst(round.entryCount);
  if (game.printerOn) {
    listSolutions(game.printer, round);
    printAndEmptyEntries(game, round);
  }
  screen.at(STATUS_ROW, 1).spaces(79).at(STATUS_ROW, 28).print('Press any key for SUMMARY');
  yield* game.machine.keyboard.read();
}

function listSolutions(device: Device, { word, solutions }: Round): void {
  device.printLine(`The following words may be found in ${word}:`).newLine();
  const rows = Math.trunc((solutions.length - 1) / COLUMNS) + 1;
  listDownColumns(device, rows, (number) => solutions[number - 1] ?? '');
  device.newLine().newLine();
}

function printAndEmptyEntries({ printer, slots }: Game, { word, entryCount }: Round): void {
  printer.printLine(`While you found the following words in ${word}:`).newLine();
  listDownColumns(printer, Math.floor(entryCount / COLUMNS) + 1, (number) => {
    const entry = slots.get(number);
    slots.set(number, '');
    return entry;
  });
}

function listDownColumns(device: Device, rows: number, item: (number: number) => string): void {
  for (let row = 1; row <= rows; row++) {
    for (let column = 0; column < COLUMNS; column++) {
      device.tab(1 + COLUMN_WIDTH * column).print(item(rows * column + row));
    }
  }
}

export function showSummary({ machine, screen, printer, printerOn }: Game, round: Round, score: number): void {
  screen.setWidth(40).border(BORDER.elsewhere);
  screen.at(3, 12 - half(round.word)).printLine('Point SUMMARY for ', round.word);
  screen.at(8, 4).print('On this word you scored', score, 'points.').tab(7, 6);
  screen.printLine('Your time bonus was', round.bonusAnnounced, 'points.').at(18, 9);
  if (printerOn) printSummary(printer, round, score);
  // Bug "lost day" (recording lost-day-and-scores): only the time is put back, so a round that spans midnight leaves
  // the date behind.
  const now = timeOfDay(secondsOf(round.startedAt) + secondsOf(machine.clock.time()));
  machine.clock.setTime(now);
  screen.printLine('The time is now ', onTwelveHourClock(now));
}

function printSummary(printer: LinePrinter, { minutes, ignoresErrors }: Round, score: number): void {
  try {
    printer.fromLine(LINE.summaryPrintout).tab(3, 1);
    printer.print('On this word you scored', score, 'points in', minutes, 'minutes.');
    for (let line = 0; line < 5; line++) printer.newLine();
  } catch (error) {
    if (!(ignoresErrors && error instanceof FatalError)) throw error;
  }
}

function onTwelveHourClock({ hour, minute }: TimeOfDay): string {
  return `${hour % 12 || 12}:${twoDigits(minute)} ${hour < 12 ? 'am' : 'pm'}.`;
}
