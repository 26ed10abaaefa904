// Compiled forms of the common transfers of data and of control.
import { type ImmediateOperand, type Instruction, type MemoryOperand, offsetAfter } from '../instruction.ts';
import { CONDITIONAL_JUMPS } from '../opcodes.ts';
import { REGISTER } from '../registers.ts';
import { CARRY, OVERFLOW } from './arithmetic.ts';
import { type Place, RESULT, wordRegister } from './state.ts';
import { add, and, type Code, countOnes, isZero, less, or, subtract, type Value, xor } from './wasm.ts';
import type { Translation, Translations, Writer } from './writer.ts';

const [CX, SP, CS] = [REGISTER.cx, REGISTER.sp, REGISTER.cs].map(wordRegister);

function wordAt(writer: Writer, segmentRegister: number, offset: Value, distance: number): Place {
  return writer.placeInRam(segmentRegister, writer.hold(and(add(offset, distance), 0xffff)), 16);
}

/** The word at this distance from SP. */
function stack(writer: Writer, distance: number): Place {
  return wordAt(writer, REGISTER.ss, SP.get(), distance);
}

function moveStackPointer(distance: number): Code {
  return SP.put(add(SP.get(), distance));
}

function loadPointer(segmentRegister: number): Translation {
  return (writer, { operands: [destination, source] }) => {
    const memory = source as MemoryOperand;
    const start = writer.offsetOf(memory);
    const [offset, segment] = [0, 2].map((distance) => wordAt(writer, memory.segment, start, distance));
    writer.write(writer.place(destination).put(offset.get()), wordRegister(segmentRegister).put(segment.get()));
  };
}

/** Gives the value of an operand that is immediate, or 0 if there is none. */
function immediateOf({ operands: [operand] }: Instruction): number {
  return (operand as ImmediateOperand | undefined)?.value ?? 0;
}

function jumpIf(condition: Value): Translation {
  return (writer, instruction) => writer.jumpIf(condition, immediateOf(instruction), instruction.extraCycles);
}

const ZERO = isZero(RESULT.get());
const SIGN = less(RESULT.get(), 0);
const PARITY = isZero(and(countOnes(and(RESULT.get(), 0xff)), 1));
const LESS = xor(SIGN, OVERFLOW);
/** In the opcode map, each condition is followed by its opposite. */
const CONDITIONS = [OVERFLOW, CARRY, ZERO, or(CARRY, ZERO), SIGN, PARITY, LESS, or(LESS, ZERO)].flatMap((condition) => [
  condition,
  isZero(condition),
]);

export const TRANSFERS: Translations = {
  mov(writer, { operands }) {
    const [to, from] = operands.map((operand) => writer.place(operand));
    writer.write(to.put(from.get()));
  },
  push(writer, { operands: [source] }) {
    const [from, top] = [writer.place(source), stack(writer, -2)];
    writer.write(moveStackPointer(-2), top.put(from.get()));
  },
  pop(writer, { operands: [destination] }) {
    const [to, top] = [writer.place(destination), stack(writer, 0)];
    writer.write(moveStackPointer(2), to.put(top.get()));
  },
  xchg(writer, { operands }) {
    const [register, other] = operands.map((operand) => writer.place(operand));
    const value = writer.hold(other.get());
    writer.write(other.put(register.get()), register.put(value));
  },
  lea(writer, { operands: [destination, source] }) {
    writer.write(writer.place(destination).put(writer.offsetOf(source as MemoryOperand)));
  },
  lds: loadPointer(REGISTER.ds),
  les: loadPointer(REGISTER.es),
  nop() {},

  ...Object.fromEntries(CONDITIONAL_JUMPS.map((name, index) => [name, jumpIf(CONDITIONS[index])])),
  jcxz: jumpIf(isZero(CX.get())),
  loop(writer, instruction) {
    writer.write(CX.put(subtract(CX.get(), 1)));
    jumpIf(CX.get())(writer, instruction);
  },

  jmp(writer, { operands: [target] }) {
    if (target.kind === 'immediate') writer.follow(target.value);
    else writer.jump(writer.place(target).get());
  },
  call(writer, instruction) {
    const [target] = instruction.operands;
    const [from, top] = [writer.place(target), stack(writer, -2)];
    const offset = writer.hold(from.get());
    writer.write(top.put(offsetAfter(instruction)), moveStackPointer(-2));
    writer.returns.push({ segment: writer.segment, offset: offsetAfter(instruction) });
    if (typeof offset === 'number') writer.follow(offset);
    else writer.jump(offset);
  },
  callf(writer, instruction) {
    const [target] = instruction.operands;
    if (target.kind !== 'pointer') return writer.interpret();
    const [segment, offset] = [stack(writer, -2), stack(writer, -4)];
    writer.write(segment.put(CS.get()), offset.put(offsetAfter(instruction)), moveStackPointer(-4));
    writer.returns.push({ segment: writer.segment, offset: offsetAfter(instruction) });
    writer.follow(target.offset, target.segment);
  },
  retn(writer, instruction) {
    const offset = stack(writer, 0);
    writer.write(moveStackPointer(2 + immediateOf(instruction)));
    writer.return(offset.get());
  },
  retf(writer, instruction) {
    const [offset, segment] = [stack(writer, 0), stack(writer, 2)];
    writer.write(CS.put(segment.get()), moveStackPointer(4 + immediateOf(instruction)));
    writer.return(offset.get());
  },
};
