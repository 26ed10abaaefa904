// Data transfer. Only SAHF and POPF change the flags.
import type { MemoryOperand } from '../instruction.ts';
import { REGISTER } from '../registers.ts';
import { getWord, type Operation, type Operations } from './operation.ts';

function loadPointer(segmentRegister: 'ds' | 'es'): Operation {
  return (core, { operands: [destination, source] }) => {
    const { segment, offset } = core.getPointer(source);
    core.put(destination, offset);
    core[segmentRegister] = segment;
  };
}

export const DATA_TRANSFER = {
  mov: (core, { operands: [destination, source] }) => core.put(destination, core.get(source)),

  // SP goes down first, so PUSH SP stores the new value. A 286 stores the old one.
  push(core, { operands: [source] }) {
    core.sp -= 2;
    core.write(core.ss, core.sp, 16, getWord(core, source));
  },
  pop: (core, { operands: [destination] }) => core.put(destination, core.pop()),

  // The register is written last, since the other operand's address may depend on it.
  xchg(core, { operands: [register, other] }) {
    const value = core.get(other);
    core.put(other, core.get(register));
    core.put(register, value);
  },

  xlat(core, { segmentOverride = REGISTER.ds }) {
    core.al = core.read(core.words[segmentOverride], core.bx + core.al, 8);
  },

  in: (core, { operands: [data, port] }) => core.put(data, core.input(core.get(port), data.width)),
  out: (core, { operands: [port, data] }) => core.output(core.get(port), data.width, core.get(data)),

  lea: (core, { operands: [destination, source] }) => core.put(destination, core.offsetOf(source as MemoryOperand)),
  lds: loadPointer('ds'),
  les: loadPointer('es'),

  lahf(core) {
    core.ah = core.flags;
  },
  sahf: (core) => core.setFlags(0xff, core.ah),
  pushf: (core) => core.push(core.flags),
  popf(core) {
    core.flags = core.pop();
  },
} satisfies Operations;
