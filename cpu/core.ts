// What an instruction works with: the registers, memory, the ports, the stack and the interrupt sequence.
import { type FarPointer, type MemoryOperand, type Operand, physicalAddress, type Width } from './instruction.ts';
import { FLAG, LAST_OFFSET, REGISTER, Registers } from './registers.ts';
import { Timing } from './timing.ts';

/** All that the processor knows of the machine. Addresses have 20 bits, and every transfer is one byte. */
export interface CpuBus {
  read(address: number): number;
  write(address: number, byte: number): void;
  in(port: number): number;
  out(port: number, byte: number): void;
  /** @internal Gives the vector of the interrupt that the processor has taken. */
  acknowledge?(): number;
}

export const VECTOR = { divideError: 0, singleStep: 1, breakpoint: 3, overflow: 4 } as const;

/** What is held off until one more instruction has run. */
export type Shadow = 'nothing' | 'requests' | 'requests and trap';

export class Core extends Registers {
  readonly timing = new Timing();
  /** The INTR pin is active from this time on. */
  interruptAt = Number.POSITIVE_INFINITY;
  shadow: Shadow = 'nothing';
  isHalted = false;

  constructor(readonly bus: CpuBus) {
    super();
  }

  /** It counts in periods of the crystal. A device adds its wait states to it. */
  get time(): number {
    return this.timing.time;
  }

  set time(time: number) {
    this.timing.time = time;
  }

  get isInterruptDue(): boolean {
    return this.time >= this.interruptAt && this.interruptsEnabled && this.shadow === 'nothing';
  }

  get(operand: Operand): number {
    switch (operand.kind) {
      case 'register':
        return operand.width === 16 ? this.words[operand.register] : this.bytes[operand.register];
      case 'memory':
        return this.read(this.words[operand.segment], this.offsetOf(operand), operand.width);
      case 'immediate':
        return operand.value;
      case 'pointer':
        return operand.offset;
    }
  }

  /** Bits beyond the operand's width are dropped. */
  put(operand: Operand, value: number): void {
    if (operand.kind === 'memory')
      this.write(this.words[operand.segment], this.offsetOf(operand), operand.width, value);
    if (operand.kind !== 'register') return;
    if (operand.width === 8) this.bytes[operand.register] = value;
    else this.words[operand.register] = value;
    // SS and SP must change together. The 8088 allows for that after loading any segment register.
    if (operand.register >= REGISTER.es) this.shadow = 'requests and trap';
  }

  /** The operand is a pointer, or the memory that holds one. */
  getPointer(operand: Operand): FarPointer {
    if (operand.kind === 'pointer') return operand;
    const memory = operand as MemoryOperand;
    return this.readPointer(this.words[memory.segment], this.offsetOf(memory));
  }

  offsetOf({ base, index, displacement }: MemoryOperand): number {
    const { words } = this;
    words[LAST_OFFSET] = words[base] + words[index] + displacement;
    return words[LAST_OFFSET];
  }

  /** A word at offset FFFFh has its high byte at offset 0 of the same segment. */
  read(segment: number, offset: number, width: Width): number {
    const { bus } = this;
    this.timing.transfer(width);
    const low = bus.read(physicalAddress(segment, offset));
    return width === 8 ? low : low | (bus.read(physicalAddress(segment, offset + 1)) << 8);
  }

  write(segment: number, offset: number, width: Width, value: number): void {
    const { bus } = this;
    this.timing.transfer(width);
    bus.write(physicalAddress(segment, offset), value & 0xff);
    if (width === 16) bus.write(physicalAddress(segment, offset + 1), (value >> 8) & 0xff);
  }

  input(port: number, width: Width): number {
    this.timing.transfer(width);
    const low = this.bus.in(port);
    return width === 8 ? low : low | (this.bus.in((port + 1) & 0xffff) << 8);
  }

  output(port: number, width: Width, value: number): void {
    this.timing.transfer(width);
    this.bus.out(port, value & 0xff);
    if (width === 16) this.bus.out((port + 1) & 0xffff, value >> 8);
  }

  push(word: number): void {
    this.sp -= 2;
    this.write(this.ss, this.sp, 16, word);
  }

  pop(): number {
    const word = this.read(this.ss, this.sp, 16);
    this.sp += 2;
    return word;
  }

  jump(offset: number, segment = this.cs): void {
    this.cs = segment;
    this.ip = offset;
    this.timing.discardQueue();
  }

  /** The vector is read first, which matters if the stack lies on top of it. */
  interrupt(vector: number): void {
    const handler = this.readPointer(0, 4 * vector);
    this.push(this.flags);
    this.setFlags(FLAG.interrupt | FLAG.trap, 0);
    this.push(this.cs);
    this.push(this.ip);
    this.jump(handler.offset, handler.segment);
  }

  private readPointer(segment: number, offset: number): FarPointer {
    return { offset: this.read(segment, offset, 16), segment: this.read(segment, offset + 2, 16) };
  }
}
