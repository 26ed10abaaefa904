export const SEED_COUNT = 0x8000;

/** A 15-bit shift generator. The states other than 0 form one cycle. Bug "seed 0": 0 stays 0. */
export class Random {
  state: number;

  constructor(ticks: number) {
    this.state = ticks % SEED_COUNT;
  }

  /** Both ends are included. */
  between(low: number, high: number): number {
    const mixed = this.state ^ (this.state >> 7);
    this.state = (mixed ^ (mixed << 8)) & (SEED_COUNT - 1);
    return low + (this.state % (high - low + 1));
  }
}
