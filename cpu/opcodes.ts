// The opcode map, with the data sheet's cycle counts. The 8088 has no invalid opcode: where Intel left a gap, the chip
// ignores the bit that would tell the byte from its neighbour. Those rows are marked as aliases.
import type { RegisterName } from './registers.ts';

/** These are in the order of their encodings, as are the next two lists. */
const ARITHMETIC = ['add', 'or', 'adc', 'sbb', 'and', 'sub', 'xor', 'cmp'] as const;
/** SETMO is undocumented. It sets its operand to minus one. */
const SHIFTS = ['rol', 'ror', 'rcl', 'rcr', 'shl', 'shr', 'setmo', 'sar'] as const;
// biome-ignore format: each condition stands beside its opposite
export const CONDITIONAL_JUMPS = [
  'jo', 'jno', 'jb', 'jnb', 'jz', 'jnz', 'jbe', 'jnbe', 'js', 'jns', 'jp', 'jnp', 'jl', 'jnl', 'jle', 'jnle',
] as const;

export type ConditionalJump = (typeof CONDITIONAL_JUMPS)[number];
export type Shift = (typeof SHIFTS)[number];
export type StringMnemonic = `${'movs' | 'cmps' | 'stos' | 'lods' | 'scas'}${'b' | 'w'}`;

// biome-ignore format: a line to each of the data sheet's groups
export type Mnemonic =
  | 'mov' | 'push' | 'pop' | 'xchg' | 'xlat' | 'in' | 'out' | 'lea' | 'lds' | 'les' | 'lahf' | 'sahf' | 'pushf' | 'popf'
  | (typeof ARITHMETIC)[number] | 'inc' | 'dec' | 'neg' | 'mul' | 'imul' | 'div' | 'idiv' | 'cbw' | 'cwd'
  | 'aaa' | 'aas' | 'aam' | 'aad' | 'daa' | 'das'
  | 'not' | 'test' | Shift
  | StringMnemonic
  | 'call' | 'callf' | 'jmp' | 'jmpf' | 'retn' | 'retf' | ConditionalJump | 'loop' | 'loope' | 'loopne' | 'jcxz'
  | 'int' | 'int3' | 'into' | 'iret'
  | 'clc' | 'stc' | 'cmc' | 'cld' | 'std' | 'cli' | 'sti' | 'salc' | 'hlt' | 'wait' | 'esc' | 'nop';

/** Where an operand comes from. */
export type OperandCode =
  /** The ModR/M byte's mod and r/m fields give a register or memory. */
  | 'rm8'
  | 'rm16'
  /** They must give memory. */
  | 'mem'
  /** Its reg field gives a register. */
  | 'reg8'
  | 'reg16'
  | 'sreg'
  /** The opcode's low three bits give a register. */
  | 'op8'
  | 'op16'
  /** A value follows. `signed8` is a byte that stands for a word. */
  | 'imm8'
  | 'imm16'
  | 'signed8'
  /** The offset of a variable follows. */
  | 'var8'
  | 'var16'
  /** A jump's distance follows, or its segment and offset. */
  | 'rel8'
  | 'rel16'
  | 'far'
  /** The opcode implies it. */
  | RegisterName
  | 'al'
  | 'cl'
  | '1';

/** The counts are the 8086's. Timing adds what the 8088's narrower bus costs. */
export interface Cycles {
  /** It takes this many if the ModR/M byte gives memory, and then the time to work out the address. */
  readonly memory?: number;
  /** A conditional transfer takes this many if it is made. */
  readonly taken?: number;
  /** Each repeat of a string instruction takes this many, and so does each bit of a shift by CL. */
  readonly each?: number;
}

export type Form = readonly [mnemonic: Mnemonic, operands: readonly OperandCode[], cycles: number, otherwise?: Cycles];
/** The ModR/M byte's reg field chooses among a group's eight forms. */
export type Group = { readonly forms: readonly Form[] };
type Rows = Record<number, Form | Group>;

export const PREFIX = { es: 0x26, cs: 0x2e, ss: 0x36, ds: 0x3e, lock: 0xf0, lockAlias: 0xf1, repne: 0xf2, repe: 0xf3 };

function rowsFrom(first: number, forms: readonly Form[]): Rows {
  return Object.fromEntries(forms.map((form, index) => [first + index, form]));
}

function eightRowsFrom(first: number, form: Form): Rows {
  return rowsFrom(first, Array(8).fill(form));
}

/** CMP is quicker than the rest with a destination in memory, since it writes nothing back. */
function arithmetic(first: number, name: (typeof ARITHMETIC)[number]): Rows {
  return rowsFrom(first, [
    [name, ['rm8', 'reg8'], 3, { memory: name === 'cmp' ? 9 : 16 }],
    [name, ['rm16', 'reg16'], 3, { memory: name === 'cmp' ? 9 : 16 }],
    [name, ['reg8', 'rm8'], 3, { memory: 9 }],
    [name, ['reg16', 'rm16'], 3, { memory: 9 }],
    [name, ['al', 'imm8'], 4],
    [name, ['ax', 'imm16'], 4],
  ]);
}

