// Compiled forms of the common transfers of data and of control. Each must match its namesake in operations/.
import { type ImmediateOperand, type Instruction, type MemoryOperand, offsetAfter } from '../instruction.ts';
import { CONDITIONAL_JUMPS } from '../opcodes.ts';
import { FLAG, REGISTER } from '../registers.ts';
import type { Translation, Translations } from './arithmetic.ts';
import { type Place, type Writer, word } from './writer.ts';

const { cx, sp, cs, ss, ds, es } = REGISTER;

/** The word at this distance from SP. */
function stack(writer: Writer, distance: number): Place {
  return writer.placeAt(ss, `${word(sp)} + ${distance}`, 16);
}

function moveStackPointer(writer: Writer, distance: number): void {
  writer.write(`${word(sp)} += ${distance};`);
}

function loadPointer(segmentRegister: number): Translation {
  return (writer, { operands: [destination, source] }) => {
    const { segment } = source as MemoryOperand;
    const start = writer.offsetOf(source as MemoryOperand);
    const [offset, target] = [writer.placeAt(segment, start, 16), writer.placeAt(segment, `${start} + 2`, 16)];
    writer.place(destination).put(offset.get());
    writer.write(`${word(segmentRegister)} = ${target.get()};`);
  };
}

/** Gives the value of an operand that is immediate, or 0 if there is none. */
function immediateOf({ operands: [operand] }: Instruction): number {
  return (operand as ImmediateOperand | undefined)?.value ?? 0;
}

function jumpIf(condition: string): Translation {
  return (writer, instruction) => writer.jumpIf(condition, immediateOf(instruction), instruction.extraCycles);
}

const LESS = `(status >> ${Math.log2(FLAG.overflow / FLAG.sign)} ^ status) & ${FLAG.sign}`;
/** In the opcode map, each of these is followed by its opposite. */
const CONDITIONS = [
  `status & ${FLAG.overflow}`,
  `status & ${FLAG.carry}`,
  `status & ${FLAG.zero}`,
  `status & ${FLAG.carry | FLAG.zero}`,
  `status & ${FLAG.sign}`,
  `status & ${FLAG.parity}`,
  LESS,
  `${LESS} | status & ${FLAG.zero}`,
].flatMap((condition) => [`(${condition}) !== 0`, `(${condition}) === 0`]);

export const TRANSFERS: Translations = {
  mov(writer, { operands: [destination, source] }) {
    const [to, from] = [writer.place(destination), writer.place(source)];
    to.put(from.get());
  },
  push(writer, { operands: [source] }) {
    const [from, top] = [writer.place(source), stack(writer, -2)];
    moveStackPointer(writer, -2);
    top.put(from.get());
  },
  pop(writer, { operands: [destination] }) {
    const [to, top] = [writer.place(destination), stack(writer, 0)];
    moveStackPointer(writer, 2);
    to.put(top.get());
  },
  xchg(writer, { operands }) {
    const [register, other] = operands.map((operand) => writer.place(operand));
    const value = writer.constant(other.get());
    other.put(register.get());
    register.put(value);
  },
  lea: (writer, { operands: [to, source] }) => writer.place(to).put(writer.offsetOf(source as MemoryOperand)),
  lds: loadPointer(ds),
  les: loadPointer(es),
  nop() {},

  ...Object.fromEntries(CONDITIONAL_JUMPS.map((name, index) => [name, jumpIf(CONDITIONS[index])])),
  jcxz: jumpIf(`${word(cx)} === 0`),
  loop: jumpIf(`--${word(cx)} !== 0`),

  jmp(writer, { operands: [target] }) {
    if (target.kind === 'immediate') writer.follow(target.value);
    else writer.jump(writer.place(target).get());
  },
  call(writer, instruction) {
    const [target] = instruction.operands;
    if (target.kind !== 'immediate') return writer.interpret();
    stack(writer, -2).put(String(offsetAfter(instruction)));
    moveStackPointer(writer, -2);
    writer.follow(target.value);
  },
  callf(writer, instruction) {
    const [target] = instruction.operands;
    if (target.kind !== 'pointer') return writer.interpret();
    const [segment, offset] = [stack(writer, -2), stack(writer, -4)];
    segment.put(word(cs));
    offset.put(String(offsetAfter(instruction)));
    moveStackPointer(writer, -4);
    writer.follow(target.offset, target.segment);
  },
  retn(writer, instruction) {
    const offset = stack(writer, 0).get();
    moveStackPointer(writer, 2 + immediateOf(instruction));
    writer.jump(offset);
  },
  retf(writer, instruction) {
    const [offset, segment] = [stack(writer, 0), stack(writer, 2)];
    writer.write(`${word(cs)} = ${segment.get()};`);
    moveStackPointer(writer, 4 + immediateOf(instruction));
    writer.jump(offset.get());
  },
};
