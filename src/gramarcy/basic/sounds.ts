// BASIC's two sounds. It times them by the timer's interrupt, which it makes 32 times as fast while one plays.
// The timer takes up its new count only at the end of a half period, so on a PC the first note after a silence is longer
// by 0 to 27 ms, as chance has it. These are the lengths that BASIC asks for.
import type { Note } from '../../../bios/board/speaker.ts';
import { TICKS_PER_SECOND } from '../../../bios/services/clock.ts';

const TICK_SECONDS = 1 / TICKS_PER_SECOND;

export const BEEP: readonly Note[] = [{ hertz: 800, seconds: 4 * TICK_SECONDS }];
export const ERROR_TONE: readonly Note[] = [1000, 500].map((hertz) => ({ hertz, seconds: TICK_SECONDS }));
