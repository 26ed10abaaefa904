// Finds the targets of a jump or call through a table. The table's length is told from the code that leads to it, which
// must limit the index and then double it, as a compiler's `switch` does.
import type { Instruction, Operand } from '../../cpu/instruction.ts';
import { NO_REGISTER, REGISTER } from '../../cpu/registers.ts';
import { type Address, inSameSegment, isCall, wordAt } from './code.ts';
import type { Located } from './recorder.ts';

const MOST_ENTRIES = 256;
/** For an unsigned comparison with a limit: whether the index is within it on the way that jumps, and may equal it. */
const LIMITS: Partial<Record<string, { readonly jumps: boolean; readonly mayEqual: boolean }>> = {
  jb: { jumps: true, mayEqual: false },
  jnb: { jumps: false, mayEqual: false },
  jbe: { jumps: true, mayEqual: true },
  jnbe: { jumps: false, mayEqual: true },
};

/** A word register stands for its low byte too. */
function registerOf(operand: Operand | undefined): number | undefined {
  return operand?.kind === 'register' ? operand.register / (16 / operand.width) : undefined;
}

function immediateOf(operand: Operand | undefined): number | undefined {
  return operand?.kind === 'immediate' ? operand.value : undefined;
}

function isDoubling({ mnemonic, operands: [first, second] }: Instruction): boolean {
  return mnemonic === 'shl'
    ? immediateOf(second) === 1
    : mnemonic === 'add' && registerOf(first) === registerOf(second);
}

/** `trail` starts at the jump and goes backwards. */
function countEntries(trail: readonly Located[], indexRegister: number): number | undefined {
  let index: number | undefined = indexRegister;
  let scale = 1;
  for (let back = 1; back < trail.length && index !== undefined; back++) {
    const { instruction } = trail[back];
    const { mnemonic, operands } = instruction;
    const [first, second] = operands.map(registerOf);
    const number = immediateOf(operands[1]);
    if (isCall(instruction)) return undefined;
    if (mnemonic === 'xchg' && second === index) index = first;
    else if (first !== index) continue;
    else if (isDoubling(instruction)) scale *= 2;
    else if (mnemonic === 'mov' || mnemonic === 'xchg') index = second;
    else if (number === undefined || scale !== 2) return undefined;
    else if (mnemonic === 'and') return number + 1;
    else return mnemonic === 'cmp' && back > 1 ? entriesBelow(number, trail[back - 1], trail[back - 2]) : undefined;
  }
  return undefined;
}

function entriesBelow(limit: number, { offset, instruction }: Located, next: Located): number | undefined {
  const rule = LIMITS[instruction.mnemonic];
  const hasJumped = next.offset !== offset + instruction.length;
  return rule?.jumps === hasJumped ? limit + (rule.mayEqual ? 1 : 0) : undefined;
}

/** `trail` is the instruction and those that lead to it, latest first. Gives undefined if there is no table to be told. */
export function tableTargets(trail: readonly Located[]): Address[] | undefined {
  const [jump] = trail;
  const { mnemonic, operands } = jump.instruction;
  const [table] = operands;
  if ((mnemonic !== 'jmp' && mnemonic !== 'call') || table.kind !== 'memory') return undefined;
  // Only in a COM program, whose segment starts before its image, is DS taken to be CS.
  const isInCode = table.segment === REGISTER.cs || (table.segment === REGISTER.ds && jump.segment < 0);
  const length = isInCode && table.index === NO_REGISTER ? countEntries(trail, table.base) : undefined;
  if (length === undefined || length > MOST_ENTRIES) return undefined;
  return Array.from({ length }, (_, entry) =>
    inSameSegment(jump, wordAt(inSameSegment(jump, table.displacement + 2 * entry))),
  );
}
