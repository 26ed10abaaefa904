// Where an 8088 and js-dos's 386 differ. The streams keep clear of these. One more is hidden by streams.asm: a divide
// error returns to the next instruction on an 8088, and to the division on later processors.
import { type Instruction, signBitOf, signed } from '../../../../cpu/instruction.ts';
import { FLAG, type RegisterValues, STATUS_FLAGS } from '../../../../cpu/registers.ts';

/** One instruction as it ran in a rehearsal. */
export interface Executed {
  readonly instruction: Instruction;
  readonly opcode: number;
  /** The byte after the opcode, whether or not it is a ModR/M byte. */
  readonly modRm: number;
  readonly before: RegisterValues;
  readonly after: RegisterValues;
  /** The value of its first operand, before it ran. */
  readonly operand: number;
  readonly wrapsWord: boolean;
  readonly writtenAddresses: readonly number[];
}

interface Departure {
  readonly name: string;
  /**
   * `previous` is the step's last instruction before this one, other than a JMP. There is no rule where the program can hide
   * the difference.
   */
  readonly applies?: (executed: Executed, previous: Executed | undefined) => boolean;
  /** Some code, and what it leaves in AX on the 8088 and under js-dos. */
  readonly example: readonly [code: string, own: number, witness: number];
}

const { carry, parity, auxiliaryCarry, zero, sign, overflow } = FLAG;

export const DEPARTURES: readonly Departure[] = [
  // The 8088 pushes the new value, and later processors the old one.
  {
    name: 'PUSH SP',
    applies: ({ opcode, modRm }) => opcode === 0x54 || (opcode === 0xff && modRm === 0xf4),
    example: ['bc 00 01 54 58', 0xfe, 0x100],
  },
  // Later processors use only five bits of the count.
  { name: 'Long shifts', applies: (executed) => countOf(executed) > 31, example: ['b8 01 00 b1 21 d3 e0', 0, 2] },
  // The 8088 wraps within the segment. A 386 faults, and DOSBox reads on into the next 64 KB.
  {
    name: 'Word at FFFFh',
    applies: ({ wrapsWord }) => wrapsWord,
    example: ['c6 06 00 00 12 a1 ff ff', 0x1200, 0],
  },
  // The 8088 has no invalid opcode. Later processors put new instructions in its gaps, or refuse them.
  // Here 6Bh is an alias of JNP on the one, and IMUL on the other.
  { name: 'Gaps in the opcode map', applies: isInGap, example: ['b8 01 00 6b c0 90', 1, 0xff90] },
  // DOSBox has a coprocessor, and here it stores its control word.
  {
    name: 'ESC',
    applies: ({ instruction }) => instruction.mnemonic === 'esc',
    example: ['db e3 d9 3e 00 00 a1 00 00', 0, 0x37f],
  },
  // On the 8088 the prefix negates the result.
  {
    name: 'REP before IMUL or IDIV',
    applies: ({ instruction: { mnemonic, repeat } }) => repeat !== undefined && /^i(mul|div)$/.test(mnemonic),
    example: ['b8 06 00 b3 02 f3 f6 fb', 0xfd, 3],
  },
  // The 8088 takes a quotient of -80h or -8000h for a divide error.
  { name: 'Most negative quotient', applies: hasMostNegativeQuotient, example: ['b8 00 ff b3 02 f6 fb', 0xff00, 0x80] },
  // The 8088 adjusts AL alone. Later processors adjust AX, so a carry out of AL reaches AH a second time.
  {
    name: 'AAA and AAS out of AL',
    applies: ({ instruction: { mnemonic }, before: { ax, flags } }) =>
      mnemonic === 'aaa' ? low(ax) > 0xf9 : mnemonic === 'aas' && low(ax) < 6 && (flags & auxiliaryCarry) !== 0,
    example: ['b8 ff 00 37', 0x105, 0x205],
  },
  // After digits that are not decimal, the 8088 sets no carry for a borrow from the low one, nor for 9Ah to 9Fh.
  {
    name: 'DAA and DAS of what is not decimal',
    applies: ({ instruction: { mnemonic }, before: { ax, flags } }) =>
      /^da[as]$/.test(mnemonic) &&
      (flags & (auxiliaryCarry | carry)) === auxiliaryCarry &&
      ((low(ax) >= 0x9a && low(ax) <= 0x9f) || (mnemonic === 'das' && low(ax) < 6)),
    example: ['b8 8b 00 04 0f 27', 0xa0, 0],
  },
  // They are ones on an 8088. The streams clear them wherever flags are pushed.
  { name: 'Top four flags', example: ['b8 00 00 50 9d 9c 58', 0xf002, 2] },
  // `undefinedFlags` lists them. They are cleared after each step, so only an instruction in the same step could see them.
  {
    name: 'Undefined flags',
    applies: ({ instruction }, previous) =>
      /^(da[as]|aa[as]|lahf|pushf|int.?)$/.test(instruction.mnemonic) &&
      previous !== undefined &&
      undefinedFlags(previous) !== 0,
    example: ['b0 00 3c 01 f6 e0 9f', 0x9600, 0xd600],
  },
  // This one is DOSBox's fault. Intel and the captured chip set overflow when SHR by 1 changes the sign. DOSBox's PUSHF
  // shows it set too, but after a shift of exactly 80h or 8000h its jumps find it clear.
  {
    name: 'Jump after SHR of the sign bit alone',
    applies: ({ instruction }, previous) =>
      /^jn?(o|l|le)$/.test(instruction.mnemonic) &&
      previous?.instruction.mnemonic === 'shr' &&
      previous.operand === signBitOf(previous.instruction.operands[0].width),
    // AL ends as 1 if JO jumps, and AH as the overflow flag that is then pushed.
    example: ['b0 01 b3 80 d0 eb 70 02 b0 00 9c 5b 80 e7 08 88 fc', 0x801, 0x800],
  },
];

