// What the captures from a real chip do not cover.
import { describe, expect, test } from 'vitest';
import { decode } from '../../cpu/decode.ts';
import { disassemble } from '../../cpu/disassemble.ts';
import { OPCODES, PREFIX } from '../../cpu/opcodes.ts';
import { FLAG } from '../../cpu/registers.ts';
import { bareCpu, bytesFromHex, CODE_SEGMENT, DATA_SEGMENT, HANDLERS, REQUESTED_VECTOR } from './bare.ts';

const DATA = 16 * DATA_SEGMENT;
type Bare = ReturnType<typeof bareCpu>;

/** Gives the offset that each interrupt would return to, with the vector, over that many steps. */
function interruptsIn({ cpu, core }: Bare, steps: number) {
  const seen: string[] = [];
  for (let step = 0; step < steps; step++) {
    cpu.step();
    if (core.cs === HANDLERS) seen.push(`${core.ip} at ${core.read(core.ss, core.sp, 16)}`);
  }
  return seen;
}

test('every byte is an opcode or a prefix', () => {
  const bytes = [...Object.keys(OPCODES).map(Number), ...Object.values(PREFIX)].sort((a, b) => a - b);
  expect(bytes).toEqual(Array.from({ length: 256 }, (_, byte) => byte));
});

test('the registers are a plain copy, and the unused flags read as on an 8088', () => {
  const { cpu } = bareCpu('');
  cpu.registers = { ax: 0x12345, flags: 0x0028 };
  cpu.registers.ax = 1;
  expect(cpu.registers).toMatchObject({ ax: 0x2345, flags: 0xf002, cs: CODE_SEGMENT });
  expect(Object.keys(cpu.registers).sort().join(' ')).toBe('ax bp bx cs cx di ds dx es flags ip si sp ss');
});

describe('wrapping', () => {
  test('a word at the end of a segment has its high byte at the start', () => {
    const { cpu, memory } = bareCpu('a3 ff ff', { ax: 0x1234 });
    cpu.step();
    expect([memory[DATA + 0xffff], memory[DATA], memory[DATA + 0x10000]]).toEqual([0x34, 0x12, 0]);
  });

  test('an instruction runs on from the end of its segment to the start', () => {
    const { cpu, memory } = bareCpu('34 12', { ip: 0xffff });
    memory[16 * CODE_SEGMENT + 0xffff] = 0xb8;
    cpu.step();
    expect(cpu.registers).toMatchObject({ ax: 0x1234, ip: 2, cs: CODE_SEGMENT });
  });

  test('a word goes to a port and the next one', () => {
    const { cpu, written } = bareCpu('ef ed', { ax: 0x1234, dx: 0xffff });
    cpu.step();
    cpu.step();
    expect([written.flat(), cpu.registers.ax]).toEqual([[0xffff, 0x34, 0, 0x12], 0x00ff]);
  });

  test('a segment full of prefixes does not hang the host', () => {
    const { cpu } = bareCpu('26'.repeat(0x10000));
    expect(cpu.step()).toBeGreaterThan(0x10000);
    expect(cpu.registers.ip).toBe(0);
  });
});

test.for([
  ['forwards', 0, [1, 2, 3, 4, 1, 2, 3, 4]],
  ['backwards', FLAG.direction, [1, 2, 3, 4, 1, 2, 3, 4]],
] as const)('one step of REP MOVSW makes every repeat, %s', ([, flags, expected]) => {
  const start = flags ? 2 : 0;
  const { cpu, memory } = bareCpu('f3 a5', { flags, cx: 2, si: start, di: start + 4 });
  memory.set([1, 2, 3, 4], DATA);
  cpu.step();
  expect([...memory.subarray(DATA, DATA + 8)]).toEqual(expected);
  expect(cpu.registers).toMatchObject({ cx: 0, ip: 2, di: flags ? 2 : 8 });
});

