// The Intel 8259A programmable interrupt controller, alone and edge-triggered, as in the PC and XT.
// Modelled: the initialisation words, the mask, nested priorities and their rotation, every kind of end of interrupt,
// the special mask, polling, and reading the request and in-service registers.
// Left out: cascading, level triggering and the 8080's calls. A request is kept until it is served, even if its line falls.

const ICW1 = { marker: 0x10, isAlone: 0x02, needsIcw4: 0x01 } as const;
const ICW4_AUTOMATIC_END = 0x02;
const OCW2 = { rotate: 0x80, specific: 0x40, endOfInterrupt: 0x20 } as const;
const OCW3 = {
  marker: 0x08,
  setsSpecialMask: 0x40,
  specialMask: 0x20,
  poll: 0x04,
  setsRead: 0x02,
  readsIsr: 0x01,
} as const;
const POLL_HAS_REQUEST = 0x80;
const LEVELS = 8;
/** The chip answers with this level if the request has gone by the time that the processor asks. */
const SPURIOUS_LEVEL = 7;

export interface InterruptControllerData {
  /** IRR, ISR and IMR have a bit for each level. */
  requests: number;
  inService: number;
  mask: number;
  firstVector: number;
  highestPriority: number;
  /** The initialisation words that have yet to come to the odd port. */
  expected: ('icw2' | 'icw3' | 'icw4')[];
  endsAutomatically: boolean;
  rotatesAutomatically: boolean;
  hasSpecialMask: boolean;
  readsInService: boolean;
  isPolled: boolean;
}

function initialState(): InterruptControllerData {
  return {
    requests: 0,
    inService: 0,
    mask: 0,
    firstVector: 0,
    highestPriority: 0,
    expected: [],
    endsAutomatically: false,
    rotatesAutomatically: false,
    hasSpecialMask: false,
    readsInService: false,
    isPolled: false,
  };
}

export class InterruptController {
  readonly data = initialState();

  /** A rising edge on the line of this level. */
  request(level: number): void {
    this.data.requests |= 1 << level;
  }

  withdraw(level: number): void {
    this.data.requests &= ~(1 << level);
  }

  /** The level of the INT pin. */
  get isInterrupting(): boolean {
    return this.winner(this.data.requests) !== undefined;
  }

  /** Whether a request of this level would reach the processor as things stand. */
  wouldPass(level: number): boolean {
    return this.winner(1 << level) !== undefined;
  }

  /** The processor takes the interrupt, and is given its vector. */
  acknowledge(): number {
    return this.data.firstVector | (this.serve() ?? SPURIOUS_LEVEL);
  }

  /** The even port: IRR or ISR, or the answer to a poll. */
  readStatus(): number {
    const { data } = this;
    if (!data.isPolled) return data.readsInService ? data.inService : data.requests;
    data.isPolled = false;
    const level = this.serve();
    return level === undefined ? 0 : POLL_HAS_REQUEST | level;
  }

  /** The even port: ICW1, OCW2 or OCW3. */
  writeCommand(word: number): void {
    if (word & ICW1.marker) this.initialise(word);
    else if (word & OCW3.marker) this.writeOcw3(word);
    else this.writeOcw2(word);
  }

  /** The odd port: the rest of the initialisation words, and after those the mask. */
  writeData(word: number): void {
    const { data } = this;
    const expected = data.expected.shift();
    if (expected === undefined) data.mask = word;
    else if (expected === 'icw2') data.firstVector = word & 0xf8;
    else if (expected === 'icw4') data.endsAutomatically = (word & ICW4_AUTOMATIC_END) !== 0;
  }

  private initialise(word: number): void {
    const { expected } = Object.assign(this.data, initialState());
    expected.push('icw2');
    if (!(word & ICW1.isAlone)) expected.push('icw3');
    if (word & ICW1.needsIcw4) expected.push('icw4');
  }

  private writeOcw2(word: number): void {
    const { data } = this;
    const rotates = (word & OCW2.rotate) !== 0;
    if (!(word & (OCW2.specific | OCW2.endOfInterrupt))) {
      data.rotatesAutomatically = rotates;
      return;
    }
    const level = word & OCW2.specific ? word & 7 : this.mostUrgent(this.holdingBack);
    if (level === undefined) return;
    if (word & OCW2.endOfInterrupt) data.inService &= ~(1 << level);
    if (rotates) this.putLast(level);
  }

  private writeOcw3(word: number): void {
    const { data } = this;
    if (word & OCW3.setsSpecialMask) data.hasSpecialMask = (word & OCW3.specialMask) !== 0;
    if (word & OCW3.setsRead) data.readsInService = (word & OCW3.readsIsr) !== 0;
    data.isPolled = (word & OCW3.poll) !== 0;
  }

  private serve(): number | undefined {
    const { data } = this;
    const level = this.winner(data.requests);
    if (level === undefined) return undefined;
    this.withdraw(level);
    if (!data.endsAutomatically) data.inService |= 1 << level;
    else if (data.rotatesAutomatically) this.putLast(level);
    return level;
  }

  /** The levels in service that hold back themselves and all below them. */
  private get holdingBack(): number {
    const { inService, mask, hasSpecialMask } = this.data;
    return hasSpecialMask ? inService & ~mask : inService;
  }

  /** Which of these requests the chip passes on, if any. */
  private winner(requests: number): number | undefined {
    const { holdingBack } = this;
    const level = this.mostUrgent((requests & ~this.data.mask) | holdingBack);
    return level === undefined || holdingBack & (1 << level) ? undefined : level;
  }

  private mostUrgent(levels: number): number | undefined {
    for (let rank = 0; levels !== 0 && rank < LEVELS; rank++) {
      const level = (this.data.highestPriority + rank) % LEVELS;
      if (levels & (1 << level)) return level;
    }
    return undefined;
  }

  private putLast(level: number): void {
    this.data.highestPriority = (level + 1) % LEVELS;
  }
}
