// Translates a run of instructions into one block. A block follows direct jumps and calls, and goes on past conditional
// jumps that are not taken. It does only the common cases: for anything else it stops short of the instruction, and hands
// that to the interpreter already decoded.
import { decode } from '../decode.ts';
import type { Instruction } from '../instruction.ts';
import { REGISTER } from '../registers.ts';
import { ARITHMETIC } from './arithmetic.ts';
import { LEAD, SPARE, wordRegister } from './state.ts';
import { STRINGS } from './strings.ts';
import { TRANSFERS } from './transfers.ts';
import { less, notEqual, or, returning, type WasmFunction, when } from './wasm.ts';
import { type HandOver, type Start, type Translations, Writer } from './writer.ts';

/** A block that does not run at all gives the slot of another to try, negated. This one says that there is none. */
export const REFUSED = 0;
/** No block takes as long as this, in periods of the crystal. That is about 25 instructions. */
export const LONGEST_BLOCK = 2000;
/** Only a heap of prefixes makes an instruction longer than this. */
const MOST_BYTES = 8;
/** No instruction that is compiled takes as long as this. */
const LONGEST_INSTRUCTION = 500;
const SEGMENT_SIZE = 0x10000;

const TRANSLATIONS: Translations = { ...ARITHMETIC, ...STRINGS, ...TRANSFERS };

/**
 * A block's times hold only if it is entered with the same code segment and state of the queue as at its start. Otherwise it
 * passes on to the block in `otherSlot`. Gives undefined if the first instruction cannot be part of a block.
 */
export function translate(
  ram: DataView,
  start: Start,
  otherSlot: number,
  numberOf: (handOver: HandOver) => number,
): WasmFunction | undefined {
  if (!instructionAt(ram, start.segment, start.offset)) return undefined;
  const writer = new Writer(ram, start, numberOf);
  while (writer.offset !== undefined) {
    const hasRoom = writer.longest < LONGEST_BLOCK - 2 * LONGEST_INSTRUCTION;
    const instruction = hasRoom ? instructionAt(ram, writer.segment, writer.offset) : undefined;
    if (instruction) writeInstruction(writer, instruction);
    else writer.stop(writer.offset);
  }
  const isOtherStart = or(notEqual(wordRegister(REGISTER.cs).get(), start.segment), notEqual(LEAD.get(), start.lead));
  const body = when(isOtherStart, returning(-otherSlot)).concat(
    when(less(SPARE.get(), writer.longest + 1), returning(REFUSED)),
    writer.code,
  );
  return { locals: writer.locals, body };
}

/** Code at the very end of its segment or of RAM is not compiled, so that a block's bytes never wrap. */
function instructionAt(ram: DataView, segment: number, offset: number): Instruction | undefined {
  const end = offset + MOST_BYTES;
  if (end > SEGMENT_SIZE || (segment << 4) + end > ram.byteLength) return undefined;
  const instruction = decode((at) => (at >= offset && at < end ? ram.getUint8((segment << 4) + at) : 0), offset);
  return instruction.length <= MOST_BYTES ? instruction : undefined;
}

function writeInstruction(writer: Writer, instruction: Instruction): void {
  const translation = TRANSLATIONS[instruction.mnemonic];
  writer.begin(instruction);
  if (translation && !isUndocumented(instruction)) translation(writer, instruction);
  else writer.interpret();
  writer.timing.end();
}

/** These two would need cases of their own: loading CS, and a byte where a word belongs. */
function isUndocumented({ mnemonic, operands: [first] }: Instruction): boolean {
  if (mnemonic === 'mov' || mnemonic === 'pop') return first.kind === 'register' && first.register === REGISTER.cs;
  return (mnemonic === 'push' || mnemonic === 'jmp' || mnemonic === 'call') && first.width === 8;
}
