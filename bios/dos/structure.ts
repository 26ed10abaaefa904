// A window on the program's memory, for the structures and buffers that it shares with DOS.
import type { FarPointer } from '../../cpu/instruction.ts';
import { bytesOf, textOf } from '../../roms/bytes.ts';
import { PARAGRAPH } from './allocator.ts';

export const ADDRESS_MASK = 0xfffff;

/** The processor's megabyte. */
export interface Memory {
  read(address: number): number;
  write(address: number, byte: number): void;
}

/** Offsets run on past the end of the segment, as they do in DOS's transfers, and wrap only at 1 MB. */
export class Structure {
  private readonly address: number;

  constructor(
    private readonly memory: Memory,
    { segment, offset }: FarPointer,
  ) {
    this.address = segment * PARAGRAPH + offset;
  }

  byte(offset: number): number {
    return this.memory.read((this.address + offset) & ADDRESS_MASK);
  }

  setByte(offset: number, byte: number): void {
    this.memory.write((this.address + offset) & ADDRESS_MASK, byte & 0xff);
  }

  word(offset: number): number {
    return this.byte(offset) | (this.byte(offset + 1) << 8);
  }

  setWord(offset: number, word: number): void {
    this.setByte(offset, word);
    this.setByte(offset + 1, word >> 8);
  }

  long(offset: number): number {
    return this.word(offset) + this.word(offset + 2) * 0x10000;
  }

  setLong(offset: number, long: number): void {
    this.setWord(offset, long);
    this.setWord(offset + 2, long >>> 16);
  }

  pointer(offset: number): FarPointer {
    return { offset: this.word(offset), segment: this.word(offset + 2) };
  }

  setPointer(offset: number, pointer: FarPointer): void {
    this.setWord(offset, pointer.offset);
    this.setWord(offset + 2, pointer.segment);
  }

  bytes(offset: number, count: number): Uint8Array {
    const bytes = new Uint8Array(count);
    for (let index = 0; index < count; index++) bytes[index] = this.byte(offset + index);
    return bytes;
  }

  setBytes(offset: number, bytes: ArrayLike<number>): void {
    for (let index = 0; index < bytes.length; index++) this.setByte(offset + index, bytes[index]);
  }

  text(offset: number, length: number): string {
    return textOf(this.bytes(offset, length));
  }

  setText(offset: number, text: string): void {
    this.setBytes(offset, bytesOf(text));
  }

  /** The number of bytes before the first `terminator`, or `limit` if none comes sooner. */
  lengthBefore(terminator: number, limit: number): number {
    let length = 0;
    while (length < limit && this.byte(length) !== terminator) length++;
    return length;
  }
}
