// The two ways of doing each thing in Scramble: with keys, or with the mouse.
import { FRAME_HEIGHT, FRAME_WIDTH } from '../../../ega/frame.ts';
import type { Dice } from '../../../harness/fuzz/dice.ts';
import { randomKey, type Script } from '../../../harness/fuzz/player.ts';
import type { GameView } from '../game-view.ts';
import type { Place } from '../rules/laid-tiles.ts';

type Area = readonly [x: number, y: number, width: number, height: number];
export type Control = readonly [keys: string, area: Area];

const TILE = { width: 24, height: 18 } as const;
const BOARD = { x: 104, y: 26 } as const;
const RACK = { x: 177, y: 325, height: 14 } as const;
const ARROWS = [
  ['{home}', '{up}', '{pgup}'],
  ['{left}', '', '{right}'],
  ['{end}', '{down}', '{pgdn}'],
];

export function button(keys: string, x: number, y: number): Control {
  return [keys, [x, y, 72, 32]];
}

export class Controls {
  /** How often the mouse is used, in this run. */
  private readonly mouseShare: number;

  constructor(
    private readonly view: GameView,
    private readonly dice: Dice,
    hasMouse: boolean,
  ) {
    this.mouseShare = hasMouse ? dice.pick([0.1, 0.5, 0.9]) : 0;
  }

  private get usesMouse(): boolean {
    return this.dice.chance(this.mouseShare);
  }

  *use([keys, area]: Control): Script {
    if (this.usesMouse) yield* this.click(area);
    else yield keys;
  }

  *enter(): Script {
    yield this.usesMouse ? { click: 'right' } : '{enter}';
  }

  *chooseSlot(slot: number): Script {
    yield* this.use([String(slot + 1), [RACK.x + TILE.width * slot, RACK.y, TILE.width - 1, RACK.height]]);
  }

  /** Lays the selected tile. */
  *layAt(place: Place): Script {
    if (this.usesMouse) {
      const [x, y] = [BOARD.x + TILE.width * place.column, BOARD.y + TILE.height * place.row];
      return yield* this.click([x, y, TILE.width, TILE.height - 1]);
    }
    for (let arrow = this.arrowTo(place); arrow; arrow = this.arrowTo(place)) yield arrow;
    yield '{enter}';
  }

  *moveAnywhere(): Script {
    yield { move: [this.dice.between(0, FRAME_WIDTH - 1), this.dice.between(0, FRAME_HEIGHT - 1)] };
  }

  *fidget(): Script {
    const { dice } = this;
    if (dice.chance(0.05)) yield dice.pick([{ wait: 5 }, { capsLock: true }, { capsLock: false }]);
    else if (!this.usesMouse) yield randomKey(dice);
    else {
      yield* this.moveAnywhere();
      if (dice.chance(0.7)) yield { click: dice.chance(0.8) ? 'left' : 'right' };
    }
  }

  private arrowTo({ column, row }: Place): string {
    const { cursor } = this.view;
    return ARROWS[1 + Math.sign(row - cursor.row)][1 + Math.sign(column - cursor.column)];
  }

  /** The click is often on an edge, where a rectangle that is a pixel out would show. */
  private *click([x, y, width, height]: Area): Script {
    const { dice } = this;
    const within = (size: number): number => (dice.chance(0.3) ? dice.pick([0, size - 1]) : dice.between(0, size - 1));
    yield { move: [x + within(width), y + within(height)] };
    yield { click: 'left' };
  }
}
