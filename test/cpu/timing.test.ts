// Measurements on a 4.77 MHz PC, from chapter 4 of Michael Abrash's Graphics Programming Black Book.
import { expect, test } from 'vitest';
import { CRYSTAL_HERTZ } from '../../cpu/timing.ts';
import { bareCpu, bytesFromHex, DATA_SEGMENT } from './bare.ts';

const MICROSECONDS_PER_CYCLE = 3e6 / CRYSTAL_HERTZ;

test.for<[what: string, code: string, cx: number, times: number, microseconds: number]>([
  ['listing 4.1, a loop on a byte in memory', 'fe 0e 00 00 75 fa', 0, 100, 10.03],
  ['listing 4.2, a loop on a word in memory', 'ff 0e 00 00 75 fa', 0, 100, 12.05],
  ['listing 4.3, REP LODSW', 'f3 ad', 1000, 1000, 3.77],
  ['listing 4.4, REP LODSB, for a word', 'f3 ac', 2000, 1000, 5.49],
  ['listing 4.5, SHR AX,1', 'd1 e8'.repeat(1000), 0, 1000, 1.81],
  ['listing 4.6, MUL and SHR', 'f7 e0 d1 e8'.repeat(1000), 0, 1000, 25.14],
  ['listing 4.7, MOV AL,0', 'b0 00'.repeat(1000), 0, 1000, 1.81],
  ['listing 4.8, SUB AL,AL', '28 c0'.repeat(1000), 0, 1000, 1.81],
  ['listing 4.9, MUL', 'f7 e0'.repeat(1000), 0, 1000, 24.72],
  ['listing 4.12, REP MOVSW in RAM, for an access', 'f3 a5', 0x800, 0x2000, 1.39],
])('%s takes within 10% of what was measured', ([, code, cx, times, measured]) => {
  const { cpu, core, memory } = bareCpu(code, { cx });
  memory[16 * DATA_SEGMENT] = 100;
  const end = bytesFromHex(code).length;
  let cycles = 0;
  while (core.ip !== end) cycles += cpu.step();
  expect(Math.abs((cycles * MICROSECONDS_PER_CYCLE) / times / measured - 1)).toBeLessThan(0.1);
});
