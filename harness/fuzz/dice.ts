import { bytesOf } from '../../roms/bytes.ts';
import { hashOf } from '../../roms/disk.ts';

export type Weighted<Value> = readonly (readonly [weight: number, value: Value])[];

const GOLDEN_GAMMA = 0x9e3779b9;

/** Random choices that follow from a name alone: a Weyl sequence through MurmurHash3's finaliser. */
export class Dice {
  private state: number;

  constructor(name: string) {
    this.state = Number.parseInt(hashOf(bytesOf(name)).slice(0, 8), 16);
  }

  /** Gives a number from 0 up to 1. */
  private next(): number {
    this.state = (this.state + GOLDEN_GAMMA) | 0;
    let bits = Math.imul(this.state ^ (this.state >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  }

  /** Both ends are included. */
  between(least: number, most: number): number {
    return least + Math.floor(this.next() * (most - least + 1));
  }

  chance(probability: number): boolean {
    return this.next() < probability;
  }

  pick<Value>(values: ArrayLike<Value>): Value {
    return values[this.between(0, values.length - 1)];
  }

  weighted<Value>(choices: Weighted<Value>): Value {
    let left = this.next() * choices.reduce((sum, [weight]) => sum + weight, 0);
    for (const [weight, value] of choices) {
      left -= weight;
      if (left < 0) return value;
    }
    return choices[0][1];
  }

  text(alphabet: ArrayLike<string>, least: number, most: number): string {
    return Array.from({ length: this.between(least, most) }, () => this.pick(alphabet)).join('');
  }
}
