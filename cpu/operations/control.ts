// Control transfer, and control of the processor itself.
import { type Core, VECTOR } from '../core.ts';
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

function jumpIf(condition: Condition): Operation {
  return (core, { operands: [target], extraCycles }) => {
    if (!condition(core)) return;
    core.timing.spend(extraCycles);
    core.jump(core.get(target));
  };
}

function jumpUnless(condition: Condition): Operation {
  return jumpIf((core) => !condition(core));
}

function loopWhile(condition: Condition): Operation {
  return jumpIf((core) => {
    core.cx--;
    return core.cx !== 0 && condition(core);
  });
}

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

  jo: jumpIf(overflow),
  jno: jumpUnless(overflow),
  jb: jumpIf(below),
  jnb: jumpUnless(below),
  jz: jumpIf(zero),
  jnz: jumpUnless(zero),
  jbe: jumpIf(belowOrEqual),
  jnbe: jumpUnless(belowOrEqual),
  js: jumpIf(sign),
  jns: jumpUnless(sign),
  jp: jumpIf(parity),
  jnp: jumpUnless(parity),
  jl: jumpIf(less),
  jnl: jumpUnless(less),
  jle: jumpIf(lessOrEqual),
  jnle: jumpUnless(lessOrEqual),

  loop: loopWhile(() => true),
  loope: loopWhile(zero),
  loopne: loopWhile((core) => !zero(core)),
  jcxz: jumpIf((core) => core.cx === 0),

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
