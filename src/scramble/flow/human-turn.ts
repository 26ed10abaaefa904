import type { Coroutine } from '../../../bios/coroutine.ts';
import { LAST } from '../rules/board.ts';
import { EMPTY } from '../rules/tiles.ts';
import { drawRack } from '../screen/rack-view.ts';
import { type Command, nextCommand } from './commands.ts';
import { exchangeTiles } from './exchange.ts';
import type { Table } from './game-ui.ts';
import { confirmQuit } from './message-boxes.ts';
import { askSkillLevels } from './skill.ts';
import { showStats } from './stats.ts';
import { submitWord } from './submit.ts';
import { undoTurns } from './undo.ts';

export type HumanOutcome = 'moved' | 'undone' | 'quit';

export function* humanTurn(table: Table): Coroutine<HumanOutcome> {
  for (;;) {
    table.board.showHand(table.cursor);
    const outcome = yield* obey(table, yield* nextCommand(table));
    if (outcome) return outcome;
  }
}

function* obey(table: Table, command: Command): Coroutine<HumanOutcome | undefined> {
  switch (command.kind) {
    case 'move':
      table.moveCursor(command.right, command.down);
      return undefined;
    case 'slot':
      select(table, command.slot);
      return undefined;
    case 'square':
      table.cursor = command.place;
      laySelection(table);
      return undefined;
    case 'enter':
      return yield* enter(table);
    case 'undo':
      return yield* undo(table);
    case 'pass':
      return pass(table);
    case 'scramble':
      scramble(table);
      return undefined;
    case 'exchange':
      return yield* exchange(table);
    case 'stats':
      yield* showStats(table);
      return undefined;
    case 'skill':
      yield* askSkillLevels(table.painter, table.game.players);
      return undefined;
    case 'quit':
      return (yield* confirmQuit(table.painter)) ? 'quit' : undefined;
  }
}

function select(table: Table, slot: number): void {
  if (table.rack[slot] === EMPTY) return;
  const wasSelected = table.selection?.slot === slot;
  table.unselect();
  if (wasSelected) return;
  table.selection = { slot, tile: table.rack[slot] };
  table.mark(slot);
}

function laySelection(table: Table): void {
  const { selection, cursor, board, laid } = table;
  if (!selection) return;
  if (cursor.column > LAST) table.departure = 'tile in column 15';
  board.removeHand();
  if (!laid.lay(cursor, selection.slot, selection.tile)) return;
  board.place(cursor, selection.tile, table.colour);
  table.showSlot(selection.slot);
  table.selection = undefined;
  table.cursor = laid.nextPlace();
}

function* enter(table: Table): Coroutine<'moved' | undefined> {
  if (table.selection) {
    laySelection(table);
    return undefined;
  }
  const accepted = table.laid.places.length > 0 && (yield* submitWord(table));
  table.game.tilesListed = 0;
  return accepted ? 'moved' : undefined;
}

function* undo(table: Table): Coroutine<'undone' | undefined> {
  table.unselect();
  if (table.laid.places.length > 0) {
    table.takeBack();
    table.game.tilesListed = 0;
    return undefined;
  }
  // With nothing to undo the turn does not begin again, so a later Undo restores the rack as it was dealt.
  if (table.game.history.length === 0) return undefined;
  yield* undoTurns(table);
  return 'undone';
}

/** Takes the tiles back and drops the selection, but leaves the original's list of them filled. */
function abandonWord(table: Table): void {
  const { length } = table.laid.places;
  if (length === 0) return;
  table.game.tilesListed = Math.max(table.game.tilesListed, length);
  table.takeBack();
  table.selection = undefined;
}

/** Bug "named blank stays": neither this nor scrambling unselects, so a blank keeps the name that it was given. */
function pass(table: Table): 'moved' {
  abandonWord(table);
  table.game.pass();
  table.showScores();
  return 'moved';
}

function scramble(table: Table): void {
  abandonWord(table);
  table.selection = undefined;
  if (table.game.random.state === 0) table.departure = 'F6 from seed 0';
  table.game.shuffleRack();
  // With the pointer left showing.
  drawRack(table.painter, table.rack, table.colour);
}

/** Bug "hidden selection": with no tiles laid, the selected tile is unmarked but stays selected. */
function* exchange(table: Table): Coroutine<'moved' | undefined> {
  if (table.selection) table.unmark(table.selection.slot);
  abandonWord(table);
  if (!(yield* exchangeTiles(table))) return undefined;
  table.showScores();
  return 'moved';
}
