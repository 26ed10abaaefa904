import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Block } from '../../../bios/dos/allocator.ts';
import { newMachine } from '../../support/machine.ts';

const TOP = 524_288 / 16;
const BOTTOM = TOP - 458_752 / 16;

/** Knows only the blocks in use. Free space is whatever lies between them, less a paragraph for each header. */
class Model {
  readonly blocks = new Map<number, number>();

  get segments() {
    return [...this.blocks.keys()].sort((a, b) => a - b);
  }

  roomAt(segment: number) {
    return (this.segments.find((other) => other > segment) ?? TOP + 1) - 1 - segment;
  }

  allocate(size: number) {
    const starts = [BOTTOM, ...[...this.blocks].map(([segment, length]) => segment + length + 1)];
    const gaps = starts.filter((start) => !this.blocks.has(start)).sort((a, b) => a - b);
    const segment = gaps.find((start) => this.roomAt(start) >= size);
    if (segment === undefined) return { error: 8, largest: Math.max(0, ...gaps.map((start) => this.roomAt(start))) };
    this.blocks.set(segment, size);
    return { segment };
  }

  resize(segment: number, size: number) {
    const largest = this.roomAt(segment);
    this.blocks.set(segment, Math.min(size, largest));
    return size > largest ? { error: 8, largest } : { segment };
  }
}

const requests = fc.record({
  kind: fc.constantFrom('allocate', 'resize', 'free'),
  size: fc.oneof(fc.nat(4), fc.nat(12_000), fc.integer({ min: 28_668, max: 28_674 })),
  which: fc.nat(),
});

test('any run of requests agrees with a model, and accounts for all 512 KB', () => {
  const agrees = fc.property(fc.array(requests, { maxLength: 40, size: 'max' }), (run) => {
    const { allocator } = newMachine();
    const model = new Model();
    for (const { kind, size, which } of run) {
      const segment = model.segments[which % model.blocks.size];
      if (kind === 'allocate' || segment === undefined)
        expect(allocator.allocate(size)).toMatchObject(model.allocate(size));
      else if (kind === 'resize') expect(allocator.resize(segment, size)).toMatchObject(model.resize(segment, size));
      else expect([allocator.free(segment), model.blocks.delete(segment)]).toEqual([undefined, true]);

      const chain = allocator.chain();
      const used = chain.filter(({ owner }) => owner === 'program');
      expect(new Map(used.map((entry) => [entry.segment, entry.paragraphs]))).toEqual(model.blocks);
      const ends = chain.map((entry) => entry.segment + entry.paragraphs);
      expect(ends).toEqual([...chain.slice(1).map((entry) => entry.segment - 1), TOP]);
    }
  });
  fc.assert(agrees, { seed: 1, numRuns: 100 });
});

test('a block is real memory, behind a control block that a program can ruin', () => {
  const { allocator, bus } = newMachine();
  const { segment, bytes } = allocator.allocate(3) as Block;
  bytes[47] = 99;
  const header = 16 * (segment - 1);
  expect([bus.read(header), bus.readWord(header + 3), bus.read(16 * segment + 47)]).toEqual([0x4d, 3, 99]);
  bus.write(16 * segment + 48, 0);
  expect(allocator.allocate(1)).toEqual({ error: 7 });
});

test('a segment that starts no block is error 9', () => {
  const { allocator } = newMachine();
  const { segment } = allocator.allocate(3) as Block;
  expect([allocator.free(segment + 1), allocator.resize(segment + 1, 1)]).toEqual([{ error: 9 }, { error: 9 }]);
  expect([allocator.free(segment), allocator.free(segment)]).toEqual([undefined, undefined]);
});
