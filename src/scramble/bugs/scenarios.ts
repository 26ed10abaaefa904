// The parts of Scramble's demonstrations, and those that show bugs of more than one kind.
import { type Actions, check, demonstrator, entered } from '../../../harness/bugs.ts';
import type { Step } from '../../../harness/scenario/scenario.ts';

export const { recorded } = demonstrator('scramble');

/** At the usual clock they are dealt IOEPUZU, and TN?UTAE with its blank. */
export const TWO_HUMANS = '22{enter}';
export const HUMAN_THEN_COMPUTER = '2{enter}';
export const PASS = '{f2}';
export const UNDO = '{f3}';
export const STATS = '{f4}';
export const SHUFFLE = '{f6}';
export const POINTER_AWAY: Step = { move: [0, 0] };

/** Lays each tile at the cursor. A digit is a slot of the rack. */
export const lay = entered;

/** Submits the laid tiles, and insists on this many words that are not in the dictionary. */
export function submit(challenges = 0): string {
  return `{enter}${'y'.repeat(challenges)}`;
}

export function clickAt(x: number, y: number): Actions {
  return [{ move: [x, y] }, { click: 'left' }];
}

/** A square is named by the labels around the free disk's board, from A1 to O15. */
export function clickOn(square: string): Actions {
  const [column, row] = [square.charCodeAt(0) - 'A'.charCodeAt(0), Number(square.slice(1)) - 1];
  return clickAt(110 + 24 * column, 32 + 18 * row);
}

/** The first two tiles go on these squares, and the cursor then follows their direction. */
export function layFrom(first: string, second: string, tiles: string): Actions {
  return [
    tiles[0],
    ...clickOn(first),
    tiles[1],
    ...clickOn(second),
    ...(tiles.length > 2 ? [lay(tiles.slice(2))] : []),
  ];
}

export const NAMED_BLANK = recorded('named-blank-stays', [
  `${TWO_HUMANS}${PASS}q${SHUFFLE}`,
  check('stale-slot'),
  `{f1}x${submit(1)}${STATS}`,
  check('lost-blank'),
]);

export const EXCHANGES = recorded('hidden-selection', [
  `${TWO_HUMANS}5{f1}{enter}n{enter}`,
  check('laid'),
  `${UNDO}{f1}${'{down}'.repeat(6)}{esc}`,
  check('discard-nothing'),
  '{enter}{up}',
  check('banner'),
]);
