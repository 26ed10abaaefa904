// What can be told of registers and memory along one path through a routine, without running it. Only as much is kept as
// it takes to see what becomes of the return address. Everything else is unknown.
import {
  type Instruction,
  type MemoryOperand,
  maskOf,
  type Operand,
  type RegisterOperand,
  signed,
  type Width,
} from '../../cpu/instruction.ts';
import { NO_REGISTER, REGISTER } from '../../cpu/registers.ts';

/**
 * Where a value came from. A result takes the later of its operands' origins in this list.
 * - `inline`: the bytes that follow the call.
 * - `table`: some word among those bytes. The value says where the table starts.
 * - `return`: the return address. The value is how much has been added to it.
 * - `call` and `segment`: the return address of a call that the routine itself has made.
 * - `stack`: the stack pointer.
 */
const ORIGINS = ['constant', 'inline', 'table', 'return', 'call', 'segment', 'stack'] as const;
type Origin = (typeof ORIGINS)[number];

const FROM_THE_CALLER: readonly Origin[] = ['inline', 'table', 'return'];

export interface Known {
  readonly origin: Origin;
  readonly value: number;
}

/** Registers, the stack and variables are all cells of one map. Segments are ignored. */
const CELLS = { stack: 0, variables: 0x10000, registers: 0x20000 } as const;
/** The routine's return address lies here as it starts. */
export const ENTRY_SP = 0xc000;
/** When the routine sets SP to something unknown, its stack goes on from here, out of reach of the old one. */
const OTHER_SP = 0x4000;

export function register(index: number, width: Width = 16): RegisterOperand {
  return { kind: 'register', width, register: index };
}

export function constant(value: number): Known {
  return { origin: 'constant', value };
}

const [SP, SI, AX] = [REGISTER.sp, REGISTER.si, REGISTER.ax].map((index) => register(index));
const AT_SI = { kind: 'memory', segment: REGISTER.ds, base: REGISTER.si, index: NO_REGISTER, displacement: 0 } as const;
export const AH = register(2 * REGISTER.ax + 1, 8);

const CALCULATIONS: Partial<Record<string, (left: number, right: number) => number>> = {
  add: (left, right) => left + right,
  inc: (left) => left + 1,
  sub: (left, right) => left - right,
  dec: (left) => left - 1,
  cmp: (left, right) => left - right,
  and: (left, right) => left & right,
  test: (left, right) => left & right,
  or: (left, right) => left | right,
  xor: (left, right) => left ^ right,
  shl: (left, right) => left << right,
};

/** These change registers that they do not name. */
const ALSO_CHANGES: readonly (readonly [mnemonics: RegExp, registers: readonly number[]])[] = [
  [/^(i?mul|i?div|cwd)$/, [REGISTER.ax, REGISTER.dx]],
  [/^(xlat|lahf|salc|aa.|da.)$/, [REGISTER.ax]],
  [/^(movs|cmps|lods)/, [REGISTER.si]],
  [/^(movs|cmps|stos|scas)/, [REGISTER.di]],
];
const ONLY_READS = /^(out|esc|i?mul|i?div|cmp|test)$/;
const KEEPS_FLAGS = /^(mov|push|pushf|pop|xchg|lea|lods.|stos.|movs.|cbw|nop)$/;

function combine(
  left: Known | undefined,
  right: Known | undefined,
  value: (left: number, right: number) => number,
): Known | undefined {
  if (!left || !right) return undefined;
  const origin = ORIGINS[Math.max(ORIGINS.indexOf(left.origin), ORIGINS.indexOf(right.origin))];
  return { origin, value: value(left.value, right.value) & 0xffff };
}

function isHalved(operand: Operand): operand is RegisterOperand {
  return operand.kind === 'register' && operand.register <= REGISTER.bx;
}

/** What all paths through one routine share. */
export interface Surroundings {
  /** Gives the byte at this distance after the call. */
  inlineByte(distance: number): number;
  /** Gathers the places in the callers' part of the stack that are popped or written, counted from ENTRY_SP. */
  readonly touched: Set<number>;
}

export class KnownValues {
  /** The flags are known only where inline data decides them. */
  flags: { readonly zero: boolean; readonly sign: boolean } | undefined;

  private constructor(
    private readonly surroundings: Surroundings,
    private readonly cells: Map<number, Known>,
  ) {}