function immediateGroup(...operands: OperandCode[]): Group {
  return { forms: ARITHMETIC.map((name) => [name, operands, 4, { memory: name === 'cmp' ? 10 : 17 }]) };
}

function conditionalJumps(first: number): Rows {
  const forms = CONDITIONAL_JUMPS.map((name): Form => [name, ['rel8'], 4, { taken: 16 }]);
  return rowsFrom(first, forms);
}

function shiftGroup(operands: OperandCode[], cycles: number, otherwise: Cycles): Group {
  return { forms: SHIFTS.map((name) => [name, operands, cycles, otherwise]) };
}

/** The data sheet gives a range for these. MUL has its least, and the others have the middle. */
function unaryGroup(rm: OperandCode, imm: OperandCode, [mul, imul, div, idiv]: readonly number[]): Group {
  return {
    forms: [
      ['test', [rm, imm], 5, { memory: 11 }],
      ['test', [rm, imm], 5, { memory: 11 }], // alias
      ['not', [rm], 3, { memory: 16 }],
      ['neg', [rm], 3, { memory: 16 }],
      ['mul', [rm], mul, { memory: mul + 6 }],
      ['imul', [rm], imul, { memory: imul + 6 }],
      ['div', [rm], div, { memory: div + 6 }],
      ['idiv', [rm], idiv, { memory: idiv + 6 }],
    ],
  };
}

/** Intel defines only INC and DEC for a byte. */
function lastGroup(rm: OperandCode): Group {
  return {
    forms: [
      ['inc', [rm], 3, { memory: 15 }],
      ['dec', [rm], 3, { memory: 15 }],
      ['call', [rm], 16, { memory: 21 }],
      ['callf', ['mem'], 37],
      ['jmp', [rm], 11, { memory: 18 }],
      ['jmpf', ['mem'], 24],
      ['push', [rm], 11, { memory: 16 }],
      ['push', [rm], 11, { memory: 16 }], // alias
    ],
  };
}

