// The board's frame and the rack: wood with black inlays. Both are drawn in the coordinates of the screen.
import { TILE_COUNTS } from '../../../roms/letter-tiles.ts';
import { type Area, Canvas, COLOUR, inset } from './canvas.ts';
import { TEXT_FACE } from './font.ts';
import { lettering, picture } from './picture.ts';
import { CELL, SQUARES } from './pieces.ts';
import { SMALL_FACE } from './typefaces.ts';

// The program fixes these five.
const FRAME: Area = { x: 24, y: 8, width: 472, height: 306 };
const BOARD: Area = { x: 104, y: 24, width: 360, height: 270 };
const SIDE_TILES: Area = { x: 54, y: 29, width: 24, height: 144 };
const RACK: Area = { x: 152, y: 322, width: 208, height: 25 };
const RACK_TILES: Area = { x: 176, y: 323, width: 168, height: 18 };

const CASE: Area = { x: 24, y: 8, width: 468, height: 304 };
const CASE_SHADOW: Area = { ...CASE, x: 28, y: 10 };
const TITLE_INLAY: Area = { x: 32, y: 22, width: 66, height: 155 };
const COUNTS_INLAY: Area = { x: 32, y: 180, width: 66, height: 127 };
const LEGEND_INLAY: Area = { x: 102, y: 299, width: 364, height: 8 };
const RACK_BODY: Area = { x: 160, y: 322, width: 200, height: 25 };
const RACK_LIP: Area = { x: 160, y: 340, width: 200, height: 7 };

const ROUND = [7, 4, 3, 2, 1, 1];
const EASED = [2, 1];

const STUD = picture(`
  ..###..
  .#woo#.
  #wooob#
  .#oob#.
  ..###..
`);
const LOZENGE = picture(`
  ...#...
  ..#o#..
  .#ooo#.
  #ooooo#
  .#ooo#.
  ..#o#..
  ...#...
`);

/** Streaks that run across, from integer arithmetic so that every engine draws the same wood. */
function wood(x: number, y: number): number {
  const stretch = Math.floor((x + y * y * 7) / 23);
  const noise = Math.imul(Math.imul(stretch, 0x9e3779b1) ^ Math.imul(y, 0x85ebca6b), 0xc2b2ae35) >>> 28;
  return noise < 3 && (x + y) % 2 === 0 ? COLOUR.red : COLOUR.brown;
}

/** A block of wood, lit from the top left. */
function drawBlock(canvas: Canvas, area: Area, corner: readonly number[]): void {
  const inner = inset(area, 1);
  canvas.fill(area, COLOUR.black, corner);
  canvas.fill(inner, COLOUR.red, corner);
  canvas.fill({ ...inner, width: inner.width - 2, height: inner.height - 1 }, COLOUR.cream, corner);
  canvas.fill({ ...inset(inner, 1), width: inner.width - 3 }, wood, corner);
}

/** A black recess, whose lower and right walls catch the light. */
function drawInlay(canvas: Canvas, area: Area, corner: readonly number[] = EASED): void {
  canvas.fill({ ...area, x: area.x + 1, y: area.y + 1 }, COLOUR.cream, corner);
  canvas.fill(area, COLOUR.black, corner);
}

function drawStud(canvas: Canvas, x: number, y: number): void {
  canvas.stamp(STUD, { x, y }, { '#': COLOUR.black, w: COLOUR.white, o: COLOUR.cream, b: COLOUR.grey });
}

function drawCoordinates(canvas: Canvas): void {
  const engrave = (text: string, area: Area): void => {
    canvas.centre(lettering(TEXT_FACE, text), { ...area, x: area.x + 1, y: area.y + 1 }, COLOUR.black);
    canvas.centre(lettering(TEXT_FACE, text), area, COLOUR.cream);
  };
  for (let line = 0; line < BOARD.width / CELL.width; line++) {
    engrave(String.fromCharCode(65 + line), { ...CELL, x: BOARD.x + line * CELL.width, y: BOARD.y - 16 });
    engrave(String(line + 1), { ...CELL, x: BOARD.x + BOARD.width + 2, y: BOARD.y + line * CELL.height });
  }
}

