// Instructions captured from a real 8086 by Daniel Balsom (SingleStepTests/8086). The reference material has a sample;
// CROSSCHECK_CPU_TESTS names the `v1` folder of the whole suite.
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { decode } from '../../cpu/decode.ts';
import { disassemble } from '../../cpu/disassemble.ts';
import { physicalAddress } from '../../cpu/instruction.ts';
import type { RegisterValues } from '../../cpu/registers.ts';
import { Cpu } from '../../index.ts';
import { needShared } from '../support/needs.ts';
import { SWEEP } from '../support/sweep.ts';

interface Capture {
  name: string;
  initial: { regs: RegisterValues; ram: [number, number][] };
  final: { regs: Partial<RegisterValues>; ram: [number, number][] };
}

type Suite = Record<string, { flagsMask: number; tests: Capture[] }>;

const readPacked = (file: string) => JSON.parse(gunzipSync(readFileSync(file)).toString());
const DIVIDE_ERROR_HANDLER = 0x400;

let sample: Suite | undefined;
function sampleFor(context: Parameters<typeof needShared>[0]) {
  sample ??= readPacked(needShared(context, 'cpu-tests', '8086.json.gz'));
  return sample as Suite;
}

/** Gives what differs from the chip. A write to any address that the capture lacks is a difference. */
function differences({ initial, final }: Capture, flagsMask: number) {
  const memory = new Map(initial.ram);
  const cpu = new Cpu({
    read: (address) => memory.get(address) ?? 0,
    write: (address, byte) => memory.set(address, byte),
    in: () => 0xff,
    out: () => {},
  });
  cpu.registers = initial.regs;
  const cycles = cpu.step();
  const wanted = { ...initial.regs, ...final.regs };
  const wantedMemory = new Map([...initial.ram, ...final.ram]);
  const masks = new Map<number, number>();
  if (wanted.cs === 0 && wanted.ip === DIVIDE_ERROR_HANDLER) {
    masks.set(physicalAddress(wanted.ss, wanted.sp + 4), flagsMask & 0xff);
    masks.set(physicalAddress(wanted.ss, wanted.sp + 5), flagsMask >> 8);
  }
  const registers = Object.entries(cpu.registers).filter(
    ([name, value]) => (value ^ wanted[name as keyof RegisterValues]) & (name === 'flags' ? flagsMask : 0xffff),
  );
  const bytes = [...new Set([...memory.keys(), ...wantedMemory.keys()])].filter(
    (address) =>
      ((memory.get(address) ?? 0x100) ^ (wantedMemory.get(address) ?? 0x100)) & (masks.get(address) ?? 0x1ff),
  );
  return [
    ...registers.map(([name, value]) => `${name} is ${value}`),
    ...bytes.map((address) => `byte ${address} is ${memory.get(address)}`),
    ...(Number.isInteger(cycles) && cycles > 0 ? [] : [`it took ${cycles} cycles`]),
  ];
}

function failures(opcode: string, { flagsMask, tests }: Suite[string]) {
  return tests.flatMap((capture, index) => {
    const found = differences(capture, flagsMask);
    return found.length > 0 ? [`${opcode} #${index} ${capture.name}: ${found.join(', ')}`] : [];
  });
}

test('every instruction of the sample does what the chip did', (context) => {
  const opcodes = Object.entries(sampleFor(context));
  expect(opcodes.flatMap(([, { tests }]) => tests)).toHaveLength(32_100);
  expect(opcodes.flatMap(([opcode, suite]) => failures(opcode, suite)).slice(0, 20)).toEqual([]);
});

test('a wrong register, a wrong flag and a stray write would each be found', (context) => {
  const capture = sampleFor(context)['50'].tests[0];
  const { initial, final } = capture;
  const changed = (regs: object) => ({ ...capture, final: { ...final, regs: { ...final.regs, ...regs } } });
  expect(differences(changed({ di: initial.regs.di ^ 1 }), 0xffff)).toHaveLength(1);
  expect(differences(changed({ flags: initial.regs.flags ^ 1 }), 0xffff)).toHaveLength(1);
  expect(differences({ ...capture, final: { ...final, ram: initial.ram } }, 0xffff)).toHaveLength(2);
});

/** The suite's disassembler spells some things in another way. */
function plainly(text: string) {
  return text
    .replace(/^[cdes]s /, '')
    .replace(/^rep idiv/, 'idiv')
    .replace(/^setmoc/, 'setmo')
    .replace(/-([0-9A-F]+)h/, (_, digits) => `+${(0x10000 - Number.parseInt(digits, 16)).toString(16).toUpperCase()}h`)
    .replace(/\+0h/, '')
    .replace(/^(r[oc][lr]|s[ah][lr]|setmo)( .*), 1h$/, '$1$2')
    .replace(/^(callf|jmpf) word/, '$1 dword')
    .replace(/\b0+(?=[0-9A-F]+h)/g, '');
}

test('the disassembler reads each of them as the suite does', (context) => {
  const differing = Object.values(sampleFor(context)).flatMap(({ tests }) =>
    tests.flatMap(({ name, initial: { regs, ram } }) => {
      const memory = new Map(ram);
      const text = disassemble(decode((offset) => memory.get(physicalAddress(regs.cs, regs.ip + offset)) ?? 0, 0));
      return plainly(text) === plainly(name) ? [] : [`${text} for ${name}`];
    }),
  );
  expect(differing.slice(0, 20)).toEqual([]);
});

test('the whole suite', SWEEP, (context) => {
  const folder = process.env.CROSSCHECK_CPU_TESTS ?? context.skip('set CROSSCHECK_CPU_TESTS to its v1 folder');
  const { opcodes } = JSON.parse(readFileSync(path.join(folder, 'metadata.json'), 'utf8'));
  let count = 0;
  const found = readdirSync(folder)
    .filter((name) => name.endsWith('.json.gz'))
    .flatMap((name) => {
      const [opcode, reg] = name.replace('.json.gz', '').split('.');
      const flagsMask = (opcodes[opcode].reg?.[reg] ?? opcodes[opcode])['flags-mask'] ?? 0xffff;
      const tests = readPacked(path.join(folder, name));
      count += tests.length;
      return failures(name, { flagsMask, tests });
    });
  process.stdout.write(`${count} instructions, ${found.length} of them wrong\n`);
  expect(count).toBeGreaterThan(0);
  expect(found.slice(0, 20)).toEqual([]);
});
