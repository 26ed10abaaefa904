import { expect, test } from 'vitest';
import type { Pc } from '../../../bios/pc.ts';
import { KEY, keyFor } from '../../../bios/services/keys.ts';
import { barePc, callService, hook, runFor, word, wordAt } from '../../support/bare-pc.ts';

const [CTRL, SHIFT, RIGHT_SHIFT, ALT, CAPS_LOCK, NUM_LOCK, SCROLL_LOCK] = [0x1d, 0x2a, 0x36, 0x38, 0x3a, 0x45, 0x46];
const [A, P, ONE, F1, HOME, PAGE_UP, FIVE, SIX, INS, DEL] = [
  0x1e, 0x19, 0x02, 0x3b, 0x47, 0x49, 0x4c, 0x4d, 0x52, 0x53,
];

/** Presses the keys in turn, and lets them go in the opposite order. */
const chord = (...keys: number[]) => [...keys, ...keys.map((key) => key | 0x80).reverse()];

function send(pc: Pc, scanCodes: number[]) {
  for (const scanCode of scanCodes) pc.board.sendScanCode(scanCode);
  const until = pc.core.time + 20_000 * (scanCodes.length + 1);
  while (pc.run(until) === 'blocked' && pc.core.time < until) pc.idle(until);
}

function typed(pc: Pc) {
  return Array.from({ length: 15 }).flatMap(() => pc.machine.keyboard.take() ?? []);
}

test.for<[string, number[], number[], number?]>([
  ['a letter', chord(A), [0x1e61]],
  ['either Shift', [...chord(SHIFT, A), ...chord(RIGHT_SHIFT, ONE), ...chord(A)], [0x1e41, 0x0221, 0x1e61]],
  ['Caps Lock', [...chord(CAPS_LOCK), ...chord(A), ...chord(SHIFT, A), ...chord(ONE)], [0x1e41, 0x1e61, 0x0231], 0x40],
  ['Caps Lock repeating', [CAPS_LOCK, ...chord(CAPS_LOCK)], [], 0x40],
  ['Ctrl', [A, ONE, 0x1c, PAGE_UP].flatMap((key) => chord(CTRL, key)), [0x1e01, 0x1c0a, KEY['ctrl+pgup']]],
  ['Alt', [P, ONE, 0x0d, 0x1c].flatMap((key) => chord(ALT, key)), [KEY['alt+p'], 0x7800, 0x8300]],
  ['F1', [...chord(F1), ...[SHIFT, CTRL, ALT].flatMap((key) => chord(key, F1))], [KEY.f1, 0x5400, 0x5e00, 0x6800]],
  ['Tab', [...chord(0x0f), ...chord(SHIFT, 0x0f)], [KEY.tab, 0x0f00]],
  ['the keypad', [...chord(HOME), ...chord(FIVE), ...chord(0x4e), ...chord(SHIFT, HOME)], [KEY.home, 0x4e2b, 0x4737]],
  ['Num Lock', [...chord(NUM_LOCK), ...chord(INS), ...chord(SHIFT, DEL)], [0x5230, KEY.delete], 0x20],
  ['Ins', chord(INS), [KEY.insert], 0x80],
  ['a code on the keypad', [ALT, ...chord(SIX), ...chord(FIVE), ALT | 0x80], [65]],
  ['keys that are still down', [CTRL, ALT, SHIFT], [], 0x0e],
])('INT 9 translates %s', ([, scanCodes, keys, flags = 0]) => {
  const pc = barePc();
  send(pc, scanCodes);
  expect([typed(pc), pc.machine.keyboard.shiftFlags()]).toEqual([keys, flags]);
});

test("every character comes out as the key word that a scenario's keys give", () => {
  const pc = barePc();
  const keys = Array.from({ length: 95 }, (_, index) => keyFor(0x20 + index));
  const reached = [...new Set(keys.map((key) => key >> 8))].flatMap((scanCode) => {
    send(pc, [...chord(scanCode), ...chord(SHIFT, scanCode)]);
    return typed(pc);
  });
  expect(new Set(reached)).toEqual(new Set(keys));
});

test('a handler of the program can read the scan code and pass it on', () => {
  const pc = barePc();
  // PUSH AX; IN AL,60h; MOV [CS:400h],AL; POP AX.
  hook(pc, 0x09, 0x200, (chain) => [0x50, 0xe4, 0x60, 0x2e, 0xa2, ...word(0x400), 0x58, ...chain]);
  send(pc, [A]);
  expect([wordAt(pc, 0x400), typed(pc)]).toEqual([A, [0x1e61]]);
});

test('Ctrl+Break empties the buffer, calls INT 1Bh and types a 0', () => {
  const pc = barePc();
  // INC SI; IRET.
  hook(pc, 0x1b, 0x200, () => [0x46, 0xcf]);
  send(pc, [...chord(A), ...chord(CTRL, SCROLL_LOCK)]);
  expect([typed(pc), pc.core.si, pc.machine.bus.read(0x471)]).toEqual([[0], 1, 0x80]);
});

test('Ctrl+Num Lock holds the program until the next key, which is not typed', () => {
  const pc = barePc();
  send(pc, chord(CTRL, NUM_LOCK));
  expect(runFor(pc, 0.01)).toBe('blocked');
  send(pc, chord(A));
  expect([runFor(pc, 0.01), typed(pc), pc.core.sp]).toEqual(['running', [], 0xfffe]);
});

test('Shift+PrtSc prints the screen', () => {
  const pc = barePc();
  send(pc, chord(SHIFT, 0x37));
  runFor(pc, 1);
  expect([pc.machine.printer.printed.length, typed(pc), pc.core.sp]).toEqual([25 * 82 + 2, [], 0xfffe]);
});

test('Ctrl+Alt+Del stops the run', () => {
  expect(() => send(barePc(), [CTRL, ALT, DEL])).toThrow('at 2000:0100 by Ctrl+Alt+Del, which would restart');
});

test('INT 16h AH=12h also says which keys are down', () => {
  const pc = barePc();
  send(pc, [CAPS_LOCK, ALT]);
  expect(callService(pc, 0x16, { ax: 0x1200 }).ax).toBe(0x4248);
});
