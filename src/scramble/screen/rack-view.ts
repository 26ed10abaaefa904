// The one rack on the screen, which shows the tiles of whoever is to move. Callers hide the pointer, or fail to.
import { BLANK, EMPTY, RACK_SIZE, type Tile } from '../rules/tiles.ts';
import { ATLAS, TILE } from './artwork.ts';
import { COLOUR } from './colours.ts';
import type { Painter } from './painter.ts';
import { type Rectangle, rectangle, shifted, sized } from './rectangle.ts';

export const RACK_CORNER = { x: 176, y: 323 } as const;

/** The mark is measured from a slot's corner. */
const MARK = rectangle(2, 21, 2, 15);

function areaOf(slot: number): Rectangle {
  return sized(RACK_CORNER.x + TILE.width * slot, RACK_CORNER.y, TILE.width, TILE.height);
}

export function drawSlot(painter: Painter, slot: number, tile: Tile, colour: number): void {
  const area = areaOf(slot);
  if (tile === EMPTY) painter.graphics.show(area);
  else painter.tile(tile, area.left, area.top, colour);
}

export function drawMark(painter: Painter, slot: number): void {
  const { left, top } = areaOf(slot);
  painter.graphics.outline(shifted(MARK, left, top), COLOUR.cream);
}

export function drawRack(painter: Painter, rack: Uint8Array, colour: number): void {
  for (const [slot, tile] of rack.entries()) drawSlot(painter, slot, tile, colour);
}

export function drawNeutralRack(painter: Painter): void {
  painter.graphics.show(ATLAS.rack);
  drawRack(painter, new Uint8Array(RACK_SIZE).fill(BLANK), COLOUR.brown);
}
