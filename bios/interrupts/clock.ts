// INT 08h, the timer's tick, and INT 1Ah, which reads and sets the count of ticks.
import { TICKS_PER_DAY } from '../services/clock.ts';
import { DATA_AREA, DATA_AREA_START } from '../services/data-area.ts';
import { type BiosCall, endInterrupt, type Functions } from './bios-call.ts';

const USER_TICK = 0x1c;

function storeTicks({ machine: { bus } }: BiosCall, ticks: number): void {
  bus.writeWord(DATA_AREA.ticks, ticks);
  bus.writeWord(DATA_AREA.ticks + 2, ticks >>> 16);
}

/** Handlers of INT 1Ch count on the BIOS to keep DS, AX and DX for them, and some on DS being the data area's. */
export function timerTick(call: BiosCall): void {
  const { core, machine } = call;
  const ticks = machine.calls.internally(() => machine.clock.ticks()) + 1;
  storeTicks(call, ticks === TICKS_PER_DAY ? 0 : ticks);
  if (ticks === TICKS_PER_DAY) machine.bus.write(DATA_AREA.hasPassedMidnight, 1);
  for (const word of [core.ds, core.ax, core.dx]) core.push(word);
  core.ds = DATA_AREA_START >> 4;
  call.invoke(USER_TICK, finishTick);
}

export function finishTick(call: BiosCall): void {
  const { core } = call;
  endInterrupt(call);
  core.dx = core.pop();
  core.ax = core.pop();
  core.ds = core.pop();
}

export const CLOCK_FUNCTIONS: Functions = {
  0x00: ({ core, machine: { bus, clock } }) => {
    const ticks = clock.ticks();
    core.cx = ticks >>> 16;
    core.dx = ticks;
    core.al = bus.read(DATA_AREA.hasPassedMidnight);
    bus.write(DATA_AREA.hasPassedMidnight, 0);
  },
  0x01: (call) => {
    storeTicks(call, call.core.cx * 0x10000 + call.core.dx);
    call.machine.bus.write(DATA_AREA.hasPassedMidnight, 0);
  },
};

/** The other functions are for the AT's battery clock. The carry flag tells a program that there is none. */
export function noBatteryClock(call: BiosCall): void {
  call.returnCarry(true);
}