/** The intro leaves the game's name here, in tiles. */
function drawTitleInlay(canvas: Canvas): void {
  drawInlay(canvas, TITLE_INLAY);
  canvas.fill(inset(SIDE_TILES, -4, -2), COLOUR.brown, [1]);
  canvas.fill(inset(SIDE_TILES, -3, -1), COLOUR.black);
  for (let y = SIDE_TILES.y + 5; y < SIDE_TILES.y + SIDE_TILES.height; y += CELL.height)
    for (const x of [SIDE_TILES.x - 14, SIDE_TILES.x + SIDE_TILES.width + 7])
      canvas.stamp(LOZENGE, { x, y }, { '#': COLOUR.brown, o: COLOUR.cream });
}

/** How many tiles bear each letter: A to M, N to Z beside them, and the blank below. */
function drawCounts(canvas: Canvas): void {
  const [perColumn, columnWidth, lineHeight] = [13, 35, 9];
  drawInlay(canvas, COUNTS_INLAY);
  for (const [index, count] of TILE_COUNTS.slice(0, 26).entries()) {
    const x = COUNTS_INLAY.x + 4 + Math.floor(index / perColumn) * columnWidth;
    const y = COUNTS_INLAY.y + 2 + (index % perColumn) * lineHeight;
    const figures = lettering(TEXT_FACE, String(count));
    canvas.stamp(lettering(TEXT_FACE, String.fromCharCode(65 + index)), { x, y }, { '#': COLOUR.cream });
    canvas.stamp(figures, { x: x + 23 - figures[0].length, y }, { '#': COLOUR.grey });
  }
  const lastLine = { ...COUNTS_INLAY, y: COUNTS_INLAY.y + 2 + perColumn * lineHeight, height: lineHeight - 2 };
  canvas.centre(lettering(SMALL_FACE, `${TILE_COUNTS[26]} BLANKS`), lastLine, COLOUR.cream);
}

function drawLegend(canvas: Canvas): void {
  drawInlay(canvas, LEGEND_INLAY, [1]);
  const y = LEGEND_INLAY.y + 2;
  let x = LEGEND_INLAY.x + 10;
  for (const { colour, legend } of SQUARES) {
    if (!legend) continue;
    const words = lettering(SMALL_FACE, legend);
    canvas.fill({ x, y, width: 7, height: 5 }, colour);
    canvas.stamp(words, { x: x + 10, y }, { '#': COLOUR.cream });
    x += words[0].length + 26;
  }
}

export function drawFrame(): Canvas {
  const canvas = new Canvas(FRAME, COLOUR.navy);
  canvas.fill(CASE_SHADOW, COLOUR.black, ROUND);
  drawBlock(canvas, CASE, ROUND);
  drawInlay(canvas, inset(BOARD, -2), [1]);
  drawCoordinates(canvas);
  drawTitleInlay(canvas);
  drawCounts(canvas);
  drawLegend(canvas);
  for (const y of [BOARD.y - 10, LEGEND_INLAY.y]) drawStud(canvas, BOARD.x + BOARD.width + 10, y);
  return canvas;
}

export function drawRack(): Canvas {
  const canvas = new Canvas(RACK, COLOUR.navy);
  drawBlock(canvas, RACK_BODY, ROUND);
  canvas.fill(inset(RACK_TILES, -2, -1), COLOUR.black);
  for (let x = RACK_TILES.x; x < RACK_TILES.x + RACK_TILES.width; x += CELL.width)
    canvas.stamp(LOZENGE, { x: x + 8, y: RACK_TILES.y + 5 }, { '#': COLOUR.slate });
  drawBlock(canvas, RACK_LIP, [1]);
  for (const x of [RACK_TILES.x - 12, RACK_TILES.x + RACK_TILES.width + 4]) drawStud(canvas, x, RACK_TILES.y + 7);
  return canvas;
}
