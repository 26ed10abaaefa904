// Writes the JavaScript for one block, and keeps count of the time that each way out of it takes.
//
// The code that it writes sees `words` and `bytes`, which are the registers, and `memory`, a DataView of plain RAM.
// It keeps the six status flags in `status`. Nothing from the program reaches the text but numbers.
import { type Instruction, type MemoryOperand, type Operand, offsetAfter, type Width } from '../instruction.ts';
import { LAST_OFFSET, NO_REGISTER, REGISTER, STATUS_FLAGS } from '../registers.ts';
import { Timing } from '../timing.ts';

/** A way out of a block. CS:IP is then at the next instruction to run. */
export interface Exit {
  /** The time from the start of the block. */
  readonly time: number;
  /** The state of the queue, as `Timing` keeps it. */
  readonly lead: number;
  /** The block leaves this instruction to the interpreter. */
  readonly instruction: Instruction | undefined;
  /** The program has changed the block's code. */
  readonly isStale: boolean;
}

/** An operand whose address has been checked. Its values are JavaScript expressions. */
export interface Place {
  get(): string;
  put(value: string): void;
}

const { cs: CS, ip: IP, flags: FLAGS } = REGISTER;

export function word(register: number): string {
  return `words[${register}]`;
}

export class Writer {
  readonly exits: Exit[] = [];
  /** The block goes on from here, and has ended if the offset is undefined. */
  segment: number;
  offset: number | undefined;
  private readonly lines: string[] = [];
  private readonly timing = new Timing();
  private names = 0;
  /** This leaves the block with the present instruction not begun. */
  private handOver = '';

  constructor(
    private readonly memory: DataView,
    segment: number,
    offset: number,
    lead: number,
  ) {
    this.segment = segment;
    this.offset = offset;
    this.timing.lead = lead;
  }

  /** The body of a function that runs the block and gives the number of its exit. */
  get source(): string {
    return [
      `let exit = 0, status = ${word(FLAGS)} & ${STATUS_FLAGS};`,
      'block: {',
      ...this.lines,
      '}',
      `${word(FLAGS)} = ${word(FLAGS)} & ${~STATUS_FLAGS} | status;`,
      'return exit;',
    ].join('\n');
  }

  write(statement: string): void {
    this.lines.push(statement);
  }

  /** Works out a value now, and gives its name. */
  constant(expression: string): string {
    const name = `value${this.names++}`;
    this.write(`const ${name} = ${expression};`);
    return name;
  }

  /**
   * Each instruction first checks that its bytes are still those that were compiled. So nobody who writes to memory
   * need tell the compiler, be it the program, DOS or a snapshot.
   */
  begin(instruction: Instruction): void {
    const address = (this.segment << 4) + instruction.offset;
    const changes: string[] = [];
    for (let at = 0; at < instruction.length; at += 4) {
      const unused = 8 * Math.max(0, at + 4 - instruction.length);
      changes.push(
        `memory.getInt32(${address + at}, true) << ${unused} !== ${this.memory.getInt32(address + at, true) << unused}`,
      );
    }
    this.write(`if (${changes.join(' || ')}) ${this.exit(instruction.offset, this.timing, { isStale: true })}`);
    this.handOver = this.exit(instruction.offset, this.timing, { instruction });
    this.offset = offsetAfter(instruction);
    this.timing.begin(instruction.length);
    this.timing.spend(instruction.cycles);
  }

  end(): void {
    this.timing.end();
  }

  /** Leaves the instruction to the interpreter if the condition holds. Nothing must have been changed yet. */
  interpretIf(condition: string): void {
    this.write(`if (${condition}) ${this.handOver}`);
  }

  /** Ends the block by leaving the instruction to the interpreter. */
  interpret(): void {
    this.write(this.handOver);
    this.offset = undefined;
  }

  spend(cycles: number): void {
    this.timing.spend(cycles);
  }

  /** Call this for every operand before changing anything. */
  place(operand: Operand): Place {
    if (operand.kind === 'memory') return this.placeAt(operand.segment, this.offsetOf(operand), operand.width);
    if (operand.kind === 'register') {
      const register = `${operand.width === 16 ? 'words' : 'bytes'}[${operand.register}]`;
      return { get: () => register, put: (value) => this.write(`${register} = ${value};`) };
    }
    return { get: () => String(operand.kind === 'pointer' ? operand.offset : operand.value), put: () => {} };
  }

  offsetOf({ base, index, displacement }: MemoryOperand): string {
    const registers = [base, index].filter((register) => register !== NO_REGISTER).map(word);
    const offset = this.constant([...registers, displacement].join(' + ').concat(' & 0xffff'));
    this.write(`${word(LAST_OFFSET)} = ${offset};`);
    return offset;
  }

  /** Devices, and words that wrap round their segment, are left to the interpreter. */
  placeAt(segmentRegister: number, offsetExpression: string, width: Width): Place {
    const offset = this.constant(`${offsetExpression} & 0xffff`);
    const address = this.constant(`(${word(segmentRegister)} << 4) + ${offset}`);
    const isPastRam = `${address} > ${this.memory.byteLength - width / 8}`;
    this.interpretIf(width === 8 ? isPastRam : `${isPastRam} || ${offset} === 0xffff`);
    return {
      get: () => {
        this.timing.transfer(width);
        return this.constant(`memory.getUint${width}(${address}, true)`);
      },
      put: (value) => {
        this.timing.transfer(width);
        this.write(`memory.setUint${width}(${address}, ${value}, true);`);
      },
    };
  }

  /** The block goes on at the jump's target. */
  follow(offset: number, segment = this.segment): void {
    if (segment !== this.segment) this.write(`${word(CS)} = ${segment};`);
    this.timing.discardQueue();
    this.segment = segment;
    this.offset = offset;
  }

  /** The block goes on only if the jump is not taken. */
  jumpIf(condition: string, offset: number, extraCycles: number): void {
    const taken = Object.assign(new Timing(), this.timing);
    taken.spend(extraCycles);
    taken.discardQueue();
    taken.end();
    this.write(`if (${condition}) ${this.exit(offset, taken)}`);
  }

  /** Ends the block with a jump whose target is known only as it runs. */
  jump(offset: string): void {
    this.timing.discardQueue();
    this.timing.end();
    this.stop(offset);
  }

  /** Ends the block between two instructions. */
  stop(offset: string | number): void {
    this.write(this.exit(offset, this.timing));
    this.offset = undefined;
  }

  private exit(offset: string | number, { time, lead }: Timing, reason: Partial<Exit> = {}): string {
    const number = this.exits.length;
    this.exits.push({ time, lead, instruction: reason.instruction, isStale: reason.isStale ?? false });
    return `{ ${word(IP)} = ${offset}; exit = ${number}; break block; }`;
  }
}
