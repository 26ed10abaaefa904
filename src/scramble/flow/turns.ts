// One game, from the deal until the user leaves it.
import type { Coroutine } from '../../../bios/coroutine.ts';
import { EndlessGameWatch } from '../rules/computer.ts';
import { nextCommand } from './commands.ts';
import { computerTurn } from './computer-turn.ts';
import type { GameUi } from './game-ui.ts';
import { humanTurn } from './human-turn.ts';
import { notify } from './message-boxes.ts';
import { showResult } from './result.ts';
import { askSkillLevels } from './skill.ts';
import { showStats } from './stats.ts';
import { undoTurns } from './undo.ts';

export function* playTurns(ui: GameUi): Coroutine {
  for (;;) {
    if ((yield* untilOver(ui)) === 'quit') return;
    if ((yield* afterGame(ui)) === 'quit') return;
  }
}

function* untilOver(ui: GameUi): Coroutine<'over' | 'quit'> {
  const { game } = ui;
  const watch = new EndlessGameWatch();
  while (!game.isOver) {
    ui.selection = undefined;
    game.beginTurn();
    ui.showTurn();
    const outcome = yield* game.mover.isComputer ? computerTurn(ui) : humanTurn(ui);
    if (outcome === 'quit') return 'quit';
    if (outcome === 'abandoned') {
      // Bug "quit while thinking": it leads to the finished state, not out of the game.
      game.isOver = true;
      return 'over';
    }
    if (outcome !== 'undone') game.endTurn();
    if (watch.isEndlessAfter(game, outcome === 'exchange')) {
      ui.departure = 'endless game';
      yield* notify(ui.painter, 'The computers would exchange for ever!');
      game.isOver = true;
      return 'over';
    }
  }
  yield* showResult(ui);
  return 'over';
}

function* afterGame(ui: GameUi): Coroutine<'resumed' | 'quit'> {
  for (;;) {
    ui.board.showHand(ui.cursor);
    const command = yield* nextCommand(ui);
    switch (command.kind) {
      case 'move':
        ui.moveCursor(command.right, command.down);
        break;
      case 'square':
        ui.cursor = command.place;
        break;
      case 'enter':
      case 'exchange':
      case 'pass':
        yield* showResult(ui);
        break;
      case 'stats':
        yield* showStats(ui);
        break;
      case 'skill':
        yield* askSkillLevels(ui.painter, ui.game.players);
        break;
      case 'undo':
        ui.unselect();
        yield* undoTurns(ui);
        return 'resumed';
      case 'quit':
        return 'quit';
    }
  }
}
