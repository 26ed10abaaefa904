import fc from 'fast-check';
import { expect, test } from 'vitest';
import { type Block, paragraphsFor } from '../../../bios/dos/allocator.ts';
import { Dos } from '../../../bios/dos/dos.ts';
import { readExecutable } from '../../../bios/dos/executable.ts';
import { Registers } from '../../../cpu/registers.ts';
import { bytesOf } from '../../../roms/bytes.ts';
import { InputError } from '../../../roms/input-error.ts';
import { mzFile } from '../../support/executables.ts';
import { newMachine } from '../../support/machine.ts';

function load(file: Uint8Array, { tail = '', freeMemory = 0x40000, name = 'A.EXE' } = {}) {
  const machine = newMachine({ freeMemory });
  const executable = readExecutable(name, file);
  const block = machine.allocator.allocate(paragraphsFor(Math.min(executable.memory.maximum, freeMemory))) as Block;
  const [dos, registers] = [new Dos(machine), new Registers()];
  dos.load(executable, block, registers, tail);
  return { machine, registers, block, prefix: dos.at({ segment: block.segment, offset: 0 }) };
}

function withWord(file: Uint8Array, offset: number, word: number) {
  const changed = file.slice();
  changed.set([word & 0xff, word >> 8], offset);
  return changed;
}

const PLAIN = mzFile(new Uint8Array(100));

test('the first two bytes decide the format, and the name does not', () => {
  const files = { 'A.COM': PLAIN, 'B.COM': withWord(PLAIN, 0, 0x4d5a), 'C.EXE': Uint8Array.of(0xc3) };
  expect(Object.entries(files).map((file) => readExecutable(...file).format)).toEqual(['MZ', 'MZ', 'COM']);
});

test('each relocation gains the segment of the image, with no carry into the next word', () => {
  const image = new Uint8Array(0x10020);
  image.set([1, 0, 0xff, 0xff, 7, 0]);
  image.set([2, 0], 0x10011);
  const relocations = [
    [0, 0],
    [0, 2],
    [0x1000, 0x11],
  ] as const;
  const { prefix, registers, block } = load(
    mzFile(image, { relocations: [...relocations], cs: 1, ip: 2, ss: 3, sp: 4 }),
  );
  const base = block.segment + 0x10;
  expect([0, 2, 4, 0x10011].map((offset) => prefix.word(0x100 + offset))).toEqual([base + 1, base - 1, 7, base + 2]);
  expect(registers).toMatchObject({ cs: base + 1, ip: 2, ss: base + 3, sp: 4, ds: block.segment, es: block.segment });
});

test('a converted COM program starts with CS at its prefix', () => {
  const { registers, block } = load(mzFile([0xc3], { cs: 0xfff0, ip: 0x100 }));
  expect(registers).toMatchObject({ cs: block.segment, ip: 0x100 });
});

test('what follows the last page is not loaded', () => {
  const file = Uint8Array.of(...mzFile(new Uint8Array(480).fill(1)), 9, 9);
  expect([...load(file).prefix.bytes(0x100 + 479, 3)]).toEqual([1, 0, 0]);
});

test.for([
  [{ leastExtra: 2, mostExtra: 5 }, 768, 816],
  [{ leastExtra: 2, mostExtra: 0xffff }, 768, 0xffff0],
  [{ leastExtra: 2, mostExtra: 0 }, 768, 0xffff0],
  [{ leastExtra: 5, mostExtra: 2 }, 816, 816],
] as const)('a page with %j takes from %i to %i bytes', ([header, minimum, maximum]) => {
  expect(readExecutable('A', mzFile([0xc3], header)).memory).toEqual({ minimum, maximum });
});

test.for([
  ['A.EXE is empty', new Uint8Array()],
  ['its 65279 bytes are too many for a COM program', new Uint8Array(65_279)],
  ['A.EXE is cut short: it has 2 bytes, and its header needs 28', bytesOf('MZ')],
  ['it has 131 bytes, and its program needs 132', PLAIN.slice(0, -1)],
  ['its relocation table needs 428', withWord(PLAIN, 6, 100)],
  ['A.EXE is damaged: its header leaves no room', withWord(PLAIN, 8, 9)],
  ['its header leaves no room', withWord(PLAIN, 4, 0)],
  ['it starts outside its own code', mzFile([0xc3], { cs: 0x100 })],
  ['relocation 1 lies outside the program', mzFile([0xc3], { relocations: [[0x100, 0]] })],
] as const)('a bad file is refused: %s', ([message, file]) => {
  expect(() => readExecutable('A.EXE', file)).toThrow(InputError);
  expect(() => readExecutable('A.EXE', file)).toThrow(message);
});

test('a header with any one word changed is refused, or loads inside its block', () => {
  const file = mzFile(new Uint8Array(600).fill(0x90), { relocations: [[0, 4]] });
  const words = fc.oneof(fc.nat(0x40), fc.nat(0xffff));
  const seen = new Set<string>();
  const holds = fc.property(fc.integer({ min: 1, max: 15 }), words, (index, word) => {
    const changed = withWord(file, 2 * index, word);
    try {
      if (readExecutable('A.EXE', changed).memory.minimum > 0x40000) return;
    } catch (error) {
      expect(error).toBeInstanceOf(InputError);
      seen.add('refused');
      return;
    }
    const { machine, block } = load(changed);
    const afterNextControlBlock = block.bytes.byteOffset + block.bytes.length + 16;
    expect(machine.bus.memory.subarray(afterNextControlBlock).indexOf(0x90)).toBe(-1);
    expect(machine.allocator.allocate(0xffff)).toMatchObject({ error: 8 });
    seen.add('loaded');
  });
  fc.assert(holds, { seed: 1, numRuns: 100 });
  expect(seen.size).toBe(2);
});

test('arguments go into the command tail, and the first two into FCBs', () => {
  const { prefix, registers } = load(PLAIN, { tail: ' c:one.t*, q:two three' });
  expect(prefix.text(0x80, 24)).toBe('\x16 c:one.t*, q:two three\r');
  expect([prefix.text(0x5c, 12), prefix.text(0x6c, 12)]).toEqual(['\x03ONE     T??', '\x11TWO        ']);
  expect(registers.ax).toBe(0xff00);
  expect(load(PLAIN, { tail: 'x'.repeat(126) }).prefix.byte(0xff)).toBe(13);
  expect(() => load(PLAIN, { tail: 'x'.repeat(127) })).toThrow('DOS takes 126');
});

test('free memory that leaves no room for the environment is refused', () => {
  expect(() => load(PLAIN, { freeMemory: 0x80000 - 0x780 })).toThrow('leaves none for DOS');
});
