// Scramble's bugs of drawing.
import { type Bug, check } from '../../../harness/bugs.ts';
import {
  clickAt,
  EXCHANGES,
  lay,
  NAMED_BLANK,
  PASS,
  POINTER_AWAY,
  recorded,
  SHUFFLE,
  STATS,
  submit,
  TWO_HUMANS,
  UNDO,
} from './scenarios.ts';

const BLANK_THEN_A = TWO_HUMANS + PASS + lay('3a');
const ONE_TILE_BELOW = ['1', ...clickAt(300, 175), submit(1)];

const PROMPTED_Z = recorded('blank-prompt', [
  BLANK_THEN_A,
  { move: [270, 142] },
  `${submit()}zy`,
  POINTER_AWAY,
  check('sliver-and-ring'),
]);

export const SCRAMBLE_SCREEN_BUGS: readonly Bug[] = [
  {
    name: 'holes under the pointer',
    effect: 'Some drawing is done with the pointer showing, and the old pixels come back when it moves.',
    shownBy: recorded('holes-under-the-pointer', [
      TWO_HUMANS,
      { move: [200, 325] },
      SHUFFLE,
      POINTER_AWAY,
      check('shuffled'),
    ]),
    look: 'The second tile is a Z, worth 10, under the O that was there before the shuffle.',
  },
  {
    name: 'wrong ring',
    effect: "A blank named at the prompt can take its ring's colour from the pointer.",
    shownBy: PROMPTED_Z,
    look: 'The ring around the blank Z is white, not the pink of its square.',
  },
  {
    name: 'sliver of ten',
    effect: 'A blank named Q or Z at the prompt keeps part of the value 10.',
    shownBy: PROMPTED_Z,
    look: 'A white sliver stands at the right of the blank Z.',
  },
  {
    name: 'prompt off the screen',
    effect: "The prompt for a blank's letter hangs off the bottom of the screen and hides the rack.",
    shownBy: recorded('prompt-off-the-screen', [BLANK_THEN_A + submit(), check('prompt')]),
    look: 'The box has no bottom edge.',
  },
  {
    name: 'stale rack slot',
    effect: 'A named blank is not drawn, so its slot shows what was there before.',
    shownBy: NAMED_BLANK,
    at: 'stale-slot',
    look: 'The third slot keeps its outline after the shuffle, though nothing is selected.',
  },
  {
    name: 'hand on the banner',
    effect: 'The hand carries a piece of the exchange banner onto the board.',
    shownBy: EXCHANGES,
    look: 'There are letters of the banner on square I14.',
  },
  {
    name: 'undone points',
    effect: "Undo shows the undone turn's points beside another player.",
    shownBy: recorded('undone-points', [TWO_HUMANS + lay('zip') + submit(1), ...ONE_TILE_BELOW, UNDO, check('kept')]),
    look: 'The 3 beside player 1 was scored by player 2.',
  },
  {
    name: 'stats out of step',
    effect: 'After an opening pass or exchange, scrolling Stats loses or doubles a line.',
    shownBy: recorded('stats-out-of-step', [
      TWO_HUMANS + PASS + lay('tun') + submit(1),
      ...ONE_TILE_BELOW,
      `${PASS}${STATS}{down}`,
      check('moved-too-soon'),
      '{down}{up}{up}',
      check('back-at-the-top'),
    ]),
    look: 'TUN was played once, and is listed twice.',
  },
  {
    name: 'old turn box',
    effect: "The turn box stays on the screen through the next game's set-up.",
    shownBy: recorded('play-again', [`${TWO_HUMANS}${lay('12')}3{esc}yy`, check('old-turn-box')], { mouse: false }),
    look: "At the bottom left it is still player 1's turn.",
  },
  {
    name: 'clipped tiles',
    effect: "The intro's tiles rise without their bottom row.",
    // With a check, the page would hurry past the intro. The recording has its pictures.
    shownBy: recorded('clipped-tiles', []),
    look: 'Watch the foot of the title as it rises.',
  },
];
