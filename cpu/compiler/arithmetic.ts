// Compiled forms of the common arithmetic and logic. Each must match its namesake in operations/, flag for flag.
// The flags are written out in full every time. The JavaScript engine drops those that nothing goes on to read.
import { EVEN_NIBBLES } from '../alu.ts';
import { type Instruction, maskOf, type Width } from '../instruction.ts';
import type { Mnemonic } from '../opcodes.ts';
import { FLAG } from '../registers.ts';
import type { Writer } from './writer.ts';

/** Writes the code for one instruction. */
export type Translation = (writer: Writer, instruction: Instruction) => void;
export type Translations = Partial<Record<Mnemonic, Translation>>;

/** Writes the code that sets `status`, and gives the result's expression. */
type Calculation = (writer: Writer, width: Width, left: string, right: string) => string;

const CARRY = `(status & ${FLAG.carry})`;

/** Gives the flag if that bit of the value is set. */
function flagFromBit(flag: number, value: string, bit: number): string {
  return `((${value}) >> ${bit} & 1) << ${Math.log2(flag)}`;
}

function signZeroAndParity(result: string, width: Width): string {
  return [
    flagFromBit(FLAG.sign, result, width - 1),
    flagFromBit(FLAG.zero, `(${result} & ${maskOf(width)}) - 1`, 31),
    flagFromBit(FLAG.parity, `${EVEN_NIBBLES} >> ((${result} ^ ${result} >> 4) & 15)`, 0),
  ].join(' | ');
}

function sum(operator: '+' | '-', carry?: 'adds carry' | 'keeps carry'): Calculation {
  return (writer, width, left, right) => {
    const exact = writer.constant(`${left} ${operator} ${right} ${operator} ${carry === 'adds carry' ? CARRY : 0}`);
    const carries = writer.constant(`${left} ^ ${right} ^ ${exact}`);
    const flags = [
      carry === 'keeps carry' ? CARRY : flagFromBit(FLAG.carry, carries, width),
      flagFromBit(FLAG.auxiliaryCarry, carries, 4),
      flagFromBit(FLAG.overflow, `${carries} ^ ${carries} >> 1`, width - 1),
      signZeroAndParity(exact, width),
    ];
    writer.write(`status = ${flags.join(' | ')};`);
    return exact;
  };
}

function logical(operator: '&' | '|' | '^'): Calculation {
  return (writer, width, left, right) => {
    const result = writer.constant(`${left} ${operator} ${right}`);
    writer.write(`status = ${signZeroAndParity(result, width)};`);
    return result;
  };
}

/** An instruction with one operand has 1 for its second. */
function calculating(calculate: Calculation, keeps: 'result' | 'flags only' = 'result'): Translation {
  return (writer, { operands }) => {
    const [destination, source] = operands.map((operand) => writer.place(operand));
    const left = writer.constant(destination.get());
    const result = calculate(writer, operands[0].width, left, source ? writer.constant(source.get()) : '1');
    if (keeps === 'result') destination.put(result);
  };
}

/** Compiles a move by one bit. `fill` gives the bit that comes in. A count in CL is left to the interpreter. */
function moving(kind: 'shift' | 'rotate', direction: 'left' | 'right', fill: (sign: string) => string): Translation {
  const byOne = calculating((writer, width, value) => {
    const bit = fill(`(${value} >> ${width - 1})`);
    const result = writer.constant(
      direction === 'left' ? `${value} << 1 | ${bit}` : `${value} >> 1 | ${bit} << ${width - 1}`,
    );
    const flags = [
      flagFromBit(FLAG.carry, value, direction === 'left' ? width - 1 : 0),
      flagFromBit(FLAG.overflow, `${value} ^ ${result}`, width - 1),
      kind === 'shift' ? signZeroAndParity(result, width) : `status & ${~(FLAG.carry | FLAG.overflow)}`,
    ];
    writer.write(`status = ${flags.join(' | ')};`);
    return result;
  });
  return (writer, instruction) => {
    if (instruction.operands[1].kind === 'immediate') byOne(writer, instruction);
    else writer.interpret();
  };
}

export const ARITHMETIC: Translations = {
  add: calculating(sum('+')),
  adc: calculating(sum('+', 'adds carry')),
  inc: calculating(sum('+', 'keeps carry')),
  sub: calculating(sum('-')),
  sbb: calculating(sum('-', 'adds carry')),
  dec: calculating(sum('-', 'keeps carry')),
  cmp: calculating(sum('-'), 'flags only'),
  neg: calculating((writer, width, value) => sum('-')(writer, width, '0', value)),
  cbw: (writer) => writer.write('words[0] = words[0] << 24 >> 24;'),
  cwd: (writer) => writer.write('words[2] = words[0] << 16 >> 31;'),

  not: calculating((_writer, _width, value) => `~${value}`),
  and: calculating(logical('&')),
  or: calculating(logical('|')),
  xor: calculating(logical('^')),
  test: calculating(logical('&'), 'flags only'),

  shl: moving('shift', 'left', () => '0'),
  shr: moving('shift', 'right', () => '0'),
  sar: moving('shift', 'right', (sign) => sign),
  rcl: moving('rotate', 'left', () => CARRY),
  rcr: moving('rotate', 'right', () => CARRY),

  clc: (writer) => writer.write(`status &= ${~FLAG.carry};`),
  stc: (writer) => writer.write(`status |= ${FLAG.carry};`),
  cmc: (writer) => writer.write(`status ^= ${FLAG.carry};`),
};
