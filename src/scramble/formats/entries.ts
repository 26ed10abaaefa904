import { bytesOf, textOf } from '../../../roms/bytes.ts';

export const LONGEST_WORD = 8;
/** Longer entries, which ENDICT never writes, are cut to this. Like them, the result fits on no line. */
const LONGEST_ENTRY = 16;

/** Whether an entry that begins with this byte takes that many letters from the word before. */
export function isSharedLength(firstByte: number): boolean {
  return firstByte >= 1 && firstByte <= LONGEST_WORD;
}

/**
 * The one decoder of SCRAMDIC.DCT, which the game and DEDICT both use. It is a cursor over the entries, each of which
 * says how many letters it shares with the last word and then gives the rest.
 */
export class Entries {
  readonly word = new Uint8Array(LONGEST_ENTRY);
  length = 0;
  shared = 0;

  constructor(
    private readonly bytes: Uint8Array,
    /** The next entry starts here. */
    public offset = 0,
  ) {}

  /** Gives false at the end of the file, where the original would read on into stray memory. */
  next(): boolean {
    const { bytes, word } = this;
    let { offset } = this;
    if (offset >= bytes.length) return false;
    this.shared = isSharedLength(bytes[offset]) ? bytes[offset++] : 0;
    // An entry that shares more letters than the last word has only repeats that word.
    const room = this.shared > this.length ? 0 : LONGEST_ENTRY;
    let length = Math.min(this.shared, this.length);
    for (; offset < bytes.length && bytes[offset] !== 0; offset++) {
      if (length < room) word[length++] = bytes[offset];
    }
    this.length = length;
    this.offset = offset + 1;
    return true;
  }

  get text(): string {
    return textOf(this.word.subarray(0, this.length));
  }

  /** The next entry then takes its shared letters from this text. */
  set text(text: string) {
    this.word.set(bytesOf(text));
    this.length = text.length;
  }

  /** Gives a number below 0 if this entry sorts before the word, and 0 if it is the word. */
  compareTo(word: string): number {
    for (let index = 0; index < this.length && index < word.length; index++) {
      if (this.word[index] !== word.charCodeAt(index)) return this.word[index] - word.charCodeAt(index);
    }
    return this.length - word.length;
  }
}