  static atEntry(surroundings: Surroundings): KnownValues {
    const values = new KnownValues(surroundings, new Map());
    values.sp = ENTRY_SP + 2;
    values.push({ origin: 'return', value: 0 });
    return values;
  }

  copy(): KnownValues {
    return Object.assign(new KnownValues(this.surroundings, new Map(this.cells)), { flags: this.flags });
  }

  /** Paths that come to one place with the same key will do the same with the return address. */
  get key(): string {
    const telling = [...this.cells].filter(([cell, { origin }]) =>
      origin === 'call' ? cell < CELLS.registers : FROM_THE_CALLER.includes(origin),
    );
    return `${this.flags?.zero} ${this.flags?.sign} ${telling.map(([cell, { value }]) => 0x100 * cell + value).sort()}`;
  }

  get sp(): number {
    return this.get(SP)?.value ?? OTHER_SP;
  }

  set sp(value: number) {
    this.put(SP, { origin: 'stack', value });
  }

  get hasOwnStack(): boolean {
    return this.sp > (OTHER_SP + ENTRY_SP) / 2;
  }

  onStack(distance: number): Known | undefined {
    return this.read(CELLS.stack + this.sp + distance, 16);
  }

  /** Gives how much has been added to the return address, if that is still on the stack. */
  get returnOnStack(): number | undefined {
    const end = this.hasOwnStack ? CELLS.variables : OTHER_SP;
    const cells = [...this.cells].filter(([cell, { origin }]) => origin === 'return' && cell >= this.sp && cell < end);
    return this.read(Math.min(...cells.map(([cell]) => cell)), 16)?.value;
  }

  get hasReturnOnlyInRegisters(): boolean {
    const cells = [...this.cells].filter(([, { origin }]) => origin === 'return');
    return cells.length > 0 && cells.every(([cell]) => cell >= CELLS.registers);
  }

  /** Gives how many of the routine's own calls have yet to return. */
  get openCalls(): number {
    const cells = [...this.cells].filter(
      ([cell, { origin }]) => origin === 'call' && cell >= this.sp && cell < CELLS.variables,
    );
    return cells.length / 2;
  }

  push(known: Known | undefined): void {
    this.sp -= 2;
    this.write(CELLS.stack + this.sp, 16, known);
  }

  pop(): Known | undefined {
    const known = this.onStack(0);
    this.write(CELLS.stack + this.sp, 16, undefined);
    this.sp += 2;
    return known;
  }

  get(operand: Operand): Known | undefined {
    if (operand.kind === 'immediate') return constant(operand.value);
    const pointer = operand.kind === 'memory' ? this.pointerOf(operand) : undefined;
    if (pointer?.origin === 'table') return pointer;
    if (pointer?.origin !== 'return') return this.read(this.cellOf(operand), operand.width);
    const [low, high] = [0, 1].map((distance) => this.surroundings.inlineByte(pointer.value + distance));
    return { origin: 'inline', value: (low | (high << 8)) & maskOf(operand.width) };
  }

  put(operand: Operand, known: Known | undefined): void {
    const isSp = operand.kind === 'register' && operand.width === 16 && operand.register === REGISTER.sp;
    if (isSp && known?.origin !== 'stack') this.sp = OTHER_SP;
    else this.write(this.cellOf(operand), operand.width, known);
  }

  /** A routine that goes on to use its return address must be able to count on what it calls to keep that. */
  forgetAfterCall(): void {
    this.flags = undefined;
    for (const [cell, { origin }] of this.cells) if (origin === 'constant') this.cells.delete(cell);
  }

  /** The instruction must not be a transfer of control. */
  apply(instruction: Instruction): void {
    const { mnemonic, operands, repeat } = instruction;
    const [first, second] = operands;
    if (!KEEPS_FLAGS.test(mnemonic)) this.flags = undefined;
    if (mnemonic === 'push' && isHalved(first)) this.pushHalves(first);
    else if (mnemonic === 'pop' && isHalved(first)) this.popHalves(first);
    else if (mnemonic === 'push' || mnemonic === 'pushf') this.push(first && this.get(first));
    else if (mnemonic === 'popf') this.pop();
    else if (mnemonic === 'pop') this.put(first, this.pop());
    else if (mnemonic === 'mov' || mnemonic === 'lds' || mnemonic === 'les') this.put(first, this.get(second));
    else if (mnemonic === 'lea') this.put(first, this.pointerOf(second as MemoryOperand));
    else if (mnemonic === 'xchg') this.exchange(first, second);
    else if (mnemonic === 'cbw')
      this.put(
        AH,
        combine(this.get(register(0, 8)), constant(0), (al) => -(al >> 7)),
      );
    else if (mnemonic.startsWith('lods') && !repeat) this.loadString(mnemonic === 'lodsw' ? 16 : 8);
    else if (CALCULATIONS[mnemonic]) this.calculate(instruction, CALCULATIONS[mnemonic]);
    else this.forgetResultsOf(instruction);
  }

