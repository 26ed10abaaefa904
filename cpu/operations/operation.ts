import type { Core } from '../core.ts';
import type { Instruction, Operand, Width } from '../instruction.ts';
import type { Mnemonic } from '../opcodes.ts';

/** What an instruction does. IP is already past it, and its plain cycles have been spent. */
export type Operation = (core: Core, instruction: Instruction) => void;

/** One of the data sheet's groups of instructions. */
export type Operations = Partial<Record<Mnemonic, Operation>>;

type Calculation = (core: Core, width: Width, destination: number, source: number) => number;

/** The result replaces the destination. */
export function changing(calculate: Calculation): Operation {
  return (core, { operands }) => core.put(operands[0], calculated(core, operands, calculate));
}

/** Only the flags are kept. */
export function comparing(calculate: Calculation): Operation {
  return (core, { operands }) => void calculated(core, operands, calculate);
}

function calculated(core: Core, [destination, source]: readonly Operand[], calculate: Calculation): number {
  return calculate(core, destination.width, core.get(destination), source ? core.get(source) : 0);
}

/** Intel leaves a byte undefined where a word is needed. Here its high half reads as FFh. */
export function getWord(core: Core, operand: Operand): number {
  return operand.width === 16 ? core.get(operand) : 0xff00 | core.get(operand);
}
