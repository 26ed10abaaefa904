// Runs a table on our machine.
import { MEMORY_SIZE } from '../../bios/board/bus.ts';
import { PARAGRAPH } from '../../bios/dos/allocator.ts';
import type { Machine } from '../../bios/machine.ts';
import { PORT } from '../../ega/registers.ts';
import { FIELDS_PER_BLINK, scanOut } from '../../ega/scan-out.ts';
import { newMachine } from '../support/machine.ts';
import { distinctFrames } from './differences.ts';
import { type Caller, SERVICES } from './services.ts';
import { ARENA_PARAGRAPHS, type Outcome, registersOf, type Step, serviceOf } from './steps.ts';

const ARENA = MEMORY_SIZE / PARAGRAPH - ARENA_PARAGRAPHS;

export function machineForTables() {
  return newMachine({ freeMemory: ARENA_PARAGRAPHS * PARAGRAPH, mouse: true });
}

function execute(machine: Machine, step: Step, open: Caller['open']): Outcome {
  const { bus, ega } = machine;
  const registers = registersOf(step);
  const { al, bx, cx, dx } = registers;
  const segment = step.segment + (step.inArena ? ARENA : 0);
  const base = segment * PARAGRAPH;
  switch (step.kind) {
    case 'out':
      bus.out(dx, al);
      return {};
    case 'in': {
      const byte = bus.in(dx);
      // The status port tells where the beam is, which is a matter of timing.
      return dx === PORT.inputStatus ? {} : { registers: { al: byte } };
    }
    case 'write':
      bus.write(base + bx, al);
      return {};
    case 'read':
      return { registers: { al: bus.read(base + bx) } };
    case 'fill':
      bus.fill(base + bx, al, cx);
      return {};
    case 'copy':
      bus.copy(base + bx, base + dx, cx);
      return {};
    case 'save':
      return { bytes: new Uint8Array(cx).map((_, index) => bus.read(base + bx + index)) };
    case 'interrupt': {
      const service = SERVICES[serviceOf(step)];
      if (!service) throw new Error(`${serviceOf(step)} is not in services.ts`);
      const memory = bus.memory.subarray(base);
      return { registers: service(machine, { ...registers, segment, arena: ARENA, memory, open }) ?? undefined };
    }
    case 'look': {
      bus.in(PORT.inputStatus);
      const phases = Math.max(1, Math.floor(cx / FIELDS_PER_BLINK));
      const frames = Array.from({ length: phases }, (_, phase) => scanOut(ega, phase * FIELDS_PER_BLINK));
      return { frames: distinctFrames(frames) };
    }
    case 'buttons':
      machine.mouse.setButton('left', (bx & 1) !== 0);
      machine.mouse.setButton('right', (bx & 2) !== 0);
      return {};
  }
}

export function runOnMachine(steps: readonly Step[], machine = machineForTables()): Outcome[] {
  const open = { name: '' };
  return steps.map((step) => execute(machine, step, open));
}
