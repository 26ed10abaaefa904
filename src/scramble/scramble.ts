// Scramble 1.0 (Diana Gruber, 1990): from the loading screen to the exit screen.
import { type Coroutine, delay } from '../../bios/coroutine.ts';
import type { Machine, Program } from '../../bios/machine.ts';
import { GameUi } from './flow/game-ui.ts';
import { playIntro } from './flow/intro.ts';
import { wantsToPlayAgain } from './flow/message-boxes.ts';
import { askForSeats } from './flow/set-up.ts';
import { playTurns } from './flow/turns.ts';
import { ATLAS_NAME, FONT_NAME, handOf } from './formats/artwork.ts';
import { GameView } from './game-view.ts';
import { Painter } from './screen/painter.ts';
import { drawNeutralRack } from './screen/rack-view.ts';
import { drawMenu, eraseScoreboard } from './screen/status-view.ts';
import { LOADING, START_UP_ERRORS, showExitScreen } from './screen/text-screens.ts';
import { createGame, LOADED_BYTES, loadDictionary, PROGRAM_BYTES } from './start-up.ts';

/** The original set no pace for these. */
const TIME_BEFORE_DOTS = delay(3);
const TIME_BEFORE_SQUARES = delay(0.1);

const games = new WeakMap<Machine, GameView>();

/** Gives the tools a live view of the game on this machine. It is there from the end of the intro. */
export function gameOn(machine: Machine): GameView | undefined {
  return games.get(machine);
}

export const scramblePort: Program = {
  memory: { minimum: LOADED_BYTES, maximum: PROGRAM_BYTES },

  *run(machine, block): Coroutine {
    const { files } = machine;
    machine.console.write(LOADING);
    yield TIME_BEFORE_DOTS;
    const lexicon = yield* loadDictionary(machine);
    if (typeof lexicon === 'string') return machine.console.write(START_UP_ERRORS[lexicon]);

    const game = createGame(machine, block, lexicon, machine.clock.ticks());
    const painter = new Painter(machine, {
      picture: files.read(ATLAS_NAME) ?? new Uint8Array(),
      font: files.read(FONT_NAME) ?? new Uint8Array(),
      hand: handOf((name) => files.read(name)),
    });
    yield* playIntro(painter);
    const ui = new GameUi(game, painter);
    games.set(machine, new GameView(ui));
    yield* playGames(ui);
    showExitScreen(machine);
  },
};

function* playGames(ui: GameUi): Coroutine {
  const { painter, machine } = ui;
  yield* drawEmptyBoard(ui);
  yield delay(2);
  machine.mouse.reset();
  machine.mouse.show();
  for (;;) {
    const seats = yield* askForSeats(painter);
    if (!seats) return;
    ui.startGame(seats);
    yield* playTurns(ui);
    if (!(yield* wantsToPlayAgain(painter))) return;
    yield* drawEmptyBoard(ui);
    eraseScoreboard(painter);
  }
}

/** Bug "old turn box": the last game's stays on the screen through the set-up of the next. */
function* drawEmptyBoard({ painter, board }: GameUi): Coroutine {
  painter.hidingPointer(() => drawNeutralRack(painter));
  board.removeHand();
  yield TIME_BEFORE_SQUARES;
  yield* board.build();
  drawMenu(painter);
}
