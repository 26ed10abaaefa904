import { secondsOf, type TimeOfDay } from '../../../bios/services/clock.ts';

const MODULUS = 2 ** 24;
const MULTIPLIER = 214_013;
/** 1A9EC3h, not the 269EC3h of later Microsoft BASICs. */
const INCREMENT = 1_744_579;

/** The RND of the compiled BASIC that the original was written in. */
export class Random {
  private state = 5;

  /** The low byte of the state survives. */
  seed(time: TimeOfDay): void {
    this.state = secondsOf({ ...time, hour: time.hour % 9 }) * 256 + (this.state % 256);
  }

  /** Gives a number from 0 up to but not including 1. */
  next(): number {
    this.state = (this.state * MULTIPLIER + INCREMENT) % MODULUS;
    return this.state / MODULUS;
  }
}
