import type { Coroutine } from '../../../bios/coroutine.ts';
import { LAST } from '../rules/board.ts';
import { EMPTY } from '../rules/tiles.ts';
import { drawRack } from '../screen/rack-view.ts';
import { type Command, nextCommand } from './commands.ts';
import { exchangeTiles } from './exchange.ts';
import type { GameUi } from './game-ui.ts';
import { confirmQuit } from './message-boxes.ts';
import { askSkillLevels } from './skill.ts';
import { showStats } from './stats.ts';
import { submitWord } from './submit.ts';
import { undoTurns } from './undo.ts';

export type HumanOutcome = 'moved' | 'undone' | 'quit';

export function* humanTurn(ui: GameUi): Coroutine<HumanOutcome> {
  for (;;) {
    ui.board.showHand(ui.cursor);
    const outcome = yield* obey(ui, yield* nextCommand(ui));
    if (outcome) return outcome;
  }
}

function* obey(ui: GameUi, command: Command): Coroutine<HumanOutcome | undefined> {
  switch (command.kind) {
    case 'move':
      ui.moveCursor(command.right, command.down);
      return undefined;
    case 'slot':
      select(ui, command.slot);
      return undefined;
    case 'square':
      ui.cursor = command.place;
      laySelection(ui);
      return undefined;
    case 'enter':
      return yield* enter(ui);
    case 'undo':
      return yield* undo(ui);
    case 'pass':
      return yield* pass(ui);
    case 'scramble':
      yield* scramble(ui);
      return undefined;
    case 'exchange':
      return yield* exchange(ui);
    case 'stats':
      yield* showStats(ui);
      return undefined;
    case 'skill':
      yield* askSkillLevels(ui.painter, ui.game.players);
      return undefined;
    case 'quit':
      return (yield* confirmQuit(ui.painter)) ? 'quit' : undefined;
  }
}

function select(ui: GameUi, slot: number): void {
  if (ui.rack[slot] === EMPTY) return;
  const wasSelected = ui.selection?.slot === slot;
  ui.unselect();
  if (wasSelected) return;
  ui.selection = { slot, tile: ui.rack[slot] };
  ui.mark(slot);
}

function laySelection(ui: GameUi): void {
  const { selection, cursor, board, laid } = ui;
  if (!selection) return;
  if (cursor.column > LAST) ui.departure = 'tile in column 15';
  board.removeHand();
  if (!laid.lay(cursor, selection.slot, selection.tile)) return;
  board.place(cursor, selection.tile, ui.colour);
  ui.showSlot(selection.slot);
  ui.selection = undefined;
  ui.cursor = laid.nextPlace();
}

function* enter(ui: GameUi): Coroutine<'moved' | undefined> {
  if (ui.selection) {
    laySelection(ui);
    return undefined;
  }
  const accepted = ui.laid.places.length > 0 && (yield* submitWord(ui));
  ui.game.stray.clearTileList();
  return accepted ? 'moved' : undefined;
}

function* undo(ui: GameUi): Coroutine<'undone' | undefined> {
  ui.unselect();
  if (ui.laid.places.length > 0) {
    yield* ui.takeBack();
    ui.game.stray.clearTileList();
    return undefined;
  }
  // With nothing to undo the turn does not begin again, so a later Undo restores the rack as it was dealt.
  if (ui.game.history.length === 0) return undefined;
  yield* undoTurns(ui);
  return 'undone';
}

/** Takes the tiles back and drops the selection, but leaves the original's list of them filled. */
function* abandonWord(ui: GameUi): Coroutine {
  const { length } = ui.laid.places;
  if (length === 0) return;
  ui.game.stray.listNewTiles(length);
  yield* ui.takeBack();
  ui.selection = undefined;
}

/** Bug "named blank stays": neither this nor scrambling unselects, so a blank keeps the name that it was given. */
function* pass(ui: GameUi): Coroutine<'moved'> {
  yield* abandonWord(ui);
  ui.game.pass();
  ui.showScores();
  return 'moved';
}

function* scramble(ui: GameUi): Coroutine {
  yield* abandonWord(ui);
  ui.selection = undefined;
  if (ui.game.random.state === 0) ui.departure = 'F6 from seed 0';
  ui.game.shuffleRack();
  // With the pointer left showing.
  drawRack(ui.painter, ui.rack, ui.colour);
}

/** Bug "hidden selection": with no tiles laid, the selected tile is unmarked but stays selected. */
function* exchange(ui: GameUi): Coroutine<'moved' | undefined> {
  if (ui.selection) ui.unmark(ui.selection.slot);
  yield* abandonWord(ui);
  if (!(yield* exchangeTiles(ui))) return undefined;
  ui.showScores();
  return 'moved';
}
