import type { Coroutine } from '../../../bios/coroutine.ts';
import { isKey, KEY } from '../../../bios/services/keys.ts';
import { inputInteger } from '../basic/input.ts';
import { STATUS_ROW } from '../basic/screen.ts';
import type { Game } from '../game.ts';
import { PUZZLE_LENGTHS } from '../rules/puzzle.ts';
import { BORDER, WHITE } from './style.ts';

function* freshKey({ machine }: Game): Coroutine<number> {
  machine.keyboard.discardTypeAhead();
  return yield* machine.keyboard.read();
}

export function* strikeAnyKey(game: Game, row: number, column: number): Coroutine {
  game.screen.at(row, column).print('Strike any key to continue');
  yield* freshKey(game);
}

export function* wantsAnotherRound(game: Game): Coroutine<boolean> {
  game.screen.at(STATUS_ROW, 1).print('Press ESC to end or any key to continue');
  return !isKey(yield* freshKey(game), KEY.esc);
}

export function* askForLength(game: Game): Coroutine<number> {
  const { screen } = game;
  screen.setWidth(80).colour(WHITE).border(BORDER.elsewhere).clear();
  for (;;) {
    screen.newLine().newLine().tab(27);
    const length = yield* inputInteger(game, 'What word length do you want', 'newLine');
    if (PUZZLE_LENGTHS.includes(length)) return length;
    const { row } = screen;
    screen.at(row - 1, 56).spaces(10);
    screen.at(row - 3, 1);
  }
}
