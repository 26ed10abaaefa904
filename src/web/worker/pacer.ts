// Keeps an original to an XT's pace, as far as anyone can tell.
//
// A program is known to be waiting only once it has polled the keyboard many times, which can take a minute on an XT, and
// nobody should sit through that after each key. But an introduction may poll in just the same way. So the original runs
// ahead while it has nothing to show, and each piece of news is held until an XT would have come to it.
// If it comes to wait instead, the time since its last news is never asked for.

/** News that comes thick and fast is gathered for a frame. */
const SHORTEST_REST_MS = 16;
/** A pause or a change of speed takes effect within this time. */
const LONGEST_REST_MS = 100;
/** The original makes up for this much delay by its host. More would show as a spurt, as after a pause. */
const MOST_MS_OWED = 100;

/** Times in seconds are the machine's. */
export class Pacer {
  private speed = 0;
  private askedAtMs?: number;
  /** The user has got to this time. The machine may be further on. */
  private present = 0;
  private inputAt = 0;
  private newsAt = 0;

  constructor(private readonly clock: { readonly seconds: number }) {}

  get isFlatOut(): boolean {
    return this.speed === Number.POSITIVE_INFINITY;
  }

  /** Whether the machine stands at news that is not yet due. */
  get isHolding(): boolean {
    return this.newsAt > this.present;
  }

  /** Whether the machine's next news would have to be held. */
  get isAhead(): boolean {
    return this.clock.seconds > this.present;
  }

  get restMs(): number {
    if (!this.isHolding) return 0;
    const dueInMs = (1000 * (this.newsAt - this.present)) / this.speed;
    return Math.max(SHORTEST_REST_MS, Math.min(dueInMs, LONGEST_REST_MS));
  }

  /** How much of the machine's time the user has sat through since the last input. */
  get secondsAtWork(): number {
    return this.present - this.inputAt;
  }

  /** Lets the host's time pass up to `nowMs`, at this many times an XT's speed. */
  letPass(nowMs: number, speed: number): void {
    const passedMs = Math.min(nowMs - (this.askedAtMs ?? nowMs), LONGEST_REST_MS + MOST_MS_OWED);
    this.askedAtMs = nowMs;
    this.speed = speed;
    if (this.isFlatOut) this.present = this.clock.seconds;
    else {
      const latest = this.clock.seconds + (speed * MOST_MS_OWED) / 1000;
      this.present = Math.min(this.present + (speed * passedMs) / 1000, latest);
    }
  }

  /** Starts afresh from where the machine stands, with nothing owed either way. */
  restart(): void {
    const { seconds } = this.clock;
    this.present = seconds;
    this.inputAt = seconds;
    this.newsAt = seconds;
  }

  /** The machine has something new, from a short run that began at this time. */
  noteNews(seconds: number): void {
    this.newsAt = seconds;
    if (this.isFlatOut) this.present = this.clock.seconds;
  }
}
