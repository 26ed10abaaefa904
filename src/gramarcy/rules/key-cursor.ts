// The search's place in a word file. While the player types, the original reads a record at a time. Once the player has
// stopped, it reads a file in two blocks and keeps its place as a count of bytes, which goes wrong where they meet.
import { isWordRecord, type WordFile } from '../formats/word-files.ts';

/** It holds a whole number of records of any length from 4 to 10. */
const BLOCK_BYTES = 32_760;
/** The place counts from 1 in a signed 16-bit number, so an offset of this or more overflows it. */
const OVERFLOWING_OFFSET = 0x7fff;
const VALUES_IN_16_BITS = 0x10000;

export class KeyCursor {
  /** How many strides it has taken while its place was negative. */
  lostStrides = 0;
  private offset: number;
  private readonly restarts = new Set<number>();

  constructor(
    private readonly file: WordFile,
    firstRecord: number,
    private readonly readsInBlocks: boolean,
  ) {
    this.offset = Math.max(0, firstRecord - 1) * file.length;
  }

  get record(): string {
    return this.file.recordAt(this.offset);
  }

  get recordNumber(): number {
    return 1 + Math.floor(this.offset / this.file.length);
  }

  get isPastTheEnd(): boolean {
    return this.offset >= this.file.recordCount * this.file.length;
  }

  /** Gives the first key from here on. */
  nextKey(): string {
    // Bug "lost between blocks" (recording lost-between-blocks): the first block's last record is left out, as an end mark is.
    if (this.isInFirstBlock && this.offset > BLOCK_BYTES - 2 * this.file.length) this.offset = BLOCK_BYTES;
    while (isWordRecord(this.record)) this.advance(1);
    return this.record;
  }

  /** Moves past a key that is not wanted, and the word that must follow it. */
  passKey(): void {
    this.advance(2);
  }

  /** Moves past a key that is wanted, and gives its words. */
  takeWords(): string[] {
    const words: string[] = [];
    for (this.advance(1); isWordRecord(this.record); this.advance(1)) words.push(this.record);
    return words;
  }

  private get isInFirstBlock(): boolean {
    return this.readsInBlocks && this.offset < BLOCK_BYTES;
  }

  private advance(records: number): void {
    const stride = records * this.file.length;
    const next = this.offset + stride;
    if (!this.isInFirstBlock || next < BLOCK_BYTES - 1) this.offset = next;
    else this.offset = records > 1 && next >= OVERFLOWING_OFFSET ? this.restart(next, stride) : BLOCK_BYTES;
  }

  /**
   * Bug "lost second block" (recording lost-second-block): the place turns negative, and strides on until it is back at
   * the start of the file, now out of step with the records. Coming to the same restart twice, the original would go round
   * for ever, and the port goes on to the second block.
   */
  private restart(overflowed: number, stride: number): number {
    const negative = overflowed - VALUES_IN_16_BITS;
    const strides = Math.ceil(-negative / stride);
    const offset = negative + stride * strides;
    this.lostStrides += strides;
    if (this.restarts.has(offset)) return BLOCK_BYTES;
    this.restarts.add(offset);
    return offset;
  }
}
