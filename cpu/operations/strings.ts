// String instructions. The source is at DS:SI, where a prefix can change the segment, and the destination at ES:DI.
import { subtract } from '../alu.ts';
import type { Core } from '../core.ts';
import { maskOf, type Width } from '../instruction.ts';
import { FLAG, REGISTER } from '../registers.ts';
import type { Operation, Operations } from './operation.ts';

/** Deals with one element. `segment` is the source's. */
type Element = (core: Core, width: Width, segment: number) => void;

/** Gives the offset in SI or DI, and moves the register on to the next element. */
function next(core: Core, register: number, width: Width): number {
  const offset = core.words[register];
  core.words[register] += (core.has(FLAG.direction) ? -width : width) >> 3;
  return offset;
}

function readSource(core: Core, width: Width, segment: number): number {
  return core.read(segment, next(core, REGISTER.si, width), width);
}

function readDestination(core: Core, width: Width): number {
  return core.read(core.es, next(core, REGISTER.di, width), width);
}

function writeDestination(core: Core, width: Width, value: number): void {
  core.write(core.es, next(core, REGISTER.di, width), width, value);
}

const move: Element = (core, width, segment) => writeDestination(core, width, readSource(core, width, segment));
const store: Element = (core, width) => writeDestination(core, width, core.ax);
const load: Element = (core, width, segment) => {
  if (width === 8) core.al = readSource(core, width, segment);
  else core.ax = readSource(core, width, segment);
};
const compare: Element = (core, width, segment) => {
  subtract(core, width, readSource(core, width, segment), readDestination(core, width));
};
const scan: Element = (core, width) => {
  subtract(core, width, core.ax & maskOf(width), readDestination(core, width));
};

/** With a prefix it repeats CX times. A comparison also ends when the zero flag goes against the prefix. */
function repeatable(element: Element, width: Width): Operation {
  const isComparison = element === compare || element === scan;
  return (core, { repeat, segmentOverride = REGISTER.ds, extraCycles }) => {
    const segment = core.words[segmentOverride];
    if (!repeat) return element(core, width, segment);
    core.timing.fillQueue();
    while (core.cx !== 0) {
      core.timing.spend(extraCycles);
      element(core, width, segment);
      core.cx--;
      if (isComparison && core.zero !== (repeat === 'repe')) return;
      // An interrupt returns to the byte before the opcode. If there were two prefixes, the chip forgets the first.
      if (core.cx !== 0 && core.isInterruptDue) return core.jump(core.ip - 2);
    }
  };
}

export const STRINGS = {
  movsb: repeatable(move, 8),
  movsw: repeatable(move, 16),
  cmpsb: repeatable(compare, 8),
  cmpsw: repeatable(compare, 16),
  scasb: repeatable(scan, 8),
  scasw: repeatable(scan, 16),
  lodsb: repeatable(load, 8),
  lodsw: repeatable(load, 16),
  stosb: repeatable(store, 8),
  stosw: repeatable(store, 16),
} satisfies Operations;
