import { type Coroutine, delay } from '../../../bios/coroutine.ts';
import { KEY } from '../../../bios/services/keys.ts';
import type { Level, Seat } from '../rules/game.ts';
import { COLOUR } from '../screen/colours.ts';
import { Dialog } from '../screen/dialog.ts';
import { areaOf, type Button, button, type Painter } from '../screen/painter.ts';
import { rectangle, shifted } from '../screen/rectangle.ts';
import { type Choice, choose } from './input.ts';
import { BOX, notify, WIDE_BOX } from './message-boxes.ts';

const BUTTONS: Readonly<Record<Level, Button>> = {
  easy: button(BOX.leftButton, BOX.buttonRow, 'Easy'),
  hard: button(BOX.rightButton, BOX.buttonRow, 'Hard'),
};

const CHOICES: readonly Choice<Level | 'unchanged'>[] = [
  { value: 'easy', keys: ['e'], area: areaOf(BUTTONS.easy) },
  // Bug "Esc means hard".
  { value: 'hard', keys: ['h', KEY.esc], area: areaOf(BUTTONS.hard) },
  { value: 'unchanged', keys: [KEY.enter] },
];

/** The face is measured from a button's corner. */
export const BUTTON_FACE = rectangle(2, 68, 2, 30);
const PRESSED_LABEL_ROW = 20;

/** One box serves each computer player in turn. */
export function* askSkillLevels(painter: Painter, seats: readonly Seat[]): Coroutine {
  const buttons = Object.values(BUTTONS);
  let dialog: Dialog | undefined;
  for (const [index, seat] of seats.entries()) {
    if (!seat.isComputer) continue;
    const writeMessage = (box: Dialog): void =>
      box.message(`Player ${index + 1} skill level is ${seat.level}.`, BOX.messageRow);
    if (dialog) {
      // With the pointer left showing.
      writeMessage(dialog);
      for (const each of buttons) painter.hidingPointer(() => painter.button(each));
    }
    dialog ??= new Dialog(painter, { name: 'skill', panel: WIDE_BOX, buttons }, writeMessage);
    const level = yield* choose(painter.machine, CHOICES);
    if (level !== 'unchanged') seat.level = level;
    yield* press(painter, BUTTONS[seat.level]);
  }
  if (dialog) dialog.close();
  else yield* notify(painter, 'There are no computer players!', button(BOX.leftButton, BOX.buttonRow, 'okay'));
}

function* press(painter: Painter, { x, y, labels }: Button): Coroutine {
  const face = shifted(BUTTON_FACE, x, y);
  painter.hidingPointer(() => {
    painter.graphics.fill(face, COLOUR.violet);
    painter.centred(labels[0].text, face, y + PRESSED_LABEL_ROW, { ink: COLOUR.coral, paper: COLOUR.violet });
  });
  yield delay(3);
}
