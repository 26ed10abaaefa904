import type { Coroutine } from '../../../bios/coroutine.ts';
import { deductionOf, finalScoreOf } from '../rules/game.ts';
import { LETTER_A, spell } from '../rules/tiles.ts';
import { COLOUR } from '../screen/colours.ts';
import { Dialog, type DialogLayout } from '../screen/dialog.ts';
import { button, padded } from '../screen/painter.ts';
import { rectangle } from '../screen/rectangle.ts';
import { drawTurnBox } from '../screen/status-view.ts';
import type { GameUi } from './game-ui.ts';
import { anyKeyOrClick } from './input.ts';

const LAYOUT: DialogLayout = {
  name: 'result',
  panel: rectangle(120, 439, 100, 280),
  buttons: [button(352, 238, 'Okay')],
};
const COLUMN = { player: 148, tiles: 206, deduction: 295, score: 382 } as const;

const HEADINGS: readonly (readonly [text: string, x: number, row: number])[] = [
  ['player', 136, 161],
  ['tiles', 197, 151],
  ['left', 202, 161],
  ['points', 280, 151],
  ['deducted', 273, 161],
  ['final', 369, 151],
  ['score', 369, 161],
];

/** The deductions are only displayed. A tie goes to the first of the players, with no mention of it. */
export function* showResult({ game, painter, machine }: GameUi): Coroutine {
  const scores = game.players.map(finalScoreOf);
  drawTurnBox(painter, 'empty', game.current);
  const dialog = new Dialog(painter, LAYOUT, (box) => {
    box.write('The game is over.', 132, 118);
    for (const [text, x, row] of HEADINGS) box.write(text, x, row, COLOUR.red);
    box.write(
      game.allPassed ? 'All the players have passed.' : `Player ${game.current + 1} is out of tiles.`,
      132,
      128,
    );
    for (const [index, player] of game.players.entries()) {
      const row = 178 + 10 * index;
      box.write(`${index + 1}`, COLUMN.player, row);
      box.write(spell(player.rack.filter((tile) => tile >= LETTER_A)), COLUMN.tiles, row);
      box.write(padded(deductionOf(player), 2), COLUMN.deduction, row);
      box.write(padded(scores[index], 2), COLUMN.score, row);
    }
    box.write(`Player ${scores.indexOf(Math.max(...scores)) + 1} wins!`, 212, 230, COLOUR.red);
  });
  yield* anyKeyOrClick(machine);
  dialog.close();
}
