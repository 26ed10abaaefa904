// The speaker, as square waves from the timer's counter 2. A port plays whole notes, and an executable turns a tone on and off.
// Left out: driving the cone directly through port 61h.

const TIMER_HERTZ = 1_193_180;

export interface Note {
  readonly hertz: number;
  readonly seconds: number;
}

export class Speaker {
  /** The host sets this to hear the speaker. Nothing is kept, so earlier sounds are never heard. */
  listener?: (notes: readonly Note[]) => void;
  /** The tone that the timer is making now, or 0 for silence. */
  hertz = 0;
  /** The host sets this to hear each change of that tone, with the machine's time. */
  onTone?: (hertz: number, seconds: number) => void;

  /** The board's side: the timer's divisor, or undefined if its wave does not reach the speaker. */
  drive(divisor: number | undefined, seconds: number): void {
    const hertz = divisor === undefined ? 0 : TIMER_HERTZ / divisor;
    if (hertz === this.hertz) return;
    this.hertz = hertz;
    this.onTone?.(hertz, seconds);
  }

  /** Plays the notes one after another while the program carries on. The timer can only divide by whole numbers. */
  play(notes: readonly Note[]): void {
    this.listener?.(
      notes.map(({ hertz, seconds }) => ({ hertz: TIMER_HERTZ / Math.floor(TIMER_HERTZ / hertz), seconds })),
    );
  }
}
