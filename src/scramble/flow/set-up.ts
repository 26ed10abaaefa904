// The dialogs before a game: how many players, and which are computers.
import { type Coroutine, delay } from '../../../bios/coroutine.ts';
import { KEY } from '../../../bios/services/keys.ts';
import type { Seat } from '../rules/game.ts';
import { COLOUR } from '../screen/colours.ts';
import { Dialog } from '../screen/dialog.ts';
import { areaOf, type Button, button, type Painter } from '../screen/painter.ts';
import { rectangle, shifted } from '../screen/rectangle.ts';
import { type Choice, choose } from './input.ts';
import { askSkillLevels, BUTTON_FACE } from './skill.ts';

const PLAYERS = {
  name: 'players',
  panel: rectangle(120, 439, 100, 240),
  pointer: [320, 175],
  buttons: [
    button(168, 148, '1', 'Player'),
    button(312, 148, '2', 'Players'),
    button(168, 188, '3', 'Players'),
    button(312, 188, '4', 'Players'),
  ],
  default: 2,
} as const;

const LINE_UP = {
  panel: rectangle(120, 415, 100, 142),
  pointer: [318, 152],
  ok: button(304, 130, 'OK'),
  spacing: 34,
} as const;

const EXIT: Choice<'exit'> = { value: 'exit', keys: [KEY.esc] };

/** Gives undefined if the user leaves the program instead. */
export function* askForSeats(painter: Painter): Coroutine<Seat[] | undefined> {
  const count = yield* askHowMany(painter);
  const computers = count && (yield* askLineUp(painter, count));
  if (!computers) return undefined;
  const seats = computers.map((isComputer): Seat => ({ isComputer, level: 'hard' }));
  if (computers.every(Boolean)) yield* askSkillLevels(painter, seats);
  return seats;
}

function* askHowMany(painter: Painter): Coroutine<number | undefined> {
  const dialog = new Dialog(painter, PLAYERS, (box) => box.message('Who wants to play Scramble?', 130));
  painter.machine.mouse.moveTo(...PLAYERS.pointer);
  const count = yield* choose<number | 'exit'>(painter.machine, [
    ...PLAYERS.buttons.map((each, index) => ({ value: index + 1, keys: [`${index + 1}`], area: areaOf(each) })),
    { value: PLAYERS.default, keys: [KEY.enter] },
    EXIT,
  ]);
  if (count === 'exit') return undefined;
  yield* flash(painter, PLAYERS.buttons[count - 1], COLOUR.violet, 3);
  yield* flash(painter, PLAYERS.buttons[count - 1], COLOUR.cream, 6);
  dialog.close();
  return count;
}

function* flash(painter: Painter, pressed: Button, paper: number, ticks: number): Coroutine {
  painter.hidingPointer(() => {
    painter.graphics.fill(shifted(BUTTON_FACE, pressed.x, pressed.y), paper);
    painter.labels(pressed, paper);
  });
  yield delay(ticks);
}

function seatButton(isComputer: boolean, index: number): Button {
  return {
    x: 176,
    y: LINE_UP.ok.y + LINE_UP.spacing * index,
    labels: [
      { text: `Player ${index + 1}`, row: 14, ink: COLOUR.black, pitch: 7 },
      isComputer ? { text: 'Computer', row: 25, ink: COLOUR.violet } : { text: 'Human', row: 25, ink: COLOUR.coral },
    ],
  };
}

/** Tells for each player whether it is a computer. */
function* askLineUp(painter: Painter, count: number): Coroutine<boolean[] | undefined> {
  const computers = Array.from({ length: count }, (_, index) => index % 2 === 1);
  const buttons = computers.map(seatButton);
  const panel = { ...LINE_UP.panel, bottom: LINE_UP.panel.bottom + LINE_UP.spacing * count };
  const dialog = new Dialog(painter, { name: 'lineUp', panel, buttons: [...buttons, LINE_UP.ok] }, (box) =>
    box.message(`Agreed.  ${count} ${count === 1 ? 'player' : 'players'}.  Like this?`, 120),
  );
  painter.machine.mouse.moveTo(...LINE_UP.pointer);
  const choices: Choice<number | 'ok' | 'exit'>[] = [
    ...buttons.map((each, index) => ({ value: index, keys: [`${index + 1}`], area: areaOf(each) })),
    { value: 'ok', keys: [KEY.enter], area: areaOf(LINE_UP.ok) },
    EXIT,
  ];
  for (;;) {
    const choice = yield* choose(painter.machine, choices);
    if (choice === 'exit') return undefined;
    if (choice === 'ok') break;
    computers[choice] = !computers[choice];
    painter.hidingPointer(() => painter.button(seatButton(computers[choice], choice)));
  }
  dialog.close();
  return computers;
}
