// One of the 8253's three counters. It is never stepped: its count and its output are worked out from the number of
// clock pulses since it was loaded, which every method takes as `now`.
// Modelled: modes 0 to 5, the gate, binary and decimal counts, the three ways of access, and the latch.
// Left out: a count of 1 in modes 2 and 3, which Intel forbids.

/** Intel's six modes. */
export const MODE = {
  interruptOnTerminalCount: 0,
  oneShot: 1,
  rateGenerator: 2,
  squareWave: 3,
  softwareStrobe: 4,
  hardwareStrobe: 5,
} as const;

/** Bits 5 and 4 of a control word. */
const ACCESS = { latch: 0, lowByte: 1, highByte: 2, bothBytes: 3 } as const;

/** A count that has been loaded, and the clock pulse that loaded it. */
interface Countdown {
  readonly count: number;
  readonly start: number;
}

export interface CounterData {
  mode: number;
  access: number;
  isDecimal: boolean;
  gate: boolean;
  /** The count last written. There is none between a control word and the count that follows it. */
  countRegister: number | undefined;
  countdown: Countdown | undefined;
  /** In modes 2 and 3, a new count waits for the end of the period or half period that is under way. */
  successor: (Countdown & { readonly from: number }) | undefined;
  /** When a low gate stopped the counting. */
  stoppedAt: number | undefined;
  latch: number | undefined;
  lowByteWritten: number | undefined;
  hasReadLowByte: boolean;
}

function idleCounter(): CounterData {
  return {
    mode: MODE.squareWave,
    access: ACCESS.bothBytes,
    isDecimal: false,
    gate: true,
    countRegister: undefined,
    countdown: undefined,
    successor: undefined,
    stoppedAt: undefined,
    latch: undefined,
    lowByteWritten: undefined,
    hasReadLowByte: false,
  };
}

export class Counter {
  readonly data = idleCounter();

  /** Takes the low six bits of a control word. Unless they ask for the latch, they stop the counter. */
  control(word: number, now: number): void {
    const access = (word >> 4) & 3;
    if (access === ACCESS.latch) {
      this.data.latch ??= this.count(now);
      return;
    }
    // The chip ignores the top bit of modes 6 and 7.
    const mode = (word >> 1) & (word & 0x04 ? 3 : 7);
    Object.assign(this.data, idleCounter(), { mode, access, isDecimal: (word & 1) !== 0, gate: this.data.gate });
  }

  write(byte: number, now: number): void {
    const { data } = this;
    if (data.access !== ACCESS.bothBytes) {
      this.setCount(data.access === ACCESS.highByte ? byte << 8 : byte, now);
    } else if (data.lowByteWritten === undefined) {
      data.lowByteWritten = byte;
      if (data.mode === MODE.interruptOnTerminalCount) data.countdown = undefined;
    } else {
      this.setCount((byte << 8) | data.lowByteWritten, now);
      data.lowByteWritten = undefined;
    }
  }

  read(now: number): number {
    const { data } = this;
    const count = data.latch ?? this.count(now);
    const givesHighByte = data.access === ACCESS.highByte || data.hasReadLowByte;
    data.hasReadLowByte = data.access === ACCESS.bothBytes && !givesHighByte;
    if (!data.hasReadLowByte) data.latch = undefined;
    return givesHighByte ? count >> 8 : count & 0xff;
  }

  setGate(gate: boolean, now: number): void {
    const { data } = this;
    if (gate === data.gate) return;
    data.gate = gate;
    if (!gate) {
      if (!this.needsTrigger) data.stoppedAt = now;
    } else if (this.needsTrigger || this.isPeriodic) {
      this.load(now);
    } else {
      const { countdown, stoppedAt = now } = data;
      data.countdown = countdown && { ...countdown, start: countdown.start + now - stoppedAt };
      data.stoppedAt = undefined;
    }
  }

  /** The level of the OUT pin. */
  output(now: number): boolean {
    const { mode, gate } = this.data;
    const countdown = this.countdownAt(now);
    if (!countdown) return mode !== MODE.interruptOnTerminalCount;
    const { count } = countdown;
    const elapsed = this.elapsed(countdown, now);
    switch (mode) {
      case MODE.interruptOnTerminalCount:
      case MODE.oneShot:
        return elapsed >= count;
      case MODE.rateGenerator:
        return !gate || elapsed % count !== count - 1;
      case MODE.squareWave:
        return !gate || elapsed % count < highPulses(count);
      default:
        return elapsed !== count;
    }
  }

