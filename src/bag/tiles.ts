import { SECONDS_PER_DAY, secondsOf } from '../../bios/services/clock.ts';
import type { DateTime } from '../../bios/setup.ts';
import { CODE_PAGE_437 } from '../../roms/code-page-437.ts';
import { tileSet } from '../../roms/letter-tiles.ts';

export const FACES = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ⎕';

/** APL's quad, which stands for a blank. DOS takes its code for a backspace, so no answer can hold it. */
export const QUAD = {
  code: 0x7f,
  glyph: Uint8Array.of(0x00, 0x00, 0xfe, 0xc6, 0xc6, 0xc6, 0xc6, 0xc6, 0xc6, 0xc6, 0xfe, 0x00, 0x00, 0x00),
} as const;

/** What each code looks like once the quad is loaded. */
export const BAG_CHARACTERS: readonly string[] = CODE_PAGE_437.map((character, code) =>
  code === QUAD.code ? '⎕' : character,
);

export function codesOf(tiles: string): Uint8Array {
  return Uint8Array.from(tiles, (tile) => BAG_CHARACTERS.indexOf(tile));
}

/** Lehmer's generator, with the constants that Park and Miller call the minimal standard. */
const MULTIPLIER = 16_807;
const MODULUS = 2 ** 31 - 1;

/** The 100 tiles in the order drawn. The listing leaves the shuffle to its APL system, so this one is ours. */
export function dealAt(clock: DateTime): string {
  const day = (clock.year * 12 + clock.month) * 31 + clock.day;
  let state = 1 + ((day * SECONDS_PER_DAY + secondsOf(clock)) % (MODULUS - 1));
  const left = [...tileSet(FACES)];
  let deal = '';
  while (left.length > 0) {
    state = (state * MULTIPLIER) % MODULUS;
    deal += left.splice(state % left.length, 1)[0];
  }
  return deal;
}
