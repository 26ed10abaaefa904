import type { Coroutine } from '../../../bios/coroutine.ts';
import { EMPTY } from '../rules/tiles.ts';
import { Dialog } from '../screen/dialog.ts';
import { rectangle } from '../screen/rectangle.ts';
import { nextCommand } from './commands.ts';
import type { GameUi } from './game-ui.ts';
import { confirm, notify } from './message-boxes.ts';

const BANNER = {
  name: 'exchange',
  panel: rectangle(128, 439, 253, 278),
  text: { left: 164, right: 404 },
  row: 268,
} as const;

/** Gives true if the exchange went through, which ends the turn. Bug "discard nothing": it does so for no tiles too. */
export function* exchangeTiles(ui: GameUi): Coroutine<boolean> {
  const { game, painter } = ui;
  if (game.bag.count === 0) {
    yield* notify(painter, 'There are no tiles left to exchange!');
    return false;
  }
  const banner = new Dialog(painter, BANNER, (box) =>
    box.message('Mark the tiles you want to discard', BANNER.row, BANNER.text),
  );
  const { slots, count } = yield* markTiles(ui);
  const tooMany = count > game.bag.count;
  if (tooMany) yield* notify(painter, 'There are not that many tiles left!');
  const agreed = !tooMany && (yield* confirm(painter, `Are you sure you want to discard ${count} tiles?`));
  banner.close();
  if (agreed) game.exchange(slots);
  else for (const slot of slots) ui.showSlot(slot);
  return agreed;
}

/** Any command but a slot or a move ends it, without being carried out. */
function* markTiles(ui: GameUi): Coroutine<{ slots: number[]; count: number }> {
  const marked = new Set<number>();
  let gapsMarked = 0;
  for (;;) {
    const command = yield* nextCommand(ui, marked);
    if (command.kind === 'move') {
      ui.moveCursor(command.right, command.down);
    } else if (command.kind !== 'slot') {
      if (command.kind === 'square') ui.cursor = command.place;
      return { slots: [...marked].sort(), count: marked.size + gapsMarked };
    } else if (marked.delete(command.slot)) {
      ui.unmark(command.slot);
    } else {
      // Bug "marked gap": it is outlined and counted each time, but never unmarked.
      if (ui.rack[command.slot] === EMPTY) gapsMarked++;
      else marked.add(command.slot);
      ui.mark(command.slot);
    }
  }
}
