import type { Coroutine } from '../../../bios/coroutine.ts';
import { characterOf, isKey, KEY } from '../../../bios/services/keys.ts';
import { cp437 } from '../../../roms/code-page-437.ts';
import { LINE } from '../basic/errors.ts';
import { STATUS_ROW } from '../basic/screen.ts';
import type { Game } from '../game.ts';
import { BORDER } from './style.ts';

const COLOUR = { title: 0x75, copyright: 0x72, choices: 0x70, end: 0x71, afterwards: 0x79 } as const;

export function* menu(game: Game): Coroutine<'play' | 'read' | 'exit'> {
  const { machine, screen } = game;
  game.random.seed(machine.clock.time());
  screen.setWidth(40).colour(COLOUR.title).border(BORDER.menu).clear();
  if (game.printerOn) {
    // It is written beforehand, and the title covers it unless the test is fatal.
    screen.at(2, 14).print('Printer is off');
    // Bug "no printer, no menu": the test comes before the user can switch the printer off.
    testPrinter(game, LINE.printerTest);
  }
  draw(game);
  for (;;) {
    const key = yield* machine.keyboard.read();
    const choice = String.fromCharCode(characterOf(key));
    if (isKey(key, KEY.esc)) return 'exit';
    if (choice === '1') return 'play';
    if (choice === '2') return 'read';
    if (choice === '3') {
      game.printerOn = !game.printerOn;
      if (game.printerOn) testPrinter(game, LINE.printerToggle);
      draw(game);
    }
  }
}

function testPrinter(game: Game, line: number): void {
  game.survivingTimeout(() => game.printer.fromLine(line).newLine());
}

/**
 * Bug "blue title" (recording later-page): the title takes whatever colour is current, which on a redraw is the one
 * left last time.
 */
function draw({ screen, printerOn }: Game): void {
  screen.at(2, 11).print(cp437('Welcome to Gramarcy°')).tab(13, 12).printLine(cp437('≈ the Word Game ≈'));
  screen.colour(COLOUR.copyright).at(8, 4).printLine('Copyright 1987, Robert L. Nicolai');
  screen.colour(COLOUR.choices).at(12, 7).print('Enter one of the following:').tab(14);
  for (const choice of [
    '1 - Play Gramarcy',
    '2 - Read Documentation',
    `3 - Turn Printer ${printerOn ? 'Off' : 'On '}`,
  ]) {
    screen.tab(13, 12).print(choice);
  }
  screen.colour(COLOUR.end).tab(13, 12, 10).printLine('ESC - End Program');
  screen.colour(COLOUR.title).at(STATUS_ROW, 5).print(cp437('° - Reg. U.S. Pat. and Tm. Off.'));
  screen.colour(COLOUR.afterwards);
}
