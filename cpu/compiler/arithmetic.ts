// Compiled forms of the common arithmetic and logic. state.ts explains how the flags are kept.
import type { Width } from '../instruction.ts';
import { REGISTER } from '../registers.ts';
import { PERIODS_PER_CYCLE } from '../timing.ts';
import { AUXILIARY_CARRY, CARRIES, CARRY_BIT, INTO_SIGN_BIT, RESULT, wordRegister } from './state.ts';
import {
  add,
  and,
  type Code,
  greater,
  multiply,
  or,
  shiftLeft,
  shiftRight,
  signExtend,
  subtract,
  type Value,
  when,
  xor,
} from './wasm.ts';
import type { Translation, Translations, Writer } from './writer.ts';

/** Writes the code that sets the flags, and gives the result. */
type Calculation = (writer: Writer, width: Width, left: Value, right: Value) => Value;
type Operator = (left: Value, ...rest: Value[]) => Code;

const [AX, DX] = [REGISTER.ax, REGISTER.dx].map(wordRegister);
/** A larger count would shift bits out of a 32-bit integer. */
const LARGEST_COUNT = 16;

function bit(value: Value, place: number): Code {
  return and(shiftRight(value, place), 1);
}

export const CARRY = bit(CARRIES.get(), CARRY_BIT);
export const OVERFLOW = xor(CARRY, bit(CARRIES.get(), INTO_SIGN_BIT));

function carriesOf(carry: Value, overflow: Value): Code {
  return or(shiftLeft(carry, CARRY_BIT), shiftLeft(xor(carry, overflow), INTO_SIGN_BIT));
}

function keepingAuxiliaryCarry(carries: Value): Code {
  return or(carries, and(CARRIES.get(), AUXILIARY_CARRY));
}

/** Changing the carry out and the carry into the sign together leaves overflow as it was. */
function withCarry(carries: Value, carry: Value): Code {
  return xor(carries, multiply(xor(bit(carries, CARRY_BIT), carry), (1 << CARRY_BIT) | (1 << INTO_SIGN_BIT)));
}

function sum(operator: Operator, carry?: 'uses carry' | 'keeps carry'): Calculation {
  return (writer, width, left, right) => {
    const exact = writer.hold(carry === 'uses carry' ? operator(left, right, CARRY) : operator(left, right));
    const own = writer.hold(xor(left, right, exact));
    const carries = width === 16 ? own : writer.hold(or(shiftLeft(own, 8), and(own, AUXILIARY_CARRY)));
    writer.write(CARRIES.put(carry === 'keeps carry' ? withCarry(carries, CARRY) : carries));
    writer.write(RESULT.put(signExtend[width](exact)));
    return exact;
  };
}

export const difference: Calculation = sum(subtract);

function logical(operator: Operator): Calculation {
  return (writer, width, left, right) => {
    const result = writer.hold(operator(left, right));
    writer.write(CARRIES.put(0), RESULT.put(signExtend[width](result)));
    return result;
  };
}

/** An instruction with one operand has 1 for its second. */
function calculating(calculate: Calculation, keeps: 'result' | 'flags only' = 'result'): Translation {
  return (writer, { operands }) => {
    const [destination, source] = operands.map((operand) => writer.place(operand));
    const result = calculate(
      writer,
      operands[0].width,
      writer.hold(destination.get()),
      writer.hold(source?.get() ?? 1),
    );
    if (keeps === 'result') writer.write(destination.put(result));
  };
}

/** The last step of a move by some bits. Gives the result, and the carries that go with it. */
function moveOneBit(
  writer: Writer,
  width: Width,
  direction: 'left' | 'right',
  value: Value,
  fill: Value,
): [Value, Code] {
  const isLeft = direction === 'left';
  const moved = isLeft ? or(shiftLeft(value, 1), fill) : or(shiftRight(value, 1), shiftLeft(fill, width - 1));
  const result = writer.hold(moved);
  return [result, carriesOf(bit(value, isLeft ? width - 1 : 0), bit(xor(value, result), width - 1))];
}

function shifting(direction: 'left' | 'right', isSigned = false): Translation {
  return (writer, { operands, extraCycles }) => {
    const { width } = operands[0];
    const [destination, source] = operands.map((operand) => writer.place(operand));
    const count = writer.hold(source.get());
    if (extraCycles > 0) {
      const timePerBit = extraCycles * PERIODS_PER_CYCLE;
      writer.interpretIf(greater(count, LARGEST_COUNT));
      writer.spendVariable(multiply(count, timePerBit));
    }
    const shift = writer.capture(() => {
      const value = isSigned ? signExtend[width](destination.get()) : destination.get();
      const allButLast = writer.hold((direction === 'left' ? shiftLeft : shiftRight)(value, subtract(count, 1)));
      const [result, carries] = moveOneBit(writer, width, direction, allButLast, 0);
      writer.write(CARRIES.put(carries), RESULT.put(signExtend[width](result)), destination.put(result));
    });
    writer.write(when(count, shift));
  };
}

/** A count in CL is left to the interpreter. */
function rotatingThroughCarry(direction: 'left' | 'right'): Translation {
  const byOne = calculating((writer, width, value) => {
    const [result, carries] = moveOneBit(writer, width, direction, value, CARRY);
    writer.write(CARRIES.put(keepingAuxiliaryCarry(carries)));
    return result;
  });
  return (writer, instruction) => (instruction.extraCycles > 0 ? writer.interpret() : byOne(writer, instruction));
}

function settingCarry(carry: Value): Translation {
  return (writer) => writer.write(CARRIES.put(withCarry(CARRIES.get(), carry)));
}

export const ARITHMETIC: Translations = {
  add: calculating(sum(add)),
  adc: calculating(sum(add, 'uses carry')),
  inc: calculating(sum(add, 'keeps carry')),
  sub: calculating(difference),
  sbb: calculating(sum(subtract, 'uses carry')),
  dec: calculating(sum(subtract, 'keeps carry')),
  cmp: calculating(difference, 'flags only'),
  neg: calculating((writer, width, value) => difference(writer, width, 0, value)),
  cbw: (writer) => writer.write(AX.put(signExtend[8](AX.get()))),
  cwd: (writer) => writer.write(DX.put(shiftRight(signExtend[16](AX.get()), 16))),

  not: calculating((_writer, _width, value) => xor(value, -1)),
  and: calculating(logical(and)),
  or: calculating(logical(or)),
  xor: calculating(logical(xor)),
  test: calculating(logical(and), 'flags only'),

  shl: shifting('left'),
  shr: shifting('right'),
  sar: shifting('right', true),
  rcl: rotatingThroughCarry('left'),
  rcr: rotatingThroughCarry('right'),

  clc: settingCarry(0),
  stc: settingCarry(1),
  cmc: settingCarry(xor(CARRY, 1)),
};
