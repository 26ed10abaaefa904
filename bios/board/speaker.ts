// The speaker, as square waves from the timer's counter 2. A port plays whole notes, and an executable turns a tone on and off.
// Left out: the sound of driving the cone directly through port 61h.
import { type SoundLog, TIMER_HERTZ } from './sound-log.ts';

/** A pitch that was worked out from a divisor must give that divisor back, whichever way it was rounded. */
const ROUNDING_ERROR = 1e-6;

export interface Note {
  /** A rest has 0. */
  readonly hertz: number;
  readonly seconds: number;
}

function hertzOf(divisor: number | undefined): number {
  return divisor === undefined ? 0 : TIMER_HERTZ / divisor;
}

export class Speaker {
  /** The host sets this to hear the speaker. Earlier sounds are not played again. */
  listener?: (notes: readonly Note[]) => void;
  /** The tone that the timer is making now, or 0 for silence. */
  hertz = 0;
  /** The host sets this to hear each change of that tone, with the machine's time. */
  onTone?: (hertz: number, seconds: number) => void;

  constructor(private readonly log: SoundLog) {}

  /** The board's side: the timer's divisor, or undefined if its wave does not reach the speaker. */
  drive(divisor: number | undefined, seconds: number): void {
    this.log.noteTimer(divisor, seconds);
    const hertz = hertzOf(divisor);
    if (hertz === this.hertz) return;
    this.hertz = hertz;
    this.onTone?.(hertz, seconds);
  }

  /** Plays the notes one after another while the program carries on. The timer can only divide by whole numbers. */
  play(notes: readonly Note[]): void {
    const tune = notes.map(({ hertz, seconds }) => ({
      divisor: hertz > 0 ? Math.floor(TIMER_HERTZ / hertz + ROUNDING_ERROR) : undefined,
      seconds,
    }));
    this.log.noteTune(tune);
    this.listener?.(tune.map(({ divisor, seconds }) => ({ hertz: hertzOf(divisor), seconds })));
  }
}
