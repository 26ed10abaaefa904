// Control transfer, and control of the processor itself.
import { type Core, VECTOR } from '../core.ts';
import type { Instruction } from '../instruction.ts';
import type { Mnemonic } from '../opcodes.ts';
import { FLAG } from '../registers.ts';
import { getWord, type Operation, type Operations } from './operation.ts';

type Condition = (core: Core) => boolean;

const overflow: Condition = (core) => core.has(FLAG.overflow);
const below: Condition = (core) => core.carry;
const zero: Condition = (core) => core.zero;
const belowOrEqual: Condition = (core) => core.carry || core.zero;
const sign: Condition = (core) => core.has(FLAG.sign);
const parity: Condition = (core) => core.has(FLAG.parity);
const less: Condition = (core) => sign(core) !== overflow(core);
const lessOrEqual: Condition = (core) => less(core) || core.zero;

function not(condition: Condition): Condition {
  return (core) => !condition(core);
}

/** A loop counts CX down, and goes on unless that makes it 0. */
const hasRoundsLeft: Condition = (core) => core.cx !== 1;

/** Whether each conditional jump is taken, from the registers as they are before it. */
const CONDITIONS = {
  jo: overflow,
  jno: not(overflow),
  jb: below,
  jnb: not(below),
  jz: zero,
  jnz: not(zero),
  jbe: belowOrEqual,
  jnbe: not(belowOrEqual),
  js: sign,
  jns: not(sign),
  jp: parity,
  jnp: not(parity),
  jl: less,
  jnl: not(less),
  jle: lessOrEqual,
  jnle: not(lessOrEqual),
  loop: hasRoundsLeft,
  loope: (core) => hasRoundsLeft(core) && core.zero,
  loopne: (core) => hasRoundsLeft(core) && !core.zero,
  jcxz: (core) => core.cx === 0,
} satisfies Partial<Record<Mnemonic, Condition>>;
type Conditional = keyof typeof CONDITIONS;

const CONDITION_OF = new Map<string, Condition>(Object.entries(CONDITIONS));

export function isConditional(mnemonic: Mnemonic): boolean {
  return CONDITION_OF.has(mnemonic);
}

/** Whether the instruction, which has yet to run, is a conditional jump that will be taken. */
export function willJump(core: Core, { mnemonic }: Instruction): boolean {
  return CONDITION_OF.get(mnemonic)?.(core) ?? false;
}

function jumpIf(condition: Condition, countsDown: boolean): Operation {
  return (core, { operands: [target], extraCycles }) => {
    const isTaken = condition(core);
    if (countsDown) core.cx--;
    if (!isTaken) return;
    core.timing.spend(extraCycles);
    core.jump(core.get(target));
  };
}

const CONDITIONAL_TRANSFER = Object.fromEntries(
  [...CONDITION_OF].map(([name, condition]) => [name, jumpIf(condition, name.startsWith('loop'))]),
) as Record<Conditional, Operation>;

export const CONTROL_TRANSFER = {
  call(core, { operands: [target] }) {
    const offset = getWord(core, target);
    core.push(core.ip);
    core.jump(offset);
  },
  callf(core, { operands: [target] }) {
    const { segment, offset } = core.getPointer(target);
    core.push(core.cs);
    core.push(core.ip);
    core.jump(offset, segment);
  },
  jmp: (core, { operands: [target] }) => core.jump(getWord(core, target)),
  jmpf(core, { operands: [target] }) {
    const { segment, offset } = core.getPointer(target);
    core.jump(offset, segment);
  },
  retn(core, { operands: [argumentBytes] }) {
    core.jump(core.pop());
    if (argumentBytes) core.sp += core.get(argumentBytes);
  },
  retf(core, { operands: [argumentBytes] }) {
    core.jump(core.pop(), core.pop());
    if (argumentBytes) core.sp += core.get(argumentBytes);
  },

  ...CONDITIONAL_TRANSFER,

  int: (core, { operands: [vector] }) => core.interrupt(core.get(vector)),
  int3: (core) => core.interrupt(VECTOR.breakpoint),
  into(core, { extraCycles }) {
    if (!overflow(core)) return;
    core.timing.spend(extraCycles);
    core.interrupt(VECTOR.overflow);
  },
  iret(core) {
    core.jump(core.pop(), core.pop());
    core.flags = core.pop();
  },
} satisfies Operations;

export const PROCESSOR_CONTROL = {
  clc: (core) => core.setFlag(FLAG.carry, false),
  stc: (core) => core.setFlag(FLAG.carry, true),
  cmc: (core) => core.setFlag(FLAG.carry, !core.carry),
  cld: (core) => core.setFlag(FLAG.direction, false),
  std: (core) => core.setFlag(FLAG.direction, true),
  cli: (core) => core.setFlag(FLAG.interrupt, false),

  // One more instruction runs first, so that no interrupt can slip in between STI and a HLT or a RET.
  sti(core) {
    core.interruptsEnabled = true;
    core.shadow = 'requests';
  },
  salc(core) {
    core.al = core.carry ? 0xff : 0;
  },
  hlt(core) {
    core.isHalted = true;
  },

  // With no coprocessor, WAIT has nothing to wait for, and nothing takes the operand that ESC puts on the bus.
  wait() {},
  esc: (core, { operands: [source] }) => void core.get(source),
  nop() {},
} satisfies Operations;
