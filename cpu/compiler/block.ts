// Compiles a run of instructions into one JavaScript function. A block follows direct jumps and calls, and goes on past
// conditional jumps that are not taken. It does only the common cases: for anything else it stops short of the
// instruction, and hands that to the interpreter already decoded.

import type { Core } from '../core.ts';
import { decode } from '../decode.ts';
import type { Instruction } from '../instruction.ts';
import { REGISTER } from '../registers.ts';
import { ARITHMETIC, type Translation, type Translations } from './arithmetic.ts';
import { TRANSFERS } from './transfers.ts';
import { type Exit, Writer } from './writer.ts';

const TRANSLATIONS: Translations = { ...ARITHMETIC, ...TRANSFERS };
/** A longer block takes the JavaScript engine longer to optimise, and seldom runs to its end. */
const MOST_INSTRUCTIONS = 24;
/** Only a heap of prefixes makes an instruction longer than this. */
const LONGEST_INSTRUCTION = 16;
const SEGMENT_SIZE = 0x10000;

export interface Block {
  /** Its times hold only if it is entered with this code segment and this state of the queue. */
  readonly segment: number;
  readonly lead: number;
  /** The time to its furthest exit. */
  readonly longest: number;
  readonly exits: readonly Exit[];
  /** Gives the number of the exit that it took. */
  readonly run: () => number;
}

/** Compiles from CS:IP. Gives undefined if the instruction there cannot be part of a block. */
export function compileBlock(core: Core, memory: DataView): Block | undefined {
  const writer = new Writer(memory, core.cs, core.ip, core.timing.lead);
  for (let count = 0; writer.offset !== undefined; count++) {
    const instruction = count < MOST_INSTRUCTIONS && instructionAt(memory, writer.segment, writer.offset);
    if (instruction) {
      writer.begin(instruction);
      translationOf(instruction)(writer, instruction);
      writer.end();
    } else if (count === 0) return undefined;
    else writer.stop(writer.offset);
  }
  const { exits, source } = writer;
  const run = new Function('words', 'bytes', 'memory', `return () => {${source}};`)(core.words, core.bytes, memory);
  return { segment: core.cs, lead: core.timing.lead, longest: Math.max(...exits.map(({ time }) => time)), exits, run };
}

/** Code at the very end of its segment or of RAM is not compiled, so that a block's bytes never wrap. */
function instructionAt(memory: DataView, segment: number, offset: number): Instruction | undefined {
  const end = offset + LONGEST_INSTRUCTION;
  if (end > SEGMENT_SIZE || (segment << 4) + end > memory.byteLength) return undefined;
  const instruction = decode((at) => (at >= offset && at < end ? memory.getUint8((segment << 4) + at) : 0), offset);
  return instruction.length <= LONGEST_INSTRUCTION ? instruction : undefined;
}

function translationOf(instruction: Instruction): Translation {
  return (isUndocumented(instruction) ? undefined : TRANSLATIONS[instruction.mnemonic]) ?? interpreted;
}

const interpreted: Translation = (writer) => writer.interpret();

/** These two would need cases of their own: loading CS, and a byte where a word belongs. */
function isUndocumented({ mnemonic, operands: [first] }: Instruction): boolean {
  if (mnemonic === 'mov' || mnemonic === 'pop') return first.kind === 'register' && first.register === REGISTER.cs;
  return (mnemonic === 'push' || mnemonic === 'jmp') && first.width === 8;
}
