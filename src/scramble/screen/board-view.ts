// The squares, the tiles on them and the hand. The screen is never repainted from the game, so mistakes stay on it.
import { type Coroutine, delay, type Work } from '../../../bios/coroutine.ts';
import {
  columnOf,
  LAST,
  LETTER_MULTIPLIERS,
  rowOf,
  SQUARES,
  type Square,
  STAR,
  WORD_MULTIPLIERS,
} from '../rules/board.ts';
import { type Place, squareOf } from '../rules/laid-tiles.ts';
import { isNamedBlank, letterOf, type Tile } from '../rules/tiles.ts';
import { ATLAS, TILE } from './artwork.ts';
import { COLOUR } from './colours.ts';
import type { Painter } from './painter.ts';
import { type Rectangle, rectangle, shifted, sized } from './rectangle.ts';

export const BOARD_CORNER = { x: 104, y: 24 } as const;

/** These are measured from a square's corner. */
const RING = rectangle(2, 21, 2, 16);
const VALUE = rectangle(16, 20, 9, 14);
/** Bug "sliver of ten": this patch is a pixel too narrow for the value of Q and Z. */
const VALUE_AFTER_PROMPT = rectangle(16, 19, 9, 14);
const HAND_DROP = 4;

const PLAIN = 0;
const STAR_KIND = 5;

// The original set no pace for these.
const TIME_PER_SQUARE_CLEARED = delay(0.02);
const TICKS_PER_HAND_STOP = 0.25;

export function placeOf(square: Square): Place {
  return { column: columnOf(square), row: rowOf(square) };
}

function cornerOf({ column, row }: Place): [x: number, y: number] {
  return [BOARD_CORNER.x + TILE.width * column, BOARD_CORNER.y + TILE.height * row];
}

function kindOf(square: Square): number {
  if (square >= SQUARES) return PLAIN;
  if (square === STAR) return STAR_KIND;
  return WORD_MULTIPLIERS[square] > 1 ? WORD_MULTIPLIERS[square] + 1 : LETTER_MULTIPLIERS[square] - 1;
}

/** The spiral goes clockwise and inwards, from the top left. */
function* spiral(): Generator<Place> {
  for (let [near, far] = [0, LAST]; near <= far; near++, far--) {
    for (let column = near; column <= far; column++) yield { column, row: near };
    for (let row = near + 1; row <= far; row++) yield { column: far, row };
    for (let column = far - 1; column >= near; column--) yield { column, row: far };
    for (let row = far - 1; row > near; row--) yield { column: near, row };
  }
}

export class BoardView {
  /** What the hand covers, while it is showing. */
  private hand?: Rectangle;

  constructor(private readonly painter: Painter) {}

  *build(): Coroutine {
    for (const plain of [true, false]) {
      for (const place of spiral()) yield* this.clear(place, plain ? PLAIN : undefined);
    }
  }

  *clear(place: Place, kind = kindOf(squareOf(place))): Coroutine {
    this.painter.hidingPointer(() => this.painter.graphics.show(ATLAS.square(kind), ...cornerOf(place)));
    yield TIME_PER_SQUARE_CLEARED;
  }

  place(place: Place, tile: Tile, colour: number): void {
    this.painter.hidingPointer(() => this.drawTile(place, tile, colour, VALUE, [COLOUR.cream]));
  }

  /** Bug "wrong ring": the pointer is left showing, so the square's colour may be read from the arrow. */
  placeAfterPrompt(place: Place, tile: Tile): void {
    this.drawTile(place, tile, COLOUR.black, VALUE_AFTER_PROMPT, [COLOUR.cream, COLOUR.brown]);
  }

  showHand({ column, row }: Place): void {
    const { graphics, artwork } = this.painter;
    const [x, y] = cornerOf({ column: Math.min(column, LAST), row: Math.min(row, LAST) });
    const hand = sized(x, y + HAND_DROP, 16, 16);
    this.painter.hidingPointer(() => {
      this.removeHand();
      this.hand = hand;
      graphics.keep(hand, ATLAS.underHand.left, ATLAS.underHand.top);
      graphics.paint(artwork.handOutline, hand.left, hand.top, COLOUR.black);
      graphics.paint(artwork.handFill, hand.left, hand.top, COLOUR.white);
    });
  }

  /** Bug "hand on the banner": it puts back what it saved, whatever has been drawn there since. */
  removeHand(): void {
    const { hand } = this;
    if (hand) this.painter.hidingPointer(() => this.painter.graphics.show(ATLAS.underHand, hand.left, hand.top));
    this.hand = undefined;
  }

  *visit(place: Place, work?: Work): Coroutine {
    this.showHand(place);
    yield { kind: 'delay', ticks: TICKS_PER_HAND_STOP, work };
  }

  *walk(squares: readonly Square[], workAt?: (square: Square) => Work): Coroutine {
    for (const square of squares) yield* this.visit(placeOf(square), workAt?.(square));
    this.removeHand();
  }

  /** A tile keeps a ring of the colour that it finds on the screen, unless that is one of `ringless`. */
  private drawTile(place: Place, tile: Tile, colour: number, value: Rectangle, ringless: readonly number[]): void {
    const { painter } = this;
    const [x, y] = cornerOf(place);
    const under = painter.machine.video.readPixel(x + RING.left, y + RING.top);
    if (isNamedBlank(tile)) {
      painter.tile(letterOf(tile), x, y, COLOUR.black);
      painter.graphics.fill(shifted(value, x, y), COLOUR.black);
    } else {
      painter.tile(tile, x, y, colour);
    }
    if (!ringless.includes(under)) painter.graphics.outline(shifted(RING, x, y), under);
  }
}
