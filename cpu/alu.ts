// The sums that set the status flags. Each gives its result, cut to the width.
import { maskOf, signBitOf, type Width } from './instruction.ts';
import { FLAG, type Registers, STATUS_FLAGS } from './registers.ts';

/** Bit n of this is set if n has an even number of ones. */
const EVEN_NIBBLES = 0x9669;

/** Parity is that of the low byte alone, even in a word. */
export function signZeroAndParity(result: number, width: Width): number {
  const isEven = (EVEN_NIBBLES >> ((result ^ (result >> 4)) & 15)) & 1;
  return (result & signBitOf(width) ? FLAG.sign : 0) | (result === 0 ? FLAG.zero : 0) | (isEven ? FLAG.parity : 0);
}

/** `carries` has a bit set for each place into which a carry or a borrow came. */
export function carryFlags(carries: number, width: Width): number {
  const out = (carries >> width) & 1;
  const intoSign = (carries >> (width - 1)) & 1;
  return (out ? FLAG.carry : 0) | (carries & 0x10 ? FLAG.auxiliaryCarry : 0) | (out !== intoSign ? FLAG.overflow : 0);
}

/** `exact` is the sum or difference before it is cut. */
function setArithmeticFlags(registers: Registers, width: Width, left: number, right: number, exact: number): number {
  const result = exact & maskOf(width);
  registers.setFlags(STATUS_FLAGS, signZeroAndParity(result, width) | carryFlags(left ^ right ^ exact, width));
  return result;
}

export function add(registers: Registers, width: Width, left: number, right: number, carry = false): number {
  return setArithmeticFlags(registers, width, left, right, left + right + Number(carry));
}

export function subtract(registers: Registers, width: Width, left: number, right: number, borrow = false): number {
  return setArithmeticFlags(registers, width, left, right, left - right - Number(borrow));
}

/** Sets sign, zero and parity from a result, and clears the other three. */
export function logical(registers: Registers, width: Width, value: number): number {
  const result = value & maskOf(width);
  registers.setFlags(STATUS_FLAGS, signZeroAndParity(result, width));
  return result;
}
