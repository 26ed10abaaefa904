import type { Note } from '../../../bios/board/speaker.ts';
import { type Coroutine, delay } from '../../../bios/coroutine.ts';
import { CAPS_LOCK } from '../../../bios/services/keyboard.ts';
import { KEY } from '../../../bios/services/keys.ts';
import { ACROSS, crossing } from '../rules/board.ts';
import { exchangeOrPass, layMove, type Move, MoveSearch, SEARCH_ORDER } from '../rules/computer.ts';
import { EMPTY } from '../rules/tiles.ts';
import { workOfSearch } from '../rules/work.ts';
import { placeOf } from '../screen/board-view.ts';
import type { GameUi } from './game-ui.ts';
import { keyOf, pollKey } from './input.ts';
import { confirmQuit } from './message-boxes.ts';
import { completePlay } from './submit.ts';

const TIME_PER_TILE = delay(3);
const CHIME: readonly Note[] = [740, 784, 740, 784, 740, 784].map((hertz) => ({ hertz, seconds: 4 / 72.8 }));

export type ComputerOutcome = 'play' | 'exchange' | 'pass' | 'abandoned';

export function* computerTurn(ui: GameUi): Coroutine<ComputerOutcome> {
  const { game, machine } = ui;
  const search = new MoveSearch(game);
  for (const line of SEARCH_ORDER) {
    if (search.searchLine(line)) yield* ui.board.visit(placeOf(line.index * crossing(line.direction)));
    const key = yield* pollKey(machine, workOfSearch(game, line));
    if (key === keyOf(KEY.esc) && (yield* confirmQuit(ui.painter))) return 'abandoned';
  }

  const outcome = search.best ? 'play' : exchangeOrPass(game);
  if (search.best) yield* putDown(ui, search.best);
  else ui.showScores();
  if (!game.isOver && machine.keyboard.shiftFlags() & CAPS_LOCK) machine.speaker.play(CHIME);
  return outcome;
}

function* putDown(ui: GameUi, move: Move): Coroutine {
  const play = layMove(ui.game, move);
  ui.board.removeHand();
  for (const [index, { square, tile }] of play.placed.entries()) {
    ui.board.place(placeOf(square), tile, ui.colour);
    ui.showSlot(play.slots[index], EMPTY);
    yield TIME_PER_TILE;
  }
  // Bug "cursor beyond the edge": after a word that ends on the edge this is column or row 15.
  const { column, row } = placeOf(move.start);
  ui.cursor = move.direction === ACROSS ? { column: column + play.length, row } : { column, row: row + play.length };
  yield* completePlay(ui, play);
}
