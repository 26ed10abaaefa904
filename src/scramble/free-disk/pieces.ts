// The small parts of the atlas: squares, tiles and the button.
import { TILE_VALUES } from '../../../roms/letter-tiles.ts';
import { type Area, Canvas, COLOUR, inset } from './canvas.ts';
import { TEXT_FACE } from './font.ts';
import { glyphOf, lettering, type Picture, picture } from './picture.ts';
import { TILE_FACE, VALUE_FACE } from './typefaces.ts';

export const CELL: Area = { x: 0, y: 0, width: 24, height: 18 };
/** A cell less its right and bottom edges, which are the lines of the grid. */
const SQUARE_TOP: Area = { x: 0, y: 0, width: 23, height: 17 };
const LETTER: Area = { x: 4, y: 4, width: 11, height: 10 };
const VALUE = { x: 16, y: 9 };
const BUTTON: Area = { x: 0, y: 0, width: 72, height: 33 };
/** The program repaints exactly this when a button is pressed. */
const BUTTON_FACE: Area = { x: 2, y: 2, width: 67, height: 29 };

const STAR = picture(`
  ........#........
  .......###.......
  .......###.......
  ......#####......
  #################
  ..#############..
  ....#########....
  ....#########....
  ...#####.#####...
  ...###.....###...
  ..##.........##..
`);

export interface Square {
  /** A tile on the square gets a ring of this colour, unless it is cream. */
  readonly colour: number;
  readonly mark?: { readonly shape: Picture; readonly ink: number };
  readonly legend?: string;
}

function premium(label: string, legend: string, colour: number, ink: number): Square {
  // Without the empty row for descenders, the label centres exactly.
  return { colour, legend, mark: { shape: lettering(TEXT_FACE, label).slice(0, -1), ink } };
}

/** The squares are in the atlas's order. */
export const SQUARES: readonly Square[] = [
  { colour: COLOUR.cream },
  premium('2L', 'DOUBLE LETTER', COLOUR.aqua, COLOUR.teal),
  premium('3L', 'TRIPLE LETTER', COLOUR.violet, COLOUR.navy),
  premium('2W', 'DOUBLE WORD', COLOUR.pink, COLOUR.violet),
  premium('3W', 'TRIPLE WORD', COLOUR.coral, COLOUR.red),
  { colour: COLOUR.pink, mark: { shape: STAR, ink: COLOUR.red } },
];

export function drawSquare({ colour, mark }: Square): Canvas {
  const canvas = new Canvas(CELL, COLOUR.grey);
  canvas.fill(SQUARE_TOP, COLOUR.white);
  canvas.fill(inset(CELL, 1), colour);
  if (mark) canvas.centre(mark.shape, inset(CELL, 1), mark.ink);
  return canvas;
}

// The program turns the brown, `.`, into the player's colour.
const TILE = picture(`
  #---------------------##
  -+oooooooooooooooooo++.#
  -o.....................#
  -+.....................#
  -+.....................#
  -+.....................#
  -+.....................#
  -+.....................#
  -+.....................#
  -+.....................#
  -+.....................#
  -+.....................#
  -+.....................#
  -+.....................#
  -+.....................#
  -......................#
  #.....................##
  ########################
`);

export function drawTileBody(): Canvas {
  const canvas = new Canvas(CELL, COLOUR.brown);
  canvas.stamp(TILE, CELL, { '#': COLOUR.black, '-': COLOUR.slate, '+': COLOUR.grey, o: COLOUR.white });
  return canvas;
}

/** What the program lays over the body for a letter, counted from A as 0. Only the white counts. */
export function drawTileFace(letter: number): Canvas {
  const canvas = new Canvas(CELL, COLOUR.navy);
  const value = TILE_VALUES[letter];
  canvas.stamp(TILE, CELL, { o: COLOUR.white });
  canvas.centre(glyphOf(TILE_FACE, String.fromCharCode(65 + letter)), LETTER, COLOUR.white);
  canvas.stamp(glyphOf(VALUE_FACE, value === 10 ? 'X' : String(value)), VALUE, { '#': COLOUR.white });
  return canvas;
}

/** Its corners are square, since it stands on both the screen's navy and a dialog's peach. */
export function drawButton(): Canvas {
  const canvas = new Canvas(BUTTON, COLOUR.black);
  canvas.fill(inset(BUTTON, 1), COLOUR.brown);
  canvas.fill({ x: 1, y: 1, width: BUTTON_FACE.width + 1, height: BUTTON_FACE.height + 1 }, COLOUR.white);
  canvas.fill(BUTTON_FACE, COLOUR.cream);
  return canvas;
}
