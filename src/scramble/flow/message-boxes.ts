import type { Coroutine } from '../../../bios/coroutine.ts';
import { KEY } from '../../../bios/services/keys.ts';
import type { PlacementError } from '../rules/laid-tiles.ts';
import { Dialog, type DialogLayout } from '../screen/dialog.ts';
import { areaOf, button, type DialogName, type Painter } from '../screen/painter.ts';
import { type Rectangle, rectangle } from '../screen/rectangle.ts';
import { anyKeyOrClick, type Choice, choose } from './input.ts';

export const BOX = {
  top: 100,
  bottom: 200,
  messageRow: 130,
  buttonRow: 148,
  leftButton: 168,
  rightButton: 312,
} as const;
export const WIDE_BOX = rectangle(104, 455, BOX.top, BOX.bottom);
const QUIT_BOX = rectangle(120, 439, BOX.top, BOX.bottom);
const POINTER_ON_ERROR = [320, 172] as const;

const YES = button(BOX.leftButton, BOX.buttonRow, 'yes');
const NO = button(BOX.rightButton, BOX.buttonRow, 'no');
const OKAY = button(BOX.rightButton, BOX.buttonRow, 'Okay');

const YES_OR_NO: readonly Choice<boolean>[] = [
  { value: true, keys: ['y', KEY.enter], area: areaOf(YES) },
  { value: false, keys: ['n', KEY.esc], area: areaOf(NO) },
];

const CHALLENGE_BUTTONS = [
  button(144, BOX.buttonRow, 'Yes'),
  button(240, BOX.buttonRow, 'No'),
  button(336, BOX.buttonRow, 'Add'),
];
const CHALLENGE_CHOICES: readonly Choice<'yes' | 'no' | 'add'>[] = [
  { value: 'yes', keys: ['y'], area: rectangle(144, 216, 148, 180) },
  { value: 'no', keys: ['n'], area: rectangle(240, 312, 148, 180) },
  { value: 'add', keys: ['a'], area: rectangle(336, 408, 148, 180) },
];

const PLACEMENT_ERRORS: Readonly<Record<PlacementError, string>> = {
  tooShort: '  That word is too short!  ',
  notStraight: 'Those letters are not in a straight line!',
  missesStar: 'The first word must cross the star!',
  unconnected: "That word doesn't cross any other words!",
  fragmented: '  That word is fragmented!  ',
  offBoard: 'That word runs off the board!',
};

function fittedTo(text: string): Rectangle {
  const halfWidth = 4 * (text.length - 1);
  return rectangle(264 - halfWidth, 295 + halfWidth, BOX.top, BOX.bottom);
}

function openBox(painter: Painter, layout: DialogLayout, text: string): Dialog {
  return new Dialog(painter, layout, (dialog) => dialog.message(text, BOX.messageRow));
}

export function* notify(painter: Painter, text: string, okay = OKAY, panel = WIDE_BOX): Coroutine {
  const dialog = openBox(painter, { name: 'notice', panel, buttons: [okay] }, text);
  yield* anyKeyOrClick(painter.machine);
  dialog.close();
}

export function* showPlacementError(painter: Painter, error: PlacementError): Coroutine {
  painter.machine.mouse.moveTo(...POINTER_ON_ERROR);
  yield* notify(painter, PLACEMENT_ERRORS[error], OKAY, fittedTo(PLACEMENT_ERRORS[error]));
}

export function* confirm(
  painter: Painter,
  question: string,
  name: DialogName = 'confirm',
  panel = WIDE_BOX,
): Coroutine<boolean> {
  const dialog = openBox(painter, { name, panel, buttons: [YES, NO] }, question);
  const answer = yield* choose(painter.machine, YES_OR_NO);
  dialog.close();
  return answer;
}

export function confirmQuit(painter: Painter): Coroutine<boolean> {
  return confirm(painter, 'Are you sure you want to quit? (y/n)', 'quit', QUIT_BOX);
}

/** It is never closed: the new board is built over it. */
export function* wantsToPlayAgain(painter: Painter): Coroutine<boolean> {
  const dialog = openBox(
    painter,
    { name: 'playAgain', panel: WIDE_BOX, buttons: [YES, NO] },
    'Do you want to play again?',
  );
  const answer = yield* choose(painter.machine, YES_OR_NO);
  dialog.abandon();
  return answer;
}

export function* challenge(painter: Painter, word: string): Coroutine<'yes' | 'no' | 'add'> {
  const doubt = `I did not find ${word} in the dictionary.`;
  const dialog = new Dialog(
    painter,
    { name: 'challenge', panel: fittedTo(doubt), buttons: CHALLENGE_BUTTONS },
    (box) => {
      box.message(doubt, BOX.messageRow - 5);
      box.message('Is it a real word?', BOX.messageRow + 5);
    },
  );
  const answer = yield* choose(painter.machine, CHALLENGE_CHOICES);
  dialog.close();
  return answer;
}
