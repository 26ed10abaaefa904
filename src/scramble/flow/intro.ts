// The opening: SMARBLEC is shuffled into SCRAMBLE over a backdrop, which is kept on the hidden page.
import { type Coroutine, delay } from '../../../bios/coroutine.ts';
import { ATLAS, TILE } from '../screen/artwork.ts';
import { COLOUR } from '../screen/colours.ts';
import type { Painter } from '../screen/painter.ts';
import { rectangle, sized } from '../screen/rectangle.ts';
import { isAnyKey, pollKey } from './input.ts';

const WHOLE_SCREEN = rectangle(0, 639, 0, 349);
const FRAME_CORNER = [24, 8] as const;
const BACKDROP = { panel: rectangle(110, 452, 33, 285), x: 114, firstRow: 43, lines: 27, length: 48 } as const;
const CREDIT = 'Scramble by Diana Gruber ';
const TITLE = 'scramble';
const ROW = { x: 176, y: 153, raised: 113, author: 193 } as const;
const SIDE = { x: 54, y: 29 } as const;
const COLOURS = [COLOUR.coral, COLOUR.violet, COLOUR.green, COLOUR.salmon, COLOUR.cyan, COLOUR.blue];

const PIXELS_PER_FRAME = 2;
/** The original slid as fast as it could draw. This is about 100 frames a second, as on an AT. */
const TIME_PER_FRAME = delay(0.18);

/** The tiles that move together, and how far. */
const SLIDES: readonly (readonly [letters: string, right: number, down: number])[] = [
  ['r', 0, -24],
  ['a', 24, 0],
  ['r', -24, 0],
  ['r', 0, 24],
  ['c', 0, -24],
  ['c', -144, 0],
  ['cm', 0, 24],
  ['m', 144, 0],
  ['m', 0, -48],
  ['m', -72, 0],
  ['ble', 24, 0],
  ['m', 0, 24],
];

/** Each yield is a pause, or a moment at which a key would end the intro. */
type Scene = Generator<ReturnType<typeof delay> | 'keyCheck'>;

export function* playIntro(painter: Painter): Coroutine {
  const intro = new Intro(painter);
  for (const step of intro.scenes()) {
    if (step !== 'keyCheck') {
      yield step;
      continue;
    }
    const key = yield* pollKey(painter.machine);
    if (key !== undefined && isAnyKey(key)) break;
  }
  for (let index = 0; index < TITLE.length; index++) intro.drawSideTile(index);
}

function* waitAndCheck(ticks: number, times = 1): Scene {
  for (let each = 0; each < times; each++) {
    yield delay(ticks);
    yield 'keyCheck';
  }
}

class Intro {
  private readonly tiles = Array.from('smarblec', (letter, index) => ({
    letter,
    x: ROW.x + TILE.width * index,
    y: ROW.y as number,
  }));

  constructor(private readonly painter: Painter) {}

  *scenes(): Scene {
    yield TIME_PER_FRAME;
    this.painter.graphics.fill(WHOLE_SCREEN, COLOUR.blue);
    yield TIME_PER_FRAME;
    this.drawBackdrop();
    for (const { letter, x, y } of this.tiles) {
      yield TIME_PER_FRAME;
      this.draw(letter, x, y, COLOUR.brown);
    }
    yield* waitAndCheck(2, 9);
    for (const [letters, right, down] of SLIDES) yield* this.slide(letters, right, down);
    yield* this.rise();
    yield* this.write(TITLE, ROW.x, ROW.raised, 3);
    for (const [index, letter] of [...'by'].entries()) {
      this.draw(letter, ROW.x + TILE.width * (3 + index), ROW.y, COLOURS[index]);
      yield delay(2);
    }
    yield* this.write('diana gruber', 128, ROW.author, 2);
    for (let index = 0; index < TITLE.length; index++) {
      this.drawSideTile(index);
      this.erase(ROW.x + TILE.width * index, ROW.raised);
      yield delay(2);
    }
    yield* waitAndCheck(2, 18);
  }

  drawSideTile(index: number): void {
    this.draw(TITLE[index], SIDE.x, SIDE.y + TILE.height * index, COLOURS[index % COLOURS.length]);
  }

  private drawBackdrop(): void {
    const { painter } = this;
    painter.graphics.show(ATLAS.frame, ...FRAME_CORNER);
    painter.panel(BACKDROP.panel, COLOUR.salmon);
    for (let line = 0; line < BACKDROP.lines; line++) {
      const text = CREDIT.repeat(3)
        .slice(line % CREDIT.length)
        .slice(0, BACKDROP.length);
      const ink = line % 2 === 0 ? COLOUR.pink : COLOUR.grey;
      painter.text(text, BACKDROP.x, BACKDROP.firstRow + 9 * line, { ink, paper: COLOUR.salmon, pitch: 7 });
    }
    painter.graphics.keep(BACKDROP.panel);
  }

  private *slide(letters: string, right: number, down: number): Scene {
    const moving = this.tiles.filter(({ letter }) => letters.includes(letter));
    for (let moved = 0; moved < Math.abs(right + down); moved += PIXELS_PER_FRAME) {
      for (const tile of moving) {
        this.erase(tile.x, tile.y);
        tile.x += PIXELS_PER_FRAME * Math.sign(right);
        tile.y += PIXELS_PER_FRAME * Math.sign(down);
      }
      for (const { letter, x, y } of moving) this.draw(letter, x, y, COLOUR.brown);
      yield TIME_PER_FRAME;
    }
    yield 'keyCheck';
  }

  /** Bug "clipped tiles": they rise without their bottom row. */
  private *rise(): Scene {
    for (let y = ROW.y - PIXELS_PER_FRAME; y >= ROW.raised; y -= PIXELS_PER_FRAME) {
      for (const { letter, x } of this.tiles) this.draw(letter, x, y, COLOUR.brown);
      this.painter.graphics.show(sized(ROW.x, y + TILE.height - 1, TILE.width * TITLE.length, 1 + PIXELS_PER_FRAME));
      yield TIME_PER_FRAME;
      yield 'keyCheck';
    }
    yield delay(4);
  }

  private *write(words: string, x: number, y: number, ticks: number): Scene {
    let drawn = 0;
    for (const [index, letter] of [...words].entries()) {
      if (letter === ' ') continue;
      this.draw(letter, x + TILE.width * index, y, COLOURS[drawn++ % COLOURS.length]);
      yield* waitAndCheck(ticks);
    }
  }

  private draw(letter: string, x: number, y: number, colour: number): void {
    this.painter.tile(letter.charCodeAt(0), x, y, colour);
  }

  private erase(x: number, y: number): void {
    this.painter.graphics.show(sized(x, y, TILE.width, TILE.height));
  }
}
