// SCRAMBLE.PBM on the hidden page, FONT.BIN and the hand.
import { FRAME_HEIGHT, FRAME_WIDTH } from '../../../ega/frame.ts';
import { LETTERS } from '../rules/tiles.ts';
import { COLOUR } from './colours.ts';
import { type Graphics, HIDDEN_PAGE, type Stencil } from './graphics.ts';
import { type Rectangle, rectangle, sized } from './rectangle.ts';

export const TILE = { width: 24, height: 18 } as const;
export const BUTTON = { width: 72, height: 33 } as const;
export const GLYPH_SIZE = 8;

const FACES_IN_FIRST_COLUMN = 14;
const GLYPHS = { first: 33, count: 94 } as const;
const HAND_MASK_BYTES = 32;

/** Where each picture is on the hidden page. */
export const ATLAS = {
  frame: rectangle(0, 471, 15, 320),
  rack: rectangle(152, 359, 322, 346),
  button: sized(560, 0, BUTTON.width, BUTTON.height),
  tileBody: sized(616, 249, TILE.width, TILE.height),
  underHand: sized(0, 334, 16, 16),
  /** Plain, double and triple letter, double and triple word, star. */
  square: (kind: number): Rectangle => sized(528, 1 + TILE.height * kind, TILE.width, TILE.height),
  face: (letter: number): Rectangle =>
    sized(
      letter < FACES_IN_FIRST_COLUMN ? 592 : 616,
      33 + TILE.height * (letter % FACES_IN_FIRST_COLUMN),
      TILE.width,
      TILE.height,
    ),
} as const;

export interface ArtworkFiles {
  readonly picture: Uint8Array;
  readonly font: Uint8Array;
  readonly hand: Uint8Array;
}

export interface Artwork {
  /** The glyphs are keyed by character code. */
  readonly glyphs: ReadonlyMap<number, Stencil>;
  /** The tile without a letter, as a stencil for each of its colours. */
  readonly tileBody: ReadonlyMap<number, Stencil>;
  readonly faces: readonly Stencil[];
  readonly handOutline: Stencil;
  readonly handFill: Stencil;
}

export function loadArtwork(graphics: Graphics, { picture, font, hand }: ArtworkFiles): Artwork {
  unpackRuns(graphics, picture);
  const bodyLayers = Array.from(
    { length: 16 },
    (_, colour) => [colour, graphics.stencilOf(ATLAS.tileBody, colour, HIDDEN_PAGE)] as const,
  );
  const glyph = (index: number): Stencil =>
    bottomRowFirst(font.subarray(GLYPH_SIZE * index, GLYPH_SIZE * (index + 1)), 1);
  return {
    glyphs: new Map(Array.from({ length: GLYPHS.count }, (_, index) => [GLYPHS.first + index, glyph(index)])),
    tileBody: new Map(bodyLayers.filter(([, { bits }]) => bits.some((byte) => byte !== 0))),
    faces: Array.from({ length: LETTERS }, (_, letter) =>
      graphics.stencilOf(ATLAS.face(letter), COLOUR.white, HIDDEN_PAGE),
    ),
    handOutline: bottomRowFirst(hand.subarray(0, HAND_MASK_BYTES), 2),
    handFill: bottomRowFirst(hand.subarray(HAND_MASK_BYTES), 2),
  };
}

function bottomRowFirst(bytes: Uint8Array, bytesPerRow: number): Stencil {
  const bits = bytes.map(
    (_, at) => bytes[bytes.length - bytesPerRow * (Math.floor(at / bytesPerRow) + 1) + (at % bytesPerRow)],
  );
  return { bytesPerRow, bits };
}

/** Each three bytes are two colours and their two run lengths. Runs go right from the bottom left and wrap upwards. */
function unpackRuns(graphics: Graphics, picture: Uint8Array): void {
  let [x, y] = [0, FRAME_HEIGHT - 1];
  const run = (colour: number, length: number): void => {
    for (let left = length; left > 0 && y >= 0; ) {
      const width = Math.min(left, FRAME_WIDTH - x);
      graphics.fill(sized(x, y, width, 1), colour, HIDDEN_PAGE);
      left -= width;
      x = (x + width) % FRAME_WIDTH;
      if (x === 0) y--;
    }
  };
  for (let at = 0; at + 2 < picture.length; at += 3) {
    run(picture[at] >> 4, picture[at + 1]);
    run(picture[at] & 15, picture[at + 2]);
  }
}