  /** The first clock pulse after `now` at which OUT rises if the counter is left alone, or Infinity. */
  nextRise(now: number): number {
    const { mode, stoppedAt, successor } = this.data;
    const countdown = this.countdownAt(now);
    if (!countdown || stoppedAt !== undefined) return Infinity;
    if (this.isPeriodic) {
      const rise = endOfPeriod(countdown, now);
      return successor && now < successor.from && successor.from < rise ? successor.start + successor.count : rise;
    }
    const isStrobe = mode === MODE.softwareStrobe || mode === MODE.hardwareStrobe;
    const rise = countdown.start + countdown.count + Number(isStrobe);
    return rise > now ? rise : Infinity;
  }

  /** The number by which the counter divides its clock, if it is making a steady wave. */
  get divisor(): number | undefined {
    return this.isPeriodic && this.data.gate ? this.data.countRegister : undefined;
  }

  private get isPeriodic(): boolean {
    return this.data.mode === MODE.rateGenerator || this.data.mode === MODE.squareWave;
  }

  private get needsTrigger(): boolean {
    return this.data.mode === MODE.oneShot || this.data.mode === MODE.hardwareStrobe;
  }

  /** The counter wraps round at this, and a count of 0 stands for it. */
  private get modulus(): number {
    return this.data.isDecimal ? 10_000 : 0x10000;
  }

  private setCount(word: number, now: number): void {
    const { data } = this;
    const count = (data.isDecimal ? fromDecimalDigits(word) : word) || this.modulus;
    data.countRegister = count;
    if (this.needsTrigger) return;
    const running = this.isPeriodic && data.gate ? this.countdownAt(now) : undefined;
    if (!running) {
      this.load(now);
      return;
    }
    const end = endOfPeriod(running, now);
    const fall = end - running.count + highPulses(running.count);
    const startsLow = data.mode === MODE.squareWave && now < fall;
    data.countdown = running;
    data.successor = startsLow
      ? { count, start: fall - highPulses(count), from: fall }
      : { count, start: end, from: end };
  }

  /** The next clock pulse moves the count register into the counter. */
  private load(now: number): void {
    const { data } = this;
    data.countdown = data.countRegister === undefined ? undefined : { count: data.countRegister, start: now + 1 };
    data.successor = undefined;
    data.stoppedAt = data.gate ? undefined : now;
  }

  private countdownAt(now: number): Countdown | undefined {
    const { countdown, successor, stoppedAt = now } = this.data;
    return successor && stoppedAt >= successor.from ? successor : countdown;
  }

  private elapsed({ start }: Countdown, now: number): number {
    return Math.max(0, (this.data.stoppedAt ?? now) - start);
  }

  /** The count as the processor reads it. */
  private count(now: number): number {
    const countdown = this.countdownAt(now);
    if (!countdown) return 0;
    const { count } = countdown;
    const elapsed = this.elapsed(countdown, now);
    const { modulus } = this;
    let left = count + modulus - (elapsed % (this.isPeriodic ? count : modulus));
    if (this.data.mode === MODE.squareWave) left = squareWaveCount(count, elapsed % count);
    return this.data.isDecimal ? toDecimalDigits(left % modulus) : left % modulus;
  }
}

/** A square wave with an odd count is high for one pulse more than it is low. */
function highPulses(count: number): number {
  return Math.ceil(count / 2);
}

function endOfPeriod({ count, start }: Countdown, now: number): number {
  return start + count * (Math.floor(Math.max(0, now - start) / count) + 1);
}

/** Each half of the wave counts down by twos. An odd count first loses 1 in the high half, and 3 in the low half. */
function squareWaveCount(count: number, phase: number): number {
  const isHigh = phase < highPulses(count);
  const pulses = isHigh ? phase : phase - highPulses(count);
  if (pulses === 0 || count % 2 === 0) return count - 2 * pulses;
  return count - 2 * pulses + (isHigh ? 1 : -1);
}

function fromDecimalDigits(word: number): number {
  return (word >> 12) * 1000 + ((word >> 8) & 15) * 100 + ((word >> 4) & 15) * 10 + (word & 15);
}

function toDecimalDigits(count: number): number {
  return Number.parseInt(String(count), 16);
}
