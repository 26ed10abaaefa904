// Logic, shifts and rotates.
import { logical } from '../alu.ts';
import { maskOf, signBitOf, type Width } from '../instruction.ts';
import { FLAG } from '../registers.ts';
import { changing, comparing, type Operation, type Operations } from './operation.ts';

/** Gives the bit that comes in at the empty end, from the one that went out, the carry before that, and the sign. */
type Filler = (out: boolean, carry: boolean, sign: boolean) => boolean;

function isNegative(value: number, width: Width): boolean {
  return (value & signBitOf(width)) !== 0;
}

/**
 * The chip moves one bit at a time, and uses all of CL where a 286 uses five bits. Carry is the last bit out, and overflow
 * says that the last step changed the sign. A rotate changes no other flag, and a count of 0 changes none.
 */
function moving(kind: 'shift' | 'rotate', direction: 'left' | 'right', fill: Filler): Operation {
  return (core, { operands: [destination, source], extraCycles }) => {
    const { width } = destination;
    const count = core.get(source);
    let value = core.get(destination);
    let { carry } = core;
    let sign = false;
    for (let step = 0; step < count; step++) {
      sign = isNegative(value, width);
      const out = direction === 'left' ? sign : (value & 1) === 1;
      const bit = Number(fill(out, carry, sign));
      value = direction === 'left' ? ((value << 1) & maskOf(width)) | bit : (value >> 1) | (bit << (width - 1));
      carry = out;
    }
    core.timing.spend(count * extraCycles);
    if (extraCycles > 0) core.timing.fillQueue();
    core.put(destination, value);
    if (count === 0) return;
    if (kind === 'shift') logical(core, width, value);
    core.carry = carry;
    core.setFlag(FLAG.overflow, sign !== isNegative(value, width));
  };
}

export const LOGIC = {
  not: changing((_core, _width, value) => ~value),
  and: changing((core, width, left, right) => logical(core, width, left & right)),
  or: changing((core, width, left, right) => logical(core, width, left | right)),
  xor: changing((core, width, left, right) => logical(core, width, left ^ right)),
  test: comparing((core, width, left, right) => logical(core, width, left & right)),

  shl: moving('shift', 'left', () => false),
  shr: moving('shift', 'right', () => false),
  sar: moving('shift', 'right', (_out, _carry, sign) => sign),
  setmo: changing((core, width, value, count) => (count === 0 ? value : logical(core, width, -1))),

  rol: moving('rotate', 'left', (out) => out),
  ror: moving('rotate', 'right', (out) => out),
  rcl: moving('rotate', 'left', (_out, carry) => carry),
  rcr: moving('rotate', 'right', (_out, carry) => carry),
} satisfies Operations;
