// Where compiled code keeps the processor's state in its memory, and the form that the status flags take there.
//
// Most flags that an instruction sets are never read. So compiled code does not work them out, and keeps two numbers from
// which they follow. `result` is the last result, sign-extended, and gives sign, zero and parity. `carries` has a bit set
// for each place of a 16-bit sum into which there was a carry, and gives carry, overflow and auxiliary carry.
import { carryFlags, signZeroAndParity } from '../alu.ts';
import { MARKS_PER_SITE, MOST_SITES } from '../marks.ts';
import { FLAG } from '../registers.ts';
import { type Bits, type Code, load, store, type Value } from './wasm.ts';

export const LAYOUT = {
  registers: 0x00,
  result: 0x20,
  carries: 0x24,
  /** The time that is left until the deadline. */
  spare: 0x28,
  /** The state of the queue, as `Timing` keeps it. */
  lead: 0x2c,
  /** For each address that CS:IP can make, a word gives the slot of the block that starts there, or 0. */
  slots: 0x100,
  /** The marks of coverage. With that off, these pages are never touched. */
  marks: 0x230000,
  ram: 0x230000 + MARKS_PER_SITE * MOST_SITES,
} as const;

export const CARRY_BIT = 16;
export const INTO_SIGN_BIT = 15;
export const AUXILIARY_CARRY = 0x10;

/** Something that compiled code can read and write. */
export interface Place {
  get(): Value;
  put(value: Value): Code;
}

function placeAt(address: number, bits: Bits): Place {
  return { get: () => load(bits, address), put: (value) => store(bits, address, 0, value) };
}

export const RESULT = placeAt(LAYOUT.result, 32);
export const CARRIES = placeAt(LAYOUT.carries, 32);
export const SPARE = placeAt(LAYOUT.spare, 32);
export const LEAD = placeAt(LAYOUT.lead, 32);

export function wordRegister(register: number): Place {
  return placeAt(LAYOUT.registers + 2 * register, 16);
}

export function byteRegister(register: number): Place {
  return placeAt(LAYOUT.registers + register, 8);
}

/** Gives undefined for flags that no result could give, such as zero with sign. Only loading the flags makes those. */
export function resultFor(flags: number): number | undefined {
  const result = flags & FLAG.zero ? 0 : (flags & FLAG.sign ? -0x100 : 0x100) | (flags & FLAG.parity ? 0 : 1);
  return signZeroAndParity(result, 16) === (flags & (FLAG.sign | FLAG.zero | FLAG.parity)) ? result : undefined;
}

export function carriesFor(flags: number): number {
  const carry = flags & FLAG.carry ? 1 : 0;
  const overflow = flags & FLAG.overflow ? 1 : 0;
  return (
    (carry << CARRY_BIT) | ((carry ^ overflow) << INTO_SIGN_BIT) | (flags & FLAG.auxiliaryCarry ? AUXILIARY_CARRY : 0)
  );
}

export function statusFrom(result: number, carries: number): number {
  return signZeroAndParity(result, 16) | carryFlags(carries, 16);
}
