// What happens when a human's word is submitted, and when anyone's is accepted.
import { type Coroutine, delay } from '../../../bios/coroutine.ts';
import { bytesOf } from '../../../roms/bytes.ts';
import { ACROSS } from '../rules/board.ts';
import type { Play } from '../rules/game.ts';
import type { Place } from '../rules/laid-tiles.ts';
import { BLANK, blankFor, isLetter } from '../rules/tiles.ts';
import { workOfCrossCheck } from '../rules/work.ts';
import { COLOUR } from '../screen/colours.ts';
import { Dialog, type DialogLayout } from '../screen/dialog.ts';
import { rectangle } from '../screen/rectangle.ts';
import { drawTurnBox } from '../screen/status-view.ts';
import type { GameUi } from './game-ui.ts';
import { nextEvent } from './input.ts';
import { challenge, showPlacementError } from './message-boxes.ts';

/** Bug "prompt off the screen": it hangs two rows off the bottom. */
const BLANK_PROMPT: DialogLayout = {
  name: 'blank',
  panel: rectangle(120, 437, 296, 351),
  saved: rectangle(120, 439, 296, 349),
  keptHigherBy: 58,
};

/** The letter is echoed on the scoreboard's green, and the prompt closes at once. */
const ECHO = { x: 406, row: 309, ink: COLOUR.black, paper: COLOUR.mint } as const;
const TIME_OF_ECHO = delay(0.1);

/** Gives true if the word is accepted, which ends the turn. A refusal costs nothing. */
export function* submitWord(ui: GameUi): Coroutine<boolean> {
  const { laid, game } = ui;
  for (const place of laid.places) if (laid.tileAt(place) === BLANK) yield* askForLetter(ui, place);
  const error = laid.check();
  if (error) yield* showPlacementError(ui.painter, error);
  if (!error && (yield* survivesChallenges(ui))) {
    if (!laid.isOffBoard) {
      yield* completePlay(ui, laid.accept());
      return true;
    }
    // The original accepts it, and writes over other squares or outside its tables.
    ui.departure = 'word off the board';
    yield* showPlacementError(ui.painter, 'offBoard');
  }
  if ((!error || error === 'fragmented') && laid.direction === ACROSS) game.lastPoints = 0;
  yield* ui.takeBack();
  return false;
}

export function* completePlay(ui: GameUi, play: Play): Coroutine {
  const crossChecks = ui.game.play(play);
  ui.showScores();
  drawTurnBox(ui.painter, 'wait', ui.game.current);
  yield* ui.board.walk(crossChecks, (square) => workOfCrossCheck(ui.game, play, square));
}

function* askForLetter({ board, laid, painter, machine }: GameUi, place: Place): Coroutine {
  yield* board.visit(place);
  const dialog = new Dialog(painter, BLANK_PROMPT, (box) => box.write('The blank represents what letter?__', 131, 311));
  while (laid.tileAt(place) === BLANK) {
    const event = yield* nextEvent(machine);
    if (!('key' in event && isLetter(event.key))) continue;
    laid.put(place, blankFor(event.key));
    painter.hidingPointer(() => painter.text(String.fromCharCode(event.asTyped), ECHO.x, ECHO.row, ECHO));
    yield TIME_OF_ECHO;
  }
  dialog.close();
  board.removeHand();
  yield* board.clear(place);
  board.placeAfterPrompt(place, laid.tileAt(place));
}

/** Nothing ever reads the personal dictionary, so an added word is challenged again. */
function* survivesChallenges({ laid, game, painter, machine }: GameUi): Coroutine<boolean> {
  for (const word of laid.words().filter((each) => !game.lexicon.has(each))) {
    const answer = yield* challenge(painter, word);
    if (answer === 'no') return false;
    if (answer === 'add') machine.files.append('persdict.txt', bytesOf(`${word}\r\n`));
  }
  return true;
}
