// One game, from the deal until the user leaves it.
import type { Coroutine } from '../../../bios/coroutine.ts';
import { EndlessGameWatch } from '../rules/computer.ts';
import { nextCommand } from './commands.ts';
import { computerTurn } from './computer-turn.ts';
import type { Table } from './game-ui.ts';
import { humanTurn } from './human-turn.ts';
import { notify } from './message-boxes.ts';
import { showResult } from './result.ts';
import { askSkillLevels } from './skill.ts';
import { showStats } from './stats.ts';
import { undoTurns } from './undo.ts';

export function* playTurns(table: Table): Coroutine {
  while ((yield* untilOver(table)) === 'over' && (yield* afterGame(table)) === 'resumed');
}

function* untilOver(table: Table): Coroutine<'over' | 'quit'> {
  const { game } = table;
  const watch = new EndlessGameWatch();
  while (!game.isOver) {
    table.selection = undefined;
    game.beginTurn();
    table.showTurn();
    const outcome = yield* game.mover.isComputer ? computerTurn(table) : humanTurn(table);
    if (outcome === 'quit') return 'quit';
    if (outcome === 'abandoned') {
      // Bug "quit while thinking": it leads to the finished state, not out of the game.
      game.isOver = true;
      return 'over';
    }
    if (outcome !== 'undone') game.endTurn();
    if (watch.isEndlessAfter(game, outcome === 'exchange')) {
      table.departure = 'endless game';
      yield* notify(table.painter, 'The computers would exchange for ever!');
      game.isOver = true;
      return 'over';
    }
  }
  yield* showResult(table);
  return 'over';
}

function* afterGame(table: Table): Coroutine<'resumed' | 'quit'> {
  for (;;) {
    table.board.showHand(table.cursor);
    const command = yield* nextCommand(table);
    switch (command.kind) {
      case 'move':
        table.moveCursor(command.right, command.down);
        break;
      case 'square':
        table.cursor = command.place;
        break;
      case 'enter':
      case 'exchange':
      case 'pass':
        yield* showResult(table);
        break;
      case 'stats':
        yield* showStats(table);
        break;
      case 'skill':
        yield* askSkillLevels(table.painter, table.game.players);
        break;
      case 'undo':
        table.unselect();
        yield* undoTurns(table);
        return 'resumed';
      case 'quit':
        return 'quit';
    }
  }
}
