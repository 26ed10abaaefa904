import { expect, test } from 'vitest';
import type { Session } from '../../../harness/session.ts';
import { COLOUR } from '../../../src/scramble/screen/colours.ts';
import { play } from '../../support/machine.ts';
import { SWEEP } from '../../support/sweep.ts';
import { CLOCK, openWorkbench, PHONE, sessionAfter, type Workbench } from '../../support/workbench.ts';

type Point = [x: number, y: number];

const square = (column: number, row: number): Point => [116 + 24 * column, 34 + 18 * row];
const slot = (index: number): Point => [188 + 24 * index, 332];
/** The first rack at this clock is IOEPUZU. */
const PIE = [slot(3), square(7, 7), slot(0), square(8, 7), slot(2), square(9, 7)];
const clicks = (points: Point[]) => points.flatMap((move) => [{ move }, { click: 'left' } as const]);

async function openScramble(context, viewport?) {
  const bench = await openWorkbench(context, { program: 'scramble', viewport });
  await bench.flatOut();
  await bench.restartAt(CLOCK);
  await bench.settled();
  return { bench, session: sessionAfter({ program: 'scramble', clock: CLOCK, steps: [] }) };
}

async function openBoard(context) {
  const { bench, session } = await openScramble(context);
  await bench.type('2{Enter}');
  await bench.settled();
  return { bench, session: play(session, '2{enter}') };
}

/** How many squares have a player's colour in their top left corner, clear of any lettering. */
function tilesOf({ machine }: Session, colour: number) {
  const squares = Array.from({ length: 15 * 15 }, (_, at) => square(at % 15, Math.floor(at / 15)));
  return squares.filter(([x, y]) => machine.video.readPixel(x - 9, y - 7) === colour).length;
}

async function inputsOf(bench: Workbench) {
  return (await bench.scenario()).steps.filter((step) => !('check' in step));
}

test('a word is played by mouse, and the computer answers', async (context) => {
  const { bench, session } = await openBoard(context);
  for (const point of PIE) await bench.clickAt(...point);
  await bench.expectPicture(play(session, ...clicks(PIE)));
  expect(tilesOf(session, COLOUR.blue)).toBe(0);
  await bench.clickAt(...slot(6), 'right');
  await bench.expectPicture(play(session, { move: slot(6) }, { click: 'right' }));
  expect(tilesOf(session, COLOUR.red)).toBe(3);
  expect(tilesOf(session, COLOUR.blue)).toBeGreaterThan(0);
});

test('corner squares and pixels are hit at each pixel ratio, before and after a resize', SWEEP, async (context) => {
  const { bench, session } = await openBoard(context);
  // The outermost pixels that count as the board.
  const corners: Point[] = [
    [104, 26],
    [463, 26],
    [104, 294],
    [463, 294],
  ];
  const points = corners.flatMap((corner, index) => [slot(index), corner]);
  for (const deviceScaleFactor of [1, 1.5, 2]) {
    for (const size of [
      { width: 1440, height: 900 },
      { width: 801, height: 777 },
    ]) {
      await bench.page.setViewport({ ...size, deviceScaleFactor });
      for (const point of points) await bench.clickAt(...point);
      await bench.expectPicture(play(session, ...clicks(points)));
      expect(tilesOf(session, COLOUR.red)).toBeGreaterThanOrEqual(3);
      await bench.type('{F3}');
      play(session, '{f3}');
    }
  }
});

test('a button that is released outside the picture does not stay down', async (context) => {
  const { bench, session } = await openBoard(context);
  const { mouse } = bench.page;
  await mouse.move(...(await bench.pointOf(...slot(3))));
  await mouse.down();
  await mouse.move(2, 2);
  await mouse.up();
  await mouse.move(...(await bench.pointOf(...square(1, 1))));
  await bench.clickAt(...square(7, 7));
  const steps = [...clicks([slot(3)]), { move: square(1, 1) }, ...clicks([square(7, 7)])];
  await bench.expectPicture(play(session, ...steps));
  expect(await inputsOf(bench)).toEqual([{ keys: '2{enter}' }, ...steps]);
});

test.for([
  ['upright', PHONE],
  ['on its side', { ...PHONE, width: PHONE.height, height: PHONE.width }],
] as const)('a phone %s plays whole turns by touch and on-screen keys', SWEEP, async ([, viewport], context) => {
  const { bench, session } = await openScramble(context, viewport);
  async function tapKeys(...names: string[]) {
    for (const name of names) await (await bench.button(name, '.keys')).tap();
    await bench.settled();
  }
  await bench.page.evaluate(() => scrollTo(0, 0));
  const lowest = await bench.page.$$eval('#port, .keys', (all) =>
    all.map((each) => each.getBoundingClientRect().bottom),
  );
  expect(Math.max(...lowest)).toBeLessThanOrEqual(viewport.height);

  await tapKeys('2', 'Enter');
  for (const point of PIE.slice(0, 4)) await bench.page.touchscreen.tap(...(await bench.pointOf(...point)));
  await tapKeys('e', 'Enter', 'Enter');
  await tapKeys('F2');

  // A finger is wider than one of the machine's pixels, so the taps are taken from the log.
  const steps = await inputsOf(bench);
  expect(steps.filter((step) => !('move' in step))).toEqual([
    { keys: '2{enter}' },
    ...Array(4).fill({ click: 'left' }),
    { keys: 'e{enter}{enter}{f2}' },
  ]);
  await bench.expectPicture(play(session, ...steps));
  expect(tilesOf(session, COLOUR.red)).toBe(3);
  expect(tilesOf(session, COLOUR.blue)).toBeGreaterThan(1);
});