/** Every byte but a prefix has a row. */
export const OPCODES: Readonly<Rows> = {
  ...arithmetic(0x00, 'add'),
  0x06: ['push', ['es'], 10],
  0x07: ['pop', ['es'], 8],
  ...arithmetic(0x08, 'or'),
  0x0e: ['push', ['cs'], 10],
  0x0f: ['pop', ['cs'], 8], // undocumented
  ...arithmetic(0x10, 'adc'),
  0x16: ['push', ['ss'], 10],
  0x17: ['pop', ['ss'], 8],
  ...arithmetic(0x18, 'sbb'),
  0x1e: ['push', ['ds'], 10],
  0x1f: ['pop', ['ds'], 8],
  ...arithmetic(0x20, 'and'),
  0x27: ['daa', [], 4],
  ...arithmetic(0x28, 'sub'),
  0x2f: ['das', [], 4],
  ...arithmetic(0x30, 'xor'),
  0x37: ['aaa', [], 8],
  ...arithmetic(0x38, 'cmp'),
  0x3f: ['aas', [], 8],

  ...eightRowsFrom(0x40, ['inc', ['op16'], 2]),
  ...eightRowsFrom(0x48, ['dec', ['op16'], 2]),
  ...eightRowsFrom(0x50, ['push', ['op16'], 11]),
  ...eightRowsFrom(0x58, ['pop', ['op16'], 8]),
  ...conditionalJumps(0x60), // aliases
  ...conditionalJumps(0x70),

  0x80: immediateGroup('rm8', 'imm8'),
  0x81: immediateGroup('rm16', 'imm16'),
  0x82: immediateGroup('rm8', 'imm8'), // alias
  0x83: immediateGroup('rm16', 'signed8'),
  0x84: ['test', ['rm8', 'reg8'], 3, { memory: 9 }],
  0x85: ['test', ['rm16', 'reg16'], 3, { memory: 9 }],
  0x86: ['xchg', ['reg8', 'rm8'], 4, { memory: 17 }],
  0x87: ['xchg', ['reg16', 'rm16'], 4, { memory: 17 }],
  0x88: ['mov', ['rm8', 'reg8'], 2, { memory: 9 }],
  0x89: ['mov', ['rm16', 'reg16'], 2, { memory: 9 }],
  0x8a: ['mov', ['reg8', 'rm8'], 2, { memory: 8 }],
  0x8b: ['mov', ['reg16', 'rm16'], 2, { memory: 8 }],
  0x8c: ['mov', ['rm16', 'sreg'], 2, { memory: 9 }],
  0x8d: ['lea', ['reg16', 'mem'], 2],
  0x8e: ['mov', ['sreg', 'rm16'], 2, { memory: 8 }],
  0x8f: ['pop', ['rm16'], 8, { memory: 17 }],

  ...eightRowsFrom(0x90, ['xchg', ['op16', 'ax'], 3]),
  0x90: ['nop', [], 3],
  0x98: ['cbw', [], 2],
  0x99: ['cwd', [], 5],
  0x9a: ['callf', ['far'], 28],
  0x9b: ['wait', [], 3],
  0x9c: ['pushf', [], 10],
  0x9d: ['popf', [], 8],
  0x9e: ['sahf', [], 4],
  0x9f: ['lahf', [], 4],

  0xa0: ['mov', ['al', 'var8'], 10],
  0xa1: ['mov', ['ax', 'var16'], 10],
  0xa2: ['mov', ['var8', 'al'], 10],
  0xa3: ['mov', ['var16', 'ax'], 10],
  0xa4: ['movsb', [], 18, { each: 17 }],
  0xa5: ['movsw', [], 18, { each: 17 }],
  0xa6: ['cmpsb', [], 22, { each: 22 }],
  0xa7: ['cmpsw', [], 22, { each: 22 }],
  0xa8: ['test', ['al', 'imm8'], 4],
  0xa9: ['test', ['ax', 'imm16'], 4],
  0xaa: ['stosb', [], 11, { each: 10 }],
  0xab: ['stosw', [], 11, { each: 10 }],
  0xac: ['lodsb', [], 12, { each: 13 }],
  0xad: ['lodsw', [], 12, { each: 13 }],
  0xae: ['scasb', [], 15, { each: 15 }],
  0xaf: ['scasw', [], 15, { each: 15 }],

  ...eightRowsFrom(0xb0, ['mov', ['op8', 'imm8'], 4]),
  ...eightRowsFrom(0xb8, ['mov', ['op16', 'imm16'], 4]),

  0xc0: ['retn', ['imm16'], 20], // alias
  0xc1: ['retn', [], 16], // alias
  0xc2: ['retn', ['imm16'], 20],
  0xc3: ['retn', [], 16],
  0xc4: ['les', ['reg16', 'mem'], 16],
  0xc5: ['lds', ['reg16', 'mem'], 16],
  0xc6: ['mov', ['rm8', 'imm8'], 4, { memory: 10 }],
  0xc7: ['mov', ['rm16', 'imm16'], 4, { memory: 10 }],
  0xc8: ['retf', ['imm16'], 25], // alias
  0xc9: ['retf', [], 26], // alias
  0xca: ['retf', ['imm16'], 25],
  0xcb: ['retf', [], 26],
  0xcc: ['int3', [], 52],
  0xcd: ['int', ['imm8'], 51],
  0xce: ['into', [], 4, { taken: 53 }],
  0xcf: ['iret', [], 32],

  0xd0: shiftGroup(['rm8', '1'], 2, { memory: 15 }),
  0xd1: shiftGroup(['rm16', '1'], 2, { memory: 15 }),
  0xd2: shiftGroup(['rm8', 'cl'], 8, { memory: 20, each: 4 }),
  0xd3: shiftGroup(['rm16', 'cl'], 8, { memory: 20, each: 4 }),
  0xd4: ['aam', ['imm8'], 83],
  0xd5: ['aad', ['imm8'], 60],
  0xd6: ['salc', [], 4], // undocumented
  0xd7: ['xlat', [], 11],
  ...eightRowsFrom(0xd8, ['esc', ['rm16'], 2, { memory: 8 }]),

  0xe0: ['loopne', ['rel8'], 5, { taken: 19 }],
  0xe1: ['loope', ['rel8'], 6, { taken: 18 }],
  0xe2: ['loop', ['rel8'], 5, { taken: 17 }],
  0xe3: ['jcxz', ['rel8'], 6, { taken: 18 }],
  0xe4: ['in', ['al', 'imm8'], 10],
  0xe5: ['in', ['ax', 'imm8'], 10],
  0xe6: ['out', ['imm8', 'al'], 10],
  0xe7: ['out', ['imm8', 'ax'], 10],
  0xe8: ['call', ['rel16'], 19],
  0xe9: ['jmp', ['rel16'], 15],
  0xea: ['jmpf', ['far'], 15],
  0xeb: ['jmp', ['rel8'], 15],
  0xec: ['in', ['al', 'dx'], 8],
  0xed: ['in', ['ax', 'dx'], 8],
  0xee: ['out', ['dx', 'al'], 8],
  0xef: ['out', ['dx', 'ax'], 8],

  0xf4: ['hlt', [], 2],
  0xf5: ['cmc', [], 2],
  0xf6: unaryGroup('rm8', 'imm8', [70, 89, 85, 106]),
  0xf7: unaryGroup('rm16', 'imm16', [118, 141, 153, 174]),
  0xf8: ['clc', [], 2],
  0xf9: ['stc', [], 2],
  0xfa: ['cli', [], 2],
  0xfb: ['sti', [], 2],
  0xfc: ['cld', [], 2],
  0xfd: ['std', [], 2],
  0xfe: lastGroup('rm8'),
  0xff: lastGroup('rm16'),
};
