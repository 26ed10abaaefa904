// What the page says about each program, and what each has use for.
import type { ProgramName } from '../../roms/release.ts';

export interface ProgramInfo {
  readonly title: string;
  readonly credit: string;
  readonly summary: string;
  readonly keys: readonly (readonly [keys: string, effect: string])[];
  /** The others look at the clock only as they start, so their logs need no waits. */
  readonly watchesClock: boolean;
  readonly isTextOnly: boolean;
}

export const PROGRAMS: Readonly<Record<ProgramName, ProgramInfo>> = {
  scramble: {
    title: 'Scramble',
    credit: 'Diana Gruber, 1990',
    summary:
      'A crossword tile game for one to four players, human or computer. Click a tile and then a square, or use the keys.',
    keys: [
      ['Arrows', 'Move the hand'],
      ['A–Z, 1–7', 'Choose a tile; a letter that you lack takes a blank'],
      ['Enter', 'Lay the chosen tile, or submit the word (also the right button)'],
      ['F1, F2', 'Exchange tiles, pass'],
      ['F3', 'Take the tiles back, or undo a turn'],
      ['F4, F5, F6', 'Stats, skill level, shuffle the rack'],
      ['Esc', 'Quit'],
    ],
    watchesClock: false,
    isTextOnly: false,
  },
  gramarcy: {
    title: 'Gramarcy',
    credit: 'Robert L. Nicolai, 1988',
    summary: 'Find the words of four letters or more that are hidden in a long one, against the clock.',
    keys: [
      ['1, 2, 3', 'Play, read the manual, switch the printer'],
      ['A–Z, Enter', 'Enter a word'],
      ['Tab', 'Delete an entry'],
      ['Esc', 'End the round; at the summary, save the scores'],
      ['PgUp, PgDn', 'Turn the pages of the manual; with Alt, go to its ends'],
      ['Alt+P', 'Print the manual'],
    ],
    watchesClock: true,
    isTextOnly: true,
  },
  bag: {
    title: 'BAG',
    credit: 'Bill McLean and Ted Emms, undated',
    summary:
      'Two players take turns to make a word of five drawn tiles and up to two letters of their own; ⎕ is a blank. ' +
      'It was printed as an APL listing, so there is no DOS original to run beside it.',
    keys: [
      ['Y, Enter', 'Claim the tiles’ value'],
      ['N, Enter', 'Pass. Only a capital N counts: any other answer scores'],
    ],
    watchesClock: false,
    isTextOnly: true,
  },
};
