// The speaker, as square-wave notes from timer channel 2. Left out: driving the cone directly through port 61h.

const TIMER_HERTZ = 1_193_180;

export interface Note {
  readonly hertz: number;
  readonly seconds: number;
}

export class Speaker {
  /** The host sets this to hear the speaker. Nothing is kept, so earlier sounds are never heard. */
  listener?: (notes: readonly Note[]) => void;

  /** Plays the notes one after another while the program carries on. The timer can only divide by whole numbers. */
  play(notes: readonly Note[]): void {
    this.listener?.(
      notes.map(({ hertz, seconds }) => ({ hertz: TIMER_HERTZ / Math.floor(TIMER_HERTZ / hertz), seconds })),
    );
  }
}
