// The one place where the harness meets the programs.
import { strToU8 } from 'fflate';
import type { Program } from '../bios/coroutine.ts';
import { CODE_PAGE_437 } from '../roms/code-page-437.ts';
import type { ProgramName } from '../roms/release.ts';
import { bag } from '../src/bag/bag.ts';
import { BAG_CHARACTERS, dealAt } from '../src/bag/tiles.ts';
import { createGramarcy } from '../src/gramarcy/gramarcy.ts';
import type { RoundReview } from '../src/gramarcy/tools/round-review.ts';
import type { GameView } from '../src/scramble/game-view.ts';
import { createScramble } from '../src/scramble/scramble.ts';
import { type Scenario, setupOf } from './scenario/scenario.ts';

export type { GameView, Place, TileMove } from '../src/scramble/game-view.ts';
export { createScramble } from '../src/scramble/scramble.ts';

/** What tools may see of a running program, filled in as it gets that far. Looking changes nothing. */
export interface Views {
  game?: GameView;
  lastRound?: RoundReview;
}

export function programFor({ program, deal }: Pick<Scenario, 'program' | 'deal'>, views: Views = {}): Program {
  if (program === 'bag') return bag(deal);
  if (program === 'scramble') return createScramble({ onGame: (game) => Object.assign(views, { game }) });
  return createGramarcy({ onRound: (lastRound) => Object.assign(views, { lastRound }) });
}

/** Adds BAG's deal, so that a saved scenario does not depend on how a release shuffles. */
export function completeStart<T extends Omit<Scenario, 'steps'>>(start: T): T {
  if (start.program !== 'bag' || start.deal !== undefined) return start;
  return { ...start, deal: dealAt(setupOf(start).clock) };
}

/** What each of the 256 codes looks like on that program's screen. */
export function charactersOf(program: ProgramName): readonly string[] {
  return program === 'bag' ? BAG_CHARACTERS : CODE_PAGE_437;
}

/** The console's text as a transcript file. Only BAG, whose original ran on a terminal and not a PC, has one. */
export function transcriptOf(program: ProgramName | undefined, consoleText: string): Uint8Array | undefined {
  if (program !== 'bag') return undefined;
  const lines = consoleText
    .split('\r\n')
    .map((line) => line.replace(/[^\t]/g, (character) => BAG_CHARACTERS[character.charCodeAt(0)]));
  return strToU8(lines.join('\n'));
}