test.for<[string, string, object, object]>([
  ['POP CS', '50 0f', { ax: 0x4321 }, { cs: 0x4321, ip: 2 }],
  ['MOV CS', '90 8e c8', { ax: 0x4321 }, { cs: 0x4321, ip: 3 }],
  ['WAIT, and LOCK by its alias', '9b f1 40', {}, { ax: 1, ip: 3 }],
  ['LEA with a register', '8a 47 05 8d ca', { bx: 0x100 }, { cx: 0x105 }],
  ['REP IMUL', '90 f3 f6 eb', { ax: 3, bx: 5 }, { ax: 0x10000 - 15 }],
  ['a shift by more than 31', '90 d3 e0', { ax: 1, cx: 32 }, { ax: 0 }],
  ['FNSTSW with no coprocessor', 'dd 3e 00 00 a1 00 00', { ax: 7 }, { ax: 0, ip: 7 }],
])('%s', ([, code, before, after]) => {
  const { cpu } = bareCpu(code, before);
  cpu.step();
  cpu.step();
  expect(cpu.registers).toMatchObject(after);
});

describe('an interrupt request', () => {
  function requested(code: string, registers = {}) {
    const bare = bareCpu(code, registers);
    bare.core.interruptAt = 1;
    return bare;
  }

  test('waits for STI and one instruction more', () => {
    expect(interruptsIn(requested('90 90 fb 90 90'), 5)).toEqual([`${REQUESTED_VECTOR} at 4`]);
  });

  test.for([
    ['MOV SS', '8e d0', 3],
    ['POP SS', '17', 2],
    ['MOV ES', '8e c0', 3],
    ['MOV AX', '8b c3', 2],
  ] as const)('after %s is taken at the right place', ([, code, offset]) => {
    const bare = requested(`${code} 90 90`, { ax: 0x2000, flags: FLAG.interrupt, sp: 0x8000 });
    expect(interruptsIn(bare, 3)).toEqual([`${REQUESTED_VECTOR} at ${offset}`]);
  });

  test('ends a halt, which nothing else does', () => {
    const bare = bareCpu('fb f4 40');
    expect(interruptsIn(bare, 10)).toEqual([]);
    expect(bare.cpu.registers).toMatchObject({ ip: 2, ax: 0 });
    bare.core.interruptAt = 0;
    expect(interruptsIn(bare, 3)).toEqual([`${REQUESTED_VECTOR} at 2`]);
    expect(bare.cpu.registers.ax).toBe(1);
  });

  test('comes between repeats, and the instruction then goes on with only its last prefix', () => {
    const bare = bareCpu('2e f3 a4', { cx: 100, flags: FLAG.interrupt });
    bare.core.interruptAt = 500;
    expect(interruptsIn(bare, 2)).toEqual([`${REQUESTED_VECTOR} at 1`]);
    expect(bare.core.cx).toBeGreaterThan(80);
    interruptsIn(bare, 2);
    expect(bare.cpu.registers).toMatchObject({ cx: 0, di: 100, ip: 3 });
  });
});

describe('the trap flag', () => {
  test('traps each instruction after the one that sets it, and the one that clears it', () => {
    expect(interruptsIn(bareCpu('53 50 9d 90 9d 90 90', { ax: FLAG.trap }), 9)).toEqual(['1 at 4', '1 at 5']);
  });

  test('lets the instruction after a load of SS run first', () => {
    expect(interruptsIn(bareCpu('8e d0 90', { ax: 0x2000, flags: FLAG.trap }), 2)).toEqual(['1 at 3']);
  });

  test("traps an INT at its handler's first instruction, and the handler then runs freely", () => {
    const bare = bareCpu('cd 21 90', { flags: FLAG.trap });
    expect(interruptsIn(bare, 4)).toEqual([`1 at ${0x21}`, `${0x21} at 2`, '1 at 3']);
  });
});

test.for([
  ['f0 ff 07', 'lock inc word [ds:bx]'],
  ['b0 0a', 'mov al, 0Ah'],
  ['8b 46 fe', 'mov ax, word [ss:bp-2h]'],
  ['2e f3 a4', 'cs rep movsb'],
  ['f2 ae', 'repne scasb'],
  ['eb fe', 'jmp 100h'],
  ['0f', 'pop cs'],
])('%s at offset 100h is disassembled as %s', ([code, text]) => {
  const bytes = bytesFromHex(code);
  expect(disassemble(decode((offset) => bytes[offset - 0x100], 0x100))).toBe(text);
});