const low = (word: number) => word & 0xff;

/** Gives 0 for what is no shift or rotate. */
function countOf({ opcode, before }: Executed) {
  if (opcode === 0xd0 || opcode === 0xd1) return 1;
  return opcode === 0xd2 || opcode === 0xd3 ? low(before.cx) : 0;
}

function isInGap({ opcode, modRm, instruction }: Executed) {
  const [isRegister, reg] = [modRm >= 0xc0, (modRm >> 3) & 7];
  // biome-ignore format: a case to a line reads as a table
  switch (opcode) {
    case 0x0f: case 0xc0: case 0xc1: case 0xc8: case 0xc9: return true;
    case 0x8c: return reg > 3;
    case 0x8e: return reg > 3 || reg === 1;
    case 0x8f: case 0xc6: case 0xc7: return reg > 0;
    case 0x8d: case 0xc4: case 0xc5: return isRegister;
    case 0xfe: return reg > 1;
    case 0xff: return reg === 7 || (isRegister && (reg === 3 || reg === 5));
    default: return opcode >> 4 === 6 || instruction.mnemonic === 'setmo';
  }
}

function hasMostNegativeQuotient({ instruction: { mnemonic, operands }, before: { ax, dx }, operand }: Executed) {
  if (mnemonic !== 'idiv') return false;
  const [{ width }] = operands;
  const dividend = width === 8 ? signed(ax, 16) : (dx << 16) | ax;
  return Math.trunc(dividend / signed(operand, width)) === -signBitOf(width);
}

/** The status flags to which Intel gives no value after this instruction. */
export function undefinedFlags(executed: Executed) {
  switch (executed.instruction.mnemonic) {
    case 'and':
    case 'or':
    case 'xor':
    case 'test':
      return auxiliaryCarry;
    case 'shl':
    case 'shr':
    case 'sar':
      return (countOf(executed) > 0 ? auxiliaryCarry : 0) | (countOf(executed) > 1 ? overflow : 0);
    case 'rol':
    case 'ror':
    case 'rcl':
    case 'rcr':
      return countOf(executed) > 1 ? overflow : 0;
    case 'mul':
    case 'imul':
      return sign | zero | auxiliaryCarry | parity;
    case 'div':
    case 'idiv':
      return STATUS_FLAGS;
    case 'daa':
    case 'das':
      return overflow;
    case 'aaa':
    case 'aas':
      return overflow | sign | zero | parity;
    case 'aam':
    case 'aad':
      return overflow | auxiliaryCarry | carry;
    default:
      return 0;
  }
}
