// Where two sides' sounds differ. Pitches and their order are exact. Lengths may differ by a tick of the clock, since a
// program that times a tone by the clock starts it at any moment of a tick.
import { type Sound, TIMER_HERTZ, type Tone } from '../../bios/board/sound-log.ts';
import { TICKS_PER_SECOND } from '../../bios/services/clock.ts';

const TICK_SECONDS = 1 / TICKS_PER_SECOND;

export function countTones({ tones, dropped }: Sound): number {
  return dropped + tones.length;
}

/** Tones count from 0 at the program's start. */
export function toneAt({ tones, dropped }: Sound, index: number): Tone | undefined {
  return tones[index - dropped];
}

export function hertzOf({ divisor }: Tone): number {
  return Math.round((10 * TIMER_HERTZ) / divisor) / 10;
}

export function milliseconds(seconds: number): string {
  return `${Math.round(1000 * seconds)} ms`;
}

function describeTone(tone: Tone | undefined): string {
  if (!tone) return 'nothing';
  return `${hertzOf(tone)} Hz (divisor ${tone.divisor}) for ${milliseconds(tone.seconds)}`;
}

function isWithinATick(one: number, other: number): boolean {
  return Math.abs(one - other) <= TICK_SECONDS;
}

function compareTones(original: Tone | undefined, port: Tone | undefined): string | undefined {
  if (!original || !port || original.divisor !== port.divisor || !isWithinATick(original.seconds, port.seconds)) {
    return `the original sounds ${describeTone(original)}, the port ${describeTone(port)}`;
  }
  if (original.input !== port.input) {
    return `the original sounds it after input ${original.input}, the port after input ${port.input}`;
  }
  // The time between two tunes is that of the program's work and the user's, which is not compared.
  if ((original.startsTune && port.startsTune) || isWithinATick(original.silence, port.silence)) return undefined;
  return `the silence before it lasts ${milliseconds(original.silence)} in the original, and ${milliseconds(port.silence)} in the port`;
}

/** The offset is the number of the first tone that differs. */
export function compareSounds(
  original: Sound | undefined,
  port: Sound | undefined,
): { offset: number; message: string } | undefined {
  if (!original || !port) return undefined;
  const end = Math.max(countTones(original), countTones(port));
  for (let offset = Math.max(original.dropped, port.dropped); offset < end; offset++) {
    const problem = compareTones(toneAt(original, offset), toneAt(port, offset));
    if (problem) return { offset, message: `at tone ${offset} ${problem}` };
  }
  return undefined;
}
