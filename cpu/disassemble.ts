// An instruction as text, in Intel's order. Every address names its segment, since a reader should not have to recall it.
import type { Instruction, MemoryOperand, Operand } from './instruction.ts';
import { BYTE_REGISTER_NAMES, LAST_OFFSET, NO_REGISTER, REGISTER_NAMES } from './registers.ts';

const SIZES = { 8: 'byte', 16: 'word' } as const;
/** These read a pointer from memory, and LEA reads nothing. */
const SIZES_BY_MNEMONIC: Partial<Record<Instruction['mnemonic'], string>> = {
  lds: 'dword ',
  les: 'dword ',
  callf: 'dword ',
  jmpf: 'dword ',
  lea: '',
};

/** A number starts with a digit, so that 0Ah cannot be taken for AH. */
function number(value: number): string {
  return `${value
    .toString(16)
    .toUpperCase()
    .replace(/^[A-F]/, '0$&')}h`;
}

function address({ segment, base, index, displacement }: MemoryOperand): string {
  const registers = [base, index].filter((register) => register !== NO_REGISTER);
  const sum = registers.map((register) => (register === LAST_OFFSET ? 'last' : REGISTER_NAMES[register])).join('+');
  if (sum === '') return `[${REGISTER_NAMES[segment]}:${number(displacement)}]`;
  const addend = displacement === 0 ? '' : `${displacement < 0 ? '-' : '+'}${number(Math.abs(displacement))}`;
  return `[${REGISTER_NAMES[segment]}:${sum}${addend}]`;
}

function operandText(operand: Operand, { mnemonic }: Instruction): string {
  switch (operand.kind) {
    case 'register':
      return (operand.width === 16 ? REGISTER_NAMES : BYTE_REGISTER_NAMES)[operand.register];
    case 'memory':
      return (SIZES_BY_MNEMONIC[mnemonic] ?? `${SIZES[operand.width]} `) + address(operand);
    case 'immediate':
      return number(operand.value);
    case 'pointer':
      return `${number(operand.segment)}:${number(operand.offset)}`;
  }
}

function prefixes({ mnemonic, operands, isLocked, repeat, segmentOverride }: Instruction): string[] {
  const names = isLocked ? ['lock'] : [];
  const hasAddress = operands.some(({ kind }) => kind === 'memory');
  if (segmentOverride !== undefined && !hasAddress) names.push(REGISTER_NAMES[segmentOverride]);
  // Only a comparison tells the two repeat prefixes apart.
  if (repeat) names.push(/^(cmps|scas)/.test(mnemonic) ? repeat : 'rep');
  return names;
}

/** Gives text such as `add word [ds:bx+si+1F4h], ax`. A jump shows the offset that it leads to. */
export function disassemble(instruction: Instruction): string {
  const operands = instruction.operands.map((operand) => operandText(operand, instruction)).join(', ');
  return [...prefixes(instruction), instruction.mnemonic, operands].join(' ').trimEnd();
}
