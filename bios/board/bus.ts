// The processor's view: 512 KB of memory, the EGA's memory from A0000h, and the ports. Nothing else answers.
import type { Ega } from '../../ega/ega.ts';

export const MEMORY_SIZE = 524_288;
export const DISPLAY_MEMORY = 0xa0000;

export class Bus {
  memory = new Uint8Array(MEMORY_SIZE);

  constructor(private readonly ega: Ega) {}

  /** @internal Compiled code can reach only a memory of its own. Any earlier view of the old one is left behind. */
  moveMemoryTo(memory: Uint8Array<ArrayBuffer>): void {
    memory.set(this.memory);
    this.memory = memory;
  }

  read(address: number): number {
    return address < MEMORY_SIZE ? this.memory[address] : this.ega.read(address);
  }

  write(address: number, byte: number): void {
    if (address < MEMORY_SIZE) this.memory[address] = byte;
    else this.ega.write(address, byte & 0xff);
  }

  readWord(address: number): number {
    return this.read(address) | (this.read(address + 1) << 8);
  }

  writeWord(address: number, word: number): void {
    this.write(address, word);
    this.write(address + 1, word >> 8);
  }

  /** REP MOVSB: a read and then a write for each byte, going up. */
  copy(to: number, from: number, count: number): void {
    if (to >= MEMORY_SIZE && from >= MEMORY_SIZE) this.ega.copy(to, from, count);
    else for (let index = 0; index < count; index++) this.write(to + index, this.read(from + index));
  }

  /** REP STOSB. */
  fill(to: number, byte: number, count: number): void {
    if (to >= MEMORY_SIZE) this.ega.fill(to, byte & 0xff, count);
    else for (let index = 0; index < count; index++) this.write(to + index, byte);
  }

  in(port: number): number {
    return this.ega.readPort(port);
  }

  out(port: number, byte: number): void {
    this.ega.writePort(port, byte & 0xff);
  }

  /** OUT DX, AX: an index to the port and its data to the next. */
  outIndexed(port: number, index: number, byte: number): void {
    this.out(port, index);
    this.out(port + 1, byte);
  }
}
