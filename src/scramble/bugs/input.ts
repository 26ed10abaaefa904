// Scramble's bugs of keys, clicks and dialogs.
import { type Actions, type Bug, check } from '../../../harness/bugs.ts';
import {
  clickAt,
  clickOn,
  EXCHANGES,
  HUMAN_THEN_COMPUTER,
  lay,
  PASS,
  recorded,
  SHUFFLE,
  STATS,
  submit,
  TWO_HUMANS,
  UNDO,
} from './scenarios.ts';

const SKILL = '{f5}';

function wholeRackAlong(row: number, challenges: number): Actions {
  return [...clickOn(`B${row}`), lay('1234567') + submit(challenges)];
}

/** A game of solitaire that ends with gaps in the rack and one tile in the bag. */
const BAG_RUN_DOWN: Actions = [
  `1{enter}{f1}q{enter}y${UNDO}`,
  ...wholeRackAlong(8, 3),
  ...wholeRackAlong(9, 7),
  ...[10, 11, 12, 13, 14, 7, 6, 5, 4, 3, 2].flatMap((row) => wholeRackAlong(row, 8)),
  ...clickOn('B15'),
  lay('123') + submit(4),
  ...clickOn('B1'),
  lay('7') + submit(1) + UNDO,
];

export const SCRAMBLE_INPUT_BUGS: readonly Bug[] = [
  {
    name: 'named blank stays',
    effect: 'A blank that is selected by typing a letter keeps that name through F2 and F6.',
    shownBy: recorded('named-blank-laid', [`${TWO_HUMANS}${PASS}q${SHUFFLE}${lay('3')}`, check('still-q')]),
    look: 'The blank was chosen by its slot after a shuffle, and has gone down as Q.',
  },
  {
    name: 'punctuation names a blank',
    effect: 'The characters from ) to @, apart from 1 to 7, are taken for letters.',
    shownBy: recorded('punctuation-blank', [
      TWO_HUMANS + PASS + lay('t)') + submit(),
      check('challenge'),
      'a1',
      ...clickAt(275, 175),
      '2',
      ...clickAt(300, 175),
      submit(3) + STATS,
      check('phantom-84'),
    ]),
    look: 'Stats lists the letters t), and a word beside them has scored 91.',
  },
  {
    name: 'hidden selection',
    effect: 'After a cancelled exchange a tile is still selected, unseen.',
    shownBy: EXCHANGES,
    at: 'laid',
    look: 'Enter has laid the U, though no tile was outlined one step earlier.',
  },
  {
    name: 'discard nothing',
    effect: 'Exchanging no tiles is accepted, and costs the turn.',
    shownBy: EXCHANGES,
    at: 'discard-nothing',
    look: 'Esc has not cancelled the exchange: it offers to discard 0 tiles.',
  },
  {
    name: 'marked gap',
    effect: 'An empty slot can be marked for exchange, and counts each time.',
    shownBy: recorded('marked-gap', [...BAG_RUN_DOWN, '{f1}22{enter}', check('counted-each-time')], { ticks: 114 }),
    look: 'Only the empty second slot is marked, and that is too many tiles.',
  },
  {
    name: 'cursor beyond the edge',
    effect: "After a computer's word that ends on the edge, a tile can be laid on the frame.",
    shownBy: recorded(
      'beyond-the-edge',
      [
        `${HUMAN_THEN_COMPUTER}${lay('1')}{left}{down}${lay('23456')}${submit(1)}`,
        check('hand'),
        lay('12'),
        check('on-the-frame'),
      ],
      { ticks: 1010 },
    ),
    look: 'T and R lie below the bottom row.',
  },
  {
    name: 'delayed Enter',
    effect: 'A right click in a dialog acts as Enter once the dialog has closed.',
    shownBy: recorded('delayed-enter', [`${TWO_HUMANS}z${STATS}`, { click: 'right' }, '{esc}', check('laid')]),
    look: 'Closing Stats has laid the Z.',
  },
  {
    name: 'Esc means hard',
    effect: 'Esc in the skill dialog sets the level to hard.',
    shownBy: recorded('esc-means-hard', [
      `${HUMAN_THEN_COMPUTER}${SKILL}e${SKILL}`,
      check('easy'),
      `{esc}${SKILL}`,
      check('hard'),
    ]),
    look: 'The level was easy before Esc closed this dialog.',
  },
  {
    name: 'quit while thinking',
    effect: "Quitting during the computer's search finishes the game instead of leaving it.",
    shownBy: recorded('quit-while-thinking', [
      HUMAN_THEN_COMPUTER + PASS,
      { keys: '{esc}', poll: 5 },
      'y{enter}',
      check('result'),
    ]),
    look: 'The result says that player 2 is out of tiles, and deducts for seven.',
  },
];
