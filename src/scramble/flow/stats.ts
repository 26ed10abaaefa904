// The list of words played, ten lines at a time.
import type { Coroutine } from '../../../bios/coroutine.ts';
import { KEY } from '../../../bios/services/keys.ts';
import type { Turn } from '../rules/history.ts';
import { spell } from '../rules/tiles.ts';
import { COLOUR } from '../screen/colours.ts';
import { Dialog, type DialogLayout } from '../screen/dialog.ts';
import { SCREEN } from '../screen/graphics.ts';
import { type Button, button, padded } from '../screen/painter.ts';
import { rectangle } from '../screen/rectangle.ts';
import type { GameUi } from './game-ui.ts';
import { type Choice, chosenBy, nextEvent } from './input.ts';

const LINES = { count: 10, firstRow: 102, spacing: 10 } as const;
const COLUMN = { player: 110, letters: 174, word: 248, points: 380 } as const;

function inBlack({ labels, ...corner }: Button): Button {
  return { ...corner, labels: labels.map((label) => ({ ...label, ink: COLOUR.black })) };
}

const LAYOUT: DialogLayout = {
  name: 'stats',
  panel: rectangle(96, 447, 75, 250),
  saved: rectangle(96, 479, 25, 304),
  buttons: [
    inBlack(button(128, 198, 'Scroll', 'Up')),
    inBlack(button(240, 198, 'Scroll', 'Down')),
    { x: 352, y: 198, labels: [{ text: 'Okay', row: 20, ink: COLOUR.black }] },
  ],
};

const SCROLLS = {
  later: {
    step: 1,
    moved: rectangle(104, 439, 103, 192),
    blanked: rectangle(104, 439, 183, 192),
    newLine: LINES.count - 1,
  },
  earlier: { step: -1, moved: rectangle(104, 439, 92, 182), blanked: rectangle(104, 439, 92, 101), newLine: 0 },
} as const;

const CHOICES: readonly Choice<'later' | 'earlier' | 'close'>[] = [
  { value: 'later', keys: [KEY.down, KEY.pgdn], area: rectangle(128, 200, 198, 230) },
  { value: 'earlier', keys: [KEY.up, KEY.pgup], area: rectangle(240, 312, 198, 230) },
  { value: 'close', keys: [KEY.enter, KEY.esc], area: rectangle(0, 639, 0, 349) },
];

function isWord(turn: Turn): boolean {
  return turn.placed.length > 0;
}

export function* showStats({ game, painter, machine }: GameUi): Coroutine {
  const turns = game.history.turns();
  const dialog = new Dialog(painter, LAYOUT, (box) => {
    box.write(`Player  Letters  Word${' '.repeat(13)}Points`, COLUMN.player, 90, COLOUR.red);
    box.write('Tiles left:', COLUMN.player, 240, COLOUR.red);
    box.write(padded(game.bag.count, 2), 214, 240, COLOUR.red);
    for (const [line, turn] of turns.filter(isWord).slice(0, LINES.count).entries()) writeLine(box, line, turn);
  });

  // Bug "stats out of step": this may rest on a pass or an exchange, and the picture moves although the list does not.
  let top = 0;
  for (;;) {
    const event = yield* nextEvent(machine);
    if ('key' in event) machine.keyboard.discardTypeAhead();
    const choice = chosenBy(event, CHOICES);
    if (choice === 'close') return dialog.close();
    if (!choice) continue;
    const { step, moved, blanked, newLine } = SCROLLS[choice];
    if (!turns[top + step]) continue;
    do top += step;
    while (!isWord(turns[top]) && turns[top + step]);
    const turn = turns.slice(top).filter(isWord).at(newLine);
    painter.hidingPointer(() => {
      painter.graphics.copy(moved, SCREEN, { page: SCREEN, x: moved.left, y: moved.top - step * LINES.spacing });
      painter.graphics.fill(blanked, COLOUR.salmon);
      if (turn) writeLine(dialog, newLine, turn);
    });
  }
}

function writeLine(dialog: Dialog, line: number, { player, placed, word, score }: Turn): void {
  const row = LINES.firstRow + LINES.spacing * line;
  dialog.write(padded(player + 1, 2), COLUMN.player, row);
  dialog.write(spell(placed.map(({ tile }) => tile)), COLUMN.letters, row);
  dialog.write(word, COLUMN.word, row);
  dialog.write(padded(score, 4), COLUMN.points, row);
}
