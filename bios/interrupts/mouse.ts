// INT 33h. The host places the pointer directly, so the functions that count mickeys or call back on events are refused.
import { signed } from '../../cpu/instruction.ts';
import type { Mouse } from '../services/mouse/mouse.ts';
import { type BiosCall, doNothing, type Functions } from './bios-call.ts';

const INSTALLED = 0xffff;
const BUTTONS = 2;

function buttonBits({ data: { held } }: Mouse): number {
  return Number(held.left) | (Number(held.right) << 1);
}

function reset({ core, machine }: BiosCall): void {
  machine.mouse.reset();
  core.ax = INSTALLED;
  core.bx = BUTTONS;
}

function reportHistory({ core, machine: { mouse } }: BiosCall, kind: 'presses' | 'releases'): void {
  const { count, x, y } = mouse[kind](core.bx & 1 ? 'right' : 'left');
  core.ax = buttonBits(mouse);
  core.bx = count;
  core.cx = x;
  core.dx = y;
}

export const MOUSE_FUNCTIONS: Functions = {
  0x00: reset,
  0x01: ({ machine }) => machine.mouse.show(),
  0x02: ({ machine }) => machine.mouse.hide(),
  0x03: ({ core, machine: { mouse } }) => {
    const { x, y } = mouse.status();
    core.bx = buttonBits(mouse);
    core.cx = x;
    core.dx = y;
  },
  0x04: ({ core, machine }) => machine.mouse.moveTo(signed(core.cx, 16), signed(core.dx, 16)),
  0x05: (call) => reportHistory(call, 'presses'),
  0x06: (call) => reportHistory(call, 'releases'),
  0x07: ({ core, machine }) => machine.mouse.setLimits('x', signed(core.cx, 16), signed(core.dx, 16)),
  0x08: ({ core, machine }) => machine.mouse.setLimits('y', signed(core.cx, 16), signed(core.dx, 16)),
  // A mask of no events takes a handler away, and there is never one.
  0x0c: (call) => {
    if (call.core.cx !== 0) throw call.unknown('AX');
  },
  // These two set how far the pointer goes for a movement of the hand.
  0x0f: doNothing,
  0x13: doNothing,
  // The pointer is always on page 0.
  0x1d: (call) => {
    if (call.core.bx !== 0) throw call.unknown('AX');
  },
  0x1e: ({ core }) => {
    core.bx = 0;
  },
  0x21: reset,
};

export function mouseInterrupt(call: BiosCall): void {
  const { core, machine } = call;
  if (!machine.mouse.installed) {
    // AX stays 0 after a reset, which says that there is no driver, and there are no buttons.
    if (core.ax === 0) core.bx = 0;
    return;
  }
  const service = MOUSE_FUNCTIONS[core.ax];
  if (!service) throw call.unknown('AX');
  service(call);
}
