// Arithmetic, in binary and in decimal. A flag that Intel calls undefined need not come out as on the chip.
import { add, logical, subtract } from '../alu.ts';
import { type Core, VECTOR } from '../core.ts';
import { maskOf, signBitOf, signed, type Width } from '../instruction.ts';
import { FLAG } from '../registers.ts';
import { changing, comparing, type Operation, type Operations } from './operation.ts';

const DIVIDE_ERROR_CYCLES = 51;

/** INC and DEC leave the carry alone, so that they can count in the middle of a long sum. */
function stepping(sum: typeof add): Operation {
  return changing((core, width, value) => {
    const { carry } = core;
    const result = sum(core, width, value, 1);
    core.carry = carry;
    return result;
  });
}

/** A product or a dividend is twice as wide as the operand. It lies in AH and AL, or in DX and AX. */
function putHalves(core: Core, width: Width, high: number, low: number): void {
  if (width === 8) [core.ah, core.al] = [high, low];
  else [core.dx, core.ax] = [high, low];
}

function accumulator(core: Core, width: Width): number {
  return core.ax & maskOf(width);
}

/** Carry and overflow say that the product needs its high half. */
function putProduct(core: Core, width: Width, product: number, fitsInLowHalf: boolean): void {
  putHalves(core, width, product >> width, product);
  core.setFlag(FLAG.carry | FLAG.overflow, !fitsInLowHalf);
}

function countOnes(value: number): number {
  let ones = 0;
  for (let rest = value; rest !== 0; rest >>= 1) ones += rest & 1;
  return ones;
}

/** The handler returns to the next instruction. On a 286 it returns to the division. */
function divideError(core: Core): void {
  core.timing.spend(DIVIDE_ERROR_CYCLES);
  core.interrupt(VECTOR.divideError);
}

function needsLowDigitAdjusted(core: Core): boolean {
  return (core.al & 15) > 9 || core.has(FLAG.auxiliaryCarry);
}

/** Corrects AL after adding or subtracting two packed digits. */
function decimalAdjust(sum: typeof add): Operation {
  return (core) => {
    const low = needsLowDigitAdjusted(core);
    // Intel's manuals give 99h for both cases. The chip's own limit shows only in sums of digits that are not decimal.
    const high = core.carry || core.al > (core.has(FLAG.auxiliaryCarry) ? 0x9f : 0x99);
    core.al = sum(core, 8, core.al, (high ? 0x60 : 0) + (low ? 0x06 : 0));
    core.setFlag(FLAG.auxiliaryCarry, low);
    core.carry = high;
  };
}

/** Corrects AL after adding or subtracting one digit, and carries into AH. */
function asciiAdjust(sum: typeof add, carryIntoAh: 1 | -1): Operation {
  return (core) => {
    const carries = needsLowDigitAdjusted(core);
    core.al = sum(core, 8, core.al, carries ? 6 : 0) & 15;
    if (carries) core.ah += carryIntoAh;
    core.setFlag(FLAG.auxiliaryCarry | FLAG.carry, carries);
  };
}

export const ARITHMETIC = {
  add: changing(add),
  adc: changing((core, width, left, right) => add(core, width, left, right, core.carry)),
  inc: stepping(add),
  aaa: asciiAdjust(add, 1),
  daa: decimalAdjust(add),

  sub: changing(subtract),
  sbb: changing((core, width, left, right) => subtract(core, width, left, right, core.carry)),
  dec: stepping(subtract),
  neg: changing((core, width, value) => subtract(core, width, 0, value)),
  cmp: comparing(subtract),
  aas: asciiAdjust(subtract, -1),
  das: decimalAdjust(subtract),

  // The chip multiplies by shifting, and adds once for each bit that is set in the accumulator.
  mul(core, { operands: [source] }) {
    const { width } = source;
    const product = accumulator(core, width) * core.get(source);
    core.timing.spend(countOnes(accumulator(core, width)));
    putProduct(core, width, product, product <= maskOf(width));
  },

  // The microcode keeps the result's sign in the bit that also records a REP prefix, so the prefix negates it.
  imul(core, { operands: [source], repeat }) {
    const { width } = source;
    const product = signed(core.ax, width) * signed(core.get(source), width) * (repeat ? -1 : 1);
    putProduct(core, width, product, product === signed(product, width));
  },

  aam(core, { operands: [source] }) {
    const base = core.get(source);
    const remainder = logical(core, 8, base === 0 ? 0 : core.al % base);
    if (base === 0) divideError(core);
    else putHalves(core, 8, Math.floor(core.al / base), remainder);
  },

  div(core, { operands: [source] }) {
    const { width } = source;
    const dividend = width === 8 ? core.ax : core.dx * 0x10000 + core.ax;
    const divisor = core.get(source);
    const quotient = Math.floor(dividend / divisor);
    if (divisor === 0 || quotient > maskOf(width)) divideError(core);
    else putHalves(core, width, dividend % divisor, quotient);
  },

  // The most negative quotient is an error too, though it would fit. A REP prefix negates the quotient, as for IMUL.
  idiv(core, { operands: [source], repeat }) {
    const { width } = source;
    const dividend = width === 8 ? signed(core.ax, 16) : (core.dx << 16) | core.ax;
    const divisor = signed(core.get(source), width);
    const quotient = Math.trunc(dividend / divisor);
    if (divisor === 0 || Math.abs(quotient) >= signBitOf(width)) divideError(core);
    else putHalves(core, width, dividend % divisor, repeat ? -quotient : quotient);
  },

  aad(core, { operands: [base] }) {
    core.ax = add(core, 8, core.al, (core.ah * core.get(base)) & 0xff);
  },
  cbw(core) {
    core.ax = signed(core.al, 8);
  },
  cwd(core) {
    core.dx = signed(core.ax, 16) >> 16;
  },
} satisfies Operations;