  /** One half of a register may be known when the whole is not. */
  private pushHalves({ register: index }: RegisterOperand): void {
    this.sp -= 2;
    for (const half of [0, 1]) this.write(CELLS.stack + this.sp + half, 8, this.get(register(2 * index + half, 8)));
  }

  private popHalves({ register: index }: RegisterOperand): void {
    for (const half of [0, 1]) this.put(register(2 * index + half, 8), this.read(CELLS.stack + this.sp + half, 8));
    this.pop();
  }

  private exchange(first: Operand, second: Operand): void {
    const known = this.get(first);
    this.put(first, this.get(second));
    this.put(second, known);
  }

  private loadString(width: Width): void {
    this.put({ ...AX, width }, this.get({ ...AT_SI, width }));
    this.put(
      SI,
      combine(this.get(SI), constant(width / 8), (si, size) => si + size),
    );
  }

  private calculate(
    { mnemonic, operands: [first, second] }: Instruction,
    work: (left: number, right: number) => number,
  ): void {
    const isSameRegister =
      first.kind === 'register' && second?.kind === 'register' && first.register === second.register;
    const isCleared = isSameRegister && (mnemonic === 'xor' || mnemonic === 'sub');
    const result = isCleared ? constant(0) : combine(this.get(first), second ? this.get(second) : constant(0), work);
    const value = result?.origin === 'inline' ? signed(result.value, first.width) : undefined;
    if (value !== undefined) this.flags = { zero: value === 0, sign: value < 0 };
    if (!ONLY_READS.test(mnemonic)) this.put(first, result);
  }

  private forgetResultsOf({ mnemonic, operands: [first], repeat }: Instruction): void {
    if (first && !ONLY_READS.test(mnemonic)) this.put(first, undefined);
    const changed = ALSO_CHANGES.flatMap(([mnemonics, registers]) => (mnemonics.test(mnemonic) ? registers : []));
    for (const index of repeat ? [...changed, REGISTER.cx] : changed) this.put(register(index), undefined);
  }

  /** The return address with an unknown index points into a table. */
  private pointerOf({ base, index, displacement }: MemoryOperand): Known | undefined {
    const parts = [base, index].filter((each) => each !== NO_REGISTER).map((each) => this.get(register(each)));
    const sum = parts.reduce((left, right) => combine(left, right, (a, b) => a + b), constant(displacement));
    const table = parts.find((part) => part?.origin === 'return');
    return sum ?? (table && { origin: 'table', value: table.value + displacement });
  }

  private cellOf(operand: Operand): number | undefined {
    if (operand.kind === 'register') return CELLS.registers + operand.register * (operand.width / 8);
    if (operand.kind !== 'memory') return undefined;
    if (operand.base === NO_REGISTER) return CELLS.variables + operand.displacement;
    const pointer = this.pointerOf(operand);
    return pointer?.origin === 'stack' ? CELLS.stack + pointer.value : undefined;
  }

  private read(cell: number | undefined, width: Width): Known | undefined {
    if (cell === undefined) return undefined;
    const high = width === 16 ? this.cells.get(cell + 1) : constant(0);
    return combine(this.cells.get(cell), high, (lowByte, highByte) => lowByte | (highByte << 8));
  }

  private write(cell: number | undefined, width: Width, known: Known | undefined): void {
    if (cell === undefined) return;
    if (cell > ENTRY_SP && cell < CELLS.variables) this.surroundings.touched.add(cell - ENTRY_SP);
    // Any call might change a variable, so a constant is not trusted to stay in one.
    const isKept = known && (known.origin !== 'constant' || cell >= CELLS.registers);
    for (let byte = 0; byte < width / 8; byte++) {
      if (isKept) this.cells.set(cell + byte, { origin: known.origin, value: (known.value >> (8 * byte)) & 0xff });
      else this.cells.delete(cell + byte);
    }
  }
}
