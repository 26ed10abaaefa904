import { type Coroutine, WATCHING_CLOCK } from '../../../bios/coroutine.ts';
import { secondsOf } from '../../../bios/services/clock.ts';
import type { Game } from '../game.ts';
import { BORDER, type Caption, showCaptions } from './style.ts';

const WHITE_ON_RED = 0x4f;
const CLOCK_CHANGES = 15;

const NOTICE: readonly Caption[] = [
  [2, 15, 'This program, provided as shareware, was written by'],
  [4, 34, 'Robert L. Nicolai.'],
  [5, 34, '4038 N. Ninth St.'],
  [6, 34, 'St. Louis, MO  63147-3441'],
  [9, 16, 'A suggested donation of $25 would be appreciated.'],
  [15, 15, 'An advanced version of this game is available for $50.'],
  [17, 8, 'It comes with a data base of 23,500 words and printed documentation.'],
  [19, 15, 'It will analyze any word and can update the data base.'],
];

export function* showExitScreen({ machine, screen }: Game): Coroutine {
  screen.setWidth(80).colour(WHITE_ON_RED).border(BORDER.elsewhere).clear();
  showCaptions(screen, NOTICE);
  screen.newLine();
  for (let changes = 0; changes < CLOCK_CHANGES; changes++) {
    const seen = secondsOf(machine.clock.time());
    while (secondsOf(machine.clock.time()) === seen) yield WATCHING_CLOCK;
  }
}
