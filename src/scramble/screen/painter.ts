// The things that the screen is made of: text, panels, buttons and tiles.
import type { Machine } from '../../../bios/machine.ts';
import { BLANK, isLetter, LETTER_A, type Tile } from '../rules/tiles.ts';
import { type Artwork, type ArtworkFiles, ATLAS, BUTTON, GLYPH_SIZE, loadArtwork } from './artwork.ts';
import { COLOUR, PALETTE_CHANGES } from './colours.ts';
import { Graphics } from './graphics.ts';
import { type Rectangle, rectangle, sized } from './rectangle.ts';

export type DialogName =
  | 'players'
  | 'lineUp'
  | 'skill'
  | 'exchange'
  | 'blank'
  | 'challenge'
  | 'notice'
  | 'confirm'
  | 'quit'
  | 'stats'
  | 'result'
  | 'playAgain';

export interface Pen {
  readonly ink: number;
  readonly paper: number;
  /** Pixels from one character to the next; 8 unless given. */
  readonly pitch?: number;
}

export interface Label {
  readonly text: string;
  /** Its bottom row, from the top of the button. */
  readonly row: number;
  readonly ink: number;
  readonly pitch?: number;
}

export interface Button {
  readonly x: number;
  readonly y: number;
  readonly labels: readonly Label[];
}

const LABEL_ROWS = [[18], [14, 25], [10, 19, 28]];
const ASTERISK = 0x2a;

/** A button has one to three lines, of which the last is in colour. */
export function button(x: number, y: number, ...lines: string[]): Button {
  const labels = lines.map((text, index) => ({
    text,
    row: LABEL_ROWS[lines.length - 1][index],
    ink: index === lines.length - 1 ? COLOUR.coral : COLOUR.black,
  }));
  return { x, y, labels };
}

export function areaOf({ x, y }: Button): Rectangle {
  return sized(x, y, BUTTON.width, BUTTON.height);
}

/** Aligns the value to the right in at least this many characters. */
export function padded(value: number, width: number): string {
  return String(value).padStart(width);
}

export class Painter {
  /** The one in front is last. */
  readonly openDialogs: DialogName[] = [];
  readonly graphics: Graphics;
  readonly artwork: Artwork;

  /** Switches to graphics mode. */
  constructor(
    readonly machine: Machine,
    files: ArtworkFiles,
  ) {
    machine.video.setMode(0x10);
    for (const [index, colour] of PALETTE_CHANGES) machine.video.setPaletteRegister(index, colour);
    this.graphics = new Graphics(machine.bus);
    this.artwork = loadArtwork(this.graphics, files);
  }

  /** Bug "holes under the pointer": where drawing goes without this, the driver later puts the old pixels back. */
  hidingPointer(draw: () => void): void {
    this.machine.mouse.hide();
    draw();
    this.machine.mouse.show();
  }

  text(text: string, x: number, bottom: number, { ink, paper, pitch = GLYPH_SIZE }: Pen): void {
    if (text === '') return;
    const top = bottom - GLYPH_SIZE + 1;
    this.graphics.fill(sized(x, top, text.length * pitch, GLYPH_SIZE), paper);
    for (let index = 0; index < text.length; index++) {
      const code = text.charCodeAt(index);
      const glyph = this.artwork.glyphs.get(code === BLANK ? ASTERISK : code);
      if (glyph) this.graphics.paint(glyph, x + index * pitch, top, ink);
    }
  }

  centred(text: string, { left, right }: Pick<Rectangle, 'left' | 'right'>, bottom: number, pen: Pen): void {
    this.text(text, left + ((right - left) >> 1) - ((text.length * (pen.pitch ?? GLYPH_SIZE) - 1) >> 1), bottom, pen);
  }

  panel(area: Rectangle, colour: number): void {
    const { graphics } = this;
    const { left, right, top, bottom } = area;
    graphics.fill(area, colour);
    for (const i of [0, 1]) graphics.fill(rectangle(left + i, right - i, top + i, top + i), COLOUR.aqua);
    for (const i of [0, 1, 2]) graphics.fill(rectangle(left + i, right - i, bottom - i, bottom - i), COLOUR.red);
    for (const i of [0, 1, 2]) graphics.fill(rectangle(left + i, left + i, top + i, bottom - i), COLOUR.coral);
    for (const i of [0, 1, 2]) graphics.fill(rectangle(right - i, right - i, top + i, bottom - i), COLOUR.cyan);
  }

  button(button: Button): void {
    this.graphics.show(ATLAS.button, button.x, button.y);
    this.labels(button, COLOUR.cream);
  }

  labels(button: Button, paper: number): void {
    for (const { text, row, ink, pitch } of button.labels)
      this.centred(text, areaOf(button), button.y + row, { ink, paper, pitch });
  }

  /** Bug "stale rack slot": a named blank is not drawn at all. */
  tile(tile: Tile, x: number, y: number, colour: number): void {
    if (!isLetter(tile) && tile !== BLANK) return;
    const { graphics, artwork } = this;
    for (const [layer, stencil] of artwork.tileBody)
      graphics.paint(stencil, x, y, layer === COLOUR.brown ? colour : layer);
    if (tile !== BLANK) graphics.paint(artwork.faces[tile - LETTER_A], x, y, COLOUR.white);
  }
}
