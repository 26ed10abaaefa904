// A picture in the game's sixteen colours, and the few ways of drawing on it.
import type { Picture } from './picture.ts';

/** The entries of the game's palette that the artwork uses. */
export const COLOUR = {
  black: 0,
  navy: 1,
  green: 2,
  teal: 3,
  red: 4,
  peach: 5,
  brown: 6,
  grey: 7,
  slate: 8,
  violet: 9,
  aqua: 11,
  coral: 12,
  pink: 13,
  cream: 14,
  white: 15,
} as const;

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Area extends Point {
  readonly width: number;
  readonly height: number;
}

/** A negative margin grows the area. */
export function inset({ x, y, width, height }: Area, across: number, down: number = across): Area {
  return { x: x + across, y: y + down, width: width - 2 * across, height: height - 2 * down };
}

export class Canvas {
  readonly pixels: Uint8Array;
  readonly area: Area;

  /** `area` gives the coordinates that drawing uses. Whatever falls outside it is dropped. */
  constructor(area: Area, colour: number) {
    this.area = area;
    this.pixels = new Uint8Array(area.width * area.height).fill(colour);
  }

  plot(x: number, y: number, colour: number): void {
    const { width, height } = this.area;
    const [column, row] = [x - this.area.x, y - this.area.y];
    if (column >= 0 && column < width && row >= 0 && row < height) this.pixels[row * width + column] = colour;
  }

  /** `corner` is how many pixels each row gives up at both ends, from the top and the bottom inwards. */
  fill(area: Area, paint: number | ((x: number, y: number) => number), corner: readonly number[] = []): void {
    for (let row = 0; row < area.height; row++) {
      const cut = corner[Math.min(row, area.height - 1 - row)] ?? 0;
      const y = area.y + row;
      for (let x = area.x + cut; x < area.x + area.width - cut; x++)
        this.plot(x, y, typeof paint === 'number' ? paint : paint(x, y));
    }
  }

  /** Draws each mark that `inks` has a colour for. */
  stamp(rows: Picture, at: Point, inks: Readonly<Record<string, number>>): void {
    for (const [y, row] of rows.entries())
      for (const [x, mark] of [...row].entries()) if (mark in inks) this.plot(at.x + x, at.y + y, inks[mark]);
  }

  /** Draws a picture's `#` marks in the middle of an area. */
  centre(rows: Picture, area: Area, ink: number): void {
    const x = area.x + ((area.width - rows[0].length) >> 1);
    this.stamp(rows, { x, y: area.y + ((area.height - rows.length) >> 1) }, { '#': ink });
  }

  paste({ area, pixels }: Canvas, at: Point): void {
    this.fill({ ...area, ...at }, (x, y) => pixels[(y - at.y) * area.width + x - at.x]);
  }
}
