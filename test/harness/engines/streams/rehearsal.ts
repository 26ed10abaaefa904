// Builds a stream one step at a time. Each step is tried on a bare 8088 first, and is kept only if it stays within the data
// and meets none of the departures. That is how any register may hold any value, and any instruction may use it.
import { Cpu } from '../../../../cpu/cpu.ts';
import { decode } from '../../../../cpu/decode.ts';
import { type Instruction, physicalAddress } from '../../../../cpu/instruction.ts';
import { OPCODES } from '../../../../cpu/opcodes.ts';
import { wordBytes } from '../calls.ts';
import { DEPARTURES, type Executed, undefinedFlags } from './departures.ts';
import { ADDRESS, CODE_SEGMENT, DATA_SEGMENT, OFFSET, PROGRAM, RECORD } from './layout.ts';

/** Its instructions, in the order in which they ran. */
export type Step = readonly Executed[];

export interface Stream {
  readonly name: string;
  readonly code: Uint8Array;
  readonly data: Uint8Array;
  readonly steps: readonly Step[];
}

/** `mov word [cs:trailer]`, which lacks only its value. */
const SET_TRAILER = [0x2e, 0xc7, 0x06, ...wordBytes(OFFSET.trailer)];
const JUMP_SIZE = 3;
const TRAILER_SIZE = 8;
const LOW_FLAGS = 0x0fff;
const VECTOR_TABLE_SIZE = 0x400;
const MOST_INSTRUCTIONS = 40;
const OPEN_BUS = 0xff;
export const STRING = /^(movs|cmps|stos|lods|scas)[bw]$/;

const isData = (address: number) => address >= ADDRESS.data && address < ADDRESS.log;
const jump = (from: number, to: number) => [0xe9, ...wordBytes((to - from - JUMP_SIZE) & 0xffff)];

/** Whether a word's second byte, or a pointer's second word, came from the start of the segment. */
function wrapsWord({ mnemonic }: Instruction, accesses: readonly number[]) {
  const wraps = accesses.findIndex((address, index) => accesses[index + 1] === address - 0xffff);
  // A string goes from one whole element to the next in the same way on both processors.
  return wraps >= 0 && (!STRING.test(mnemonic) || (mnemonic.endsWith('w') && wraps % 2 === 0));
}

export class Rehearsal {
  readonly steps: Step[] = [];
  private readonly memory = new Uint8Array(0x100000);
  private accesses: number[] = [];
  private overwritten: [address: number, byte: number][] = [];
  private end = OFFSET.stream;
  private readonly cpu = new Cpu({
    read: (address) => {
      this.accesses.push(address);
      return this.memory[address];
    },
    write: (address, byte) => {
      this.accesses.push(address);
      this.overwritten.push([address, this.memory[address]]);
      this.memory[address] = byte;
    },
    in: () => OPEN_BUS,
    out: () => {},
  });

  constructor(
    private readonly name: string,
    private readonly data: Uint8Array,
    private readonly departures = DEPARTURES,
  ) {
    this.memory.set(PROGRAM, ADDRESS.code + OFFSET.program);
    this.memory.set(data, ADDRESS.data);
    this.cpu.registers = { cs: CODE_SEGMENT, ip: OFFSET.begin };
    while (this.cpu.core.ip !== OFFSET.stream) this.cpu.step();
  }

  /** Where the next step's own code will start. */
  get offset() {
    return this.end + SET_TRAILER.length + 2;
  }

  /** Gives false, and changes nothing, if the code will not do. */
  add(code: readonly number[]) {
    const { cpu, memory, offset } = this;
    const before = this.registers;
    const trailer = offset + code.length + JUMP_SIZE;
    const bytes = [...SET_TRAILER, ...wordBytes(trailer), ...code, ...jump(trailer - JUMP_SIZE, OFFSET.report)];
    memory.set(bytes, ADDRESS.code + this.end);
    this.overwritten = [];
    const step = this.run(offset, trailer - JUMP_SIZE);
    if (!step) {
      for (const [address, byte] of this.overwritten.reverse()) memory[address] = byte;
      cpu.registers = before;
      return false;
    }
    memory.set(this.report(step).flatMap(wordBytes), ADDRESS.code + trailer);
    this.end = trailer + TRAILER_SIZE;
    this.steps.push(step);
    return true;
  }

  finish(): Stream {
    const { name, memory, data, steps, end } = this;
    if (ADDRESS.code + end + JUMP_SIZE > ADDRESS.data) throw new Error(`${name} has too much code`);
    memory.set(jump(end, OFFSET.finish), ADDRESS.code + end);
    return { name, code: memory.slice(ADDRESS.stream, ADDRESS.data), data, steps };
  }

  /** `Cpu.registers` gives the same, too slowly for every instruction. */
  private get registers() {
    const { ax, cx, dx, bx, sp, bp, si, di, es, cs, ss, ds, ip, flags } = this.cpu.core;
    return { ax, cx, dx, bx, sp, bp, si, di, es, cs, ss, ds, ip, flags };
  }

  /** Gives the step's own instructions. The program's interrupt handlers run too, and are not among them. */
  private run(start: number, end: number) {
    const { core } = this.cpu;
    const own: Executed[] = [];
    core.ip = start;
    for (let count = 0; count < MOST_INSTRUCTIONS; count++) {
      const offset = physicalAddress(core.cs, core.ip) - ADDRESS.code;
      if (offset === OFFSET.report) return own;
      if (offset < OFFSET.program || offset > end) return undefined;
      const executed = this.execute();
      if (!this.accesses.every((address) => address < VECTOR_TABLE_SIZE || isData(address))) return undefined;
      const previous = own.findLast(({ instruction }) => instruction.mnemonic !== 'jmp');
      if (this.departures.some(({ applies }) => applies?.(executed, previous))) return undefined;
      if (offset >= start && offset < end) own.push(executed);
    }
    return undefined;
  }

  private execute(): Executed {
    const { cpu, memory } = this;
    const before = this.registers;
    const read = (offset: number) => memory[physicalAddress(before.cs, offset)];
    const instruction = decode(read, before.ip);
    let opcodeAt = before.ip;
    while (!OPCODES[read(opcodeAt)]) opcodeAt++;
    const [first] = instruction.operands;
    const operand = first ? cpu.core.get(first) : 0;
    const earlierWrites = this.overwritten.length;
    this.accesses = [];
    cpu.execute(instruction);
    return {
      instruction,
      opcode: read(opcodeAt),
      modRm: read(opcodeAt + 1),
      before,
      after: this.registers,
      operand,
      wrapsWord: wrapsWord(instruction, this.accesses),
      writtenAddresses: this.overwritten.slice(earlierWrites).map(([address]) => address),
    };
  }

  /** Does to the registers what the program's `report` does, and gives the words of the step's trailer. */
  private report(step: Step) {
    const { cpu, memory } = this;
    const address = step.reduce((last, { writtenAddresses: [first] }) => first ?? last, ADDRESS.data);
    const defined = step.reduce((flags, executed) => flags & ~undefinedFlags(executed), LOW_FLAGS);
    const { ds, es, ss, flags } = this.registers;
    const record = { ...this.registers, flags: flags & defined, written: memory[address] | (memory[address + 1] << 8) };
    const inData = (segment: number) => DATA_SEGMENT | (segment & 0xff);
    cpu.registers = { flags: record.flags, ds: inData(ds), es: inData(es), ss: inData(ss) };
    return [defined, address & 15, address >> 4, RECORD.reduce((sum, name) => sum + record[name], 0) & 0xffff];
  }
}
