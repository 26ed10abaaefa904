import { GRAPHICS, SEQUENCER } from '../../../ega/registers.ts';
import {
  BUFFER,
  call,
  GRAPHICS_SEGMENT,
  hideCursor,
  holdButtons,
  look,
  read,
  type Step,
  setBlinking,
  setMode,
  write,
  writeBytes,
} from '../steps.ts';
import { noiseInCells, noiseInPlanes } from './card.ts';
import { type Dice, repeat } from './dice.ts';
import { saveCells, savePlanes } from './memory.ts';

export const MOUSE = { reset: 0, show: 1, hide: 2, status: 3, move: 4, presses: 5, releases: 6 } as const;

export const mouse = (ax: number, bx = 0) => call(0x33, { ax, bx });
export const movePointer = (cx: number, dx: number) => call(0x33, { ax: MOUSE.move, cx, dx });

/** The pointer over noise, at the edges and beyond them, with nested hides and the buttons' histories. */
export function mouseCalls(dice: Dice, mode: number): Step[] {
  const isGraphics = mode === 0x10;
  const saveScreen = isGraphics ? savePlanes : saveCells;
  const wander = () => [movePointer(dice.between(-20, 660), dice.between(-20, 370)), mouse(MOUSE.status)];
  const click = () => [
    ...wander(),
    holdButtons(dice.below(4)),
    mouse(MOUSE.status),
    mouse(dice.pick([MOUSE.presses, MOUSE.releases]), dice.below(2)),
  ];
  const corners = [movePointer(0, 0), movePointer(635, 345), movePointer(639, 100)];
  return [
    ...(isGraphics ? noiseInPlanes(dice) : [setMode(mode), hideCursor(), setBlinking(false), ...noiseInCells(dice)]),
    mouse(MOUSE.reset),
    mouse(MOUSE.status),
    mouse(MOUSE.show),
    look(),
    ...corners.flatMap((move) => [move, ...saveScreen()]),
    ...repeat(8, (shift) => [movePointer(8 * dice.below(78) + shift, dice.below(350)), ...saveScreen()]),
    ...repeat(10, () => [...wander(), mouse(dice.pick([MOUSE.show, MOUSE.show, MOUSE.hide])), ...saveScreen()]),
    ...repeat(16, click),
    holdButtons(0),
    mouse(MOUSE.reset),
    ...[MOUSE.presses, MOUSE.releases].flatMap((service) => [mouse(service, 0), mouse(service, 1)]),
    ...saveScreen(),
    mouse(MOUSE.show),
    setMode(mode),
    ...wander(),
    ...saveScreen(),
    movePointer(dice.below(640) | 1, dice.below(350) | 1),
    ...[0x01, 0x03, 0x10].flatMap((next) => [setMode(next), mouse(MOUSE.status)]),
  ];
}

export const GROUP = { sequencer: 0x08, graphics: 0x10 } as const;

/** The pointer within limits, and writes to memory under registers that were set through the driver. */
export function driverCalls(dice: Dice): Step[] {
  const confine = () => [
    call(0x33, { ax: 0x07, cx: dice.below(640), dx: dice.below(640) }),
    call(0x33, { ax: 0x08, cx: dice.below(350), dx: dice.below(350) }),
    mouse(MOUSE.status),
    ...repeat(3, () => [movePointer(dice.below(640), dice.below(350)), mouse(MOUSE.status)]),
  ];
  const paint = (offset: number) => [
    call(0x10, { ah: 0xf1, dx: GROUP.graphics, bl: GRAPHICS.bitMask, bh: dice.byte() }),
    ...writeBytes(BUFFER, 0, [dice.below(16), dice.below(16)]),
    call(0x10, { ah: 0xf3, dx: GROUP.graphics, ch: GRAPHICS.setReset, cl: 2 }),
    ...writeBytes(BUFFER, 0, [GROUP.sequencer, 0, SEQUENCER.mapMask, dice.below(16)]),
    call(0x10, { ah: 0xf5, cx: 1 }),
    read(GRAPHICS_SEGMENT, offset),
    write(GRAPHICS_SEGMENT, offset, dice.byte()),
  ];
  return [
    setMode(0x10),
    mouse(MOUSE.reset),
    ...repeat(20, confine),
    ...[0x0c, 0x1d, 0x1e].map((service) => mouse(service)),
    ...[0x0f, 0x13].map((ax) => call(0x33, { ax, cx: 8, dx: 16 })),
    mouse(0x21),
    movePointer(639, 349),
    mouse(MOUSE.status),
    ...repeat(40, paint),
    ...savePlanes(),
  ];
}
