// sound.jsonl in a version 2 recording: a line for each tone.
import { z } from 'zod';
import { TIMER_HERTZ, type Tone } from '../../bios/board/sound-log.ts';
import { formatJsonLines, parseJsonLines } from './json-lines.ts';

/** This many keep apart the pitches of all the timer's divisors. */
const DECIMALS = 4;

const LINE = z.strictObject({
  input: z.int().nonnegative(),
  startsTune: z.boolean(),
  silence: z.number().nonnegative(),
  hertz: z.number().positive(),
  seconds: z.number().nonnegative(),
});

function rounded(value: number): number {
  return Number(value.toFixed(DECIMALS));
}

export function formatTones(tones: readonly Tone[]): Uint8Array {
  return formatJsonLines(
    tones.map(({ input, startsTune, silence, divisor, seconds }) => ({
      input,
      startsTune,
      silence: rounded(silence),
      hertz: rounded(TIMER_HERTZ / divisor),
      seconds: rounded(seconds),
    })),
  );
}

export function parseTones(bytes: Uint8Array, expected: number): Tone[] {
  return parseJsonLines(bytes, LINE, expected).map(({ hertz, ...rest }) => ({
    ...rest,
    divisor: Math.round(TIMER_HERTZ / hertz),
  }));
}
