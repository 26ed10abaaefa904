import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Dos } from '../../../bios/dos/dos.ts';
import { DRIVE_LIMITS } from '../../../bios/dos/drive.ts';
import { ERROR } from '../../../bios/dos/errors.ts';
import { bytesOf, textOf } from '../../../roms/bytes.ts';
import { newMachine } from '../../support/machine.ts';

function start(texts: Record<string, string> = {}) {
  const disk = new Map(Object.entries(texts).map(([name, text]) => [name, bytesOf(text)]));
  const machine = newMachine({}, disk);
  return { disk, machine, files: machine.files, drive: new Dos(machine).drive };
}

test("only the disk's own files are listed as deleted, in order, and until they are made again", () => {
  const { files, disk } = start({ A: 'a', B: 'b', C: 'c' });
  files.write('NEW', bytesOf('new'));
  expect(['c', 'A', 'new', 'A', 'absent'].map((name) => files.delete(name))).toEqual([true, true, true, false, false]);
  expect([files.deleted, files.names, files.read('A'), files.written.size]).toEqual([['A', 'C'], ['B'], undefined, 0]);
  files.append('A', bytesOf('x'));
  expect([files.deleted, [...files.written], disk.size]).toEqual([['C'], [['A', bytesOf('x')]], 3]);
});

test('a snapshot brings a deleted file back', () => {
  const { files, machine } = start({ A: 'a' });
  const snapshot = machine.snapshot();
  files.delete('A');
  machine.restore(snapshot);
  expect([files.deleted, files.peek('A')]).toEqual([[], bytesOf('a')]);
});

const changes = fc.record({
  kind: fc.constantFrom('write', 'write', 'resize', 'append', 'peek', 'written', 'snapshot', 'restore'),
  offset: fc.nat(24),
  bytes: fc.uint8Array({ minLength: 1, maxLength: 6 }),
});

test('any run of changes agrees with a model, and alters nothing that was given out', () => {
  const holds = fc.property(fc.array(changes, { maxLength: 60, size: 'max' }), fc.boolean(), (run, isWatched) => {
    const { disk, machine, files, drive } = start({ F: 'on the disk' });
    const given: [Uint8Array, number[]][] = [];
    const keep = (bytes: Uint8Array | undefined) => bytes && given.push([bytes, [...bytes]]);
    if (isWatched) files.beforeWrite = (_, previous) => keep(previous);
    keep(disk.get('F'));
    let model = [...bytesOf('on the disk')];
    let saved = { data: structuredClone(files.data), model };
    const sized = (length: number) => Array.from({ length }, (_, index) => model[index] ?? 0);
    for (const { kind, offset, bytes } of run) {
      if (kind === 'write') {
        drive.write(0, offset, bytes);
        model = sized(Math.max(model.length, offset)).toSpliced(offset, bytes.length, ...bytes);
      } else if (kind === 'resize') {
        drive.resize(0, offset);
        model = sized(offset);
      } else if (kind === 'append') {
        files.append('F', bytes);
        model = [...model, ...bytes];
      } else if (kind === 'snapshot') {
        saved = { data: structuredClone(files.data), model };
      } else if (kind === 'restore') {
        Object.assign(machine.files.data, structuredClone(saved.data));
        model = saved.model;
      } else {
        keep(kind === 'peek' ? files.peek('F') : files.written.get('F'));
      }
      expect([...drive.read(0, 0, 1000)]).toEqual(model);
    }
    expect(given.map(([bytes]) => [...bytes])).toEqual(given.map(([, copy]) => copy));
  });
  fc.assert(holds, { seed: 1, numRuns: 150 });
});

test.for([
  ['appends', (index: number) => 4 * index],
  ['scattered writes', (index: number) => (index * 7919) % 40_000],
] as const)('10,000 %s copy the file only a few times, though a host watches', ([, offsetOf]) => {
  const { files, drive } = start({ F: 'abc' });
  const buffers = new Set<ArrayBufferLike>();
  files.beforeWrite = () => {};
  for (let index = 0; index < 10_000; index++) {
    drive.write(0, offsetOf(index), bytesOf('wxyz'));
    buffers.add(drive.read(0, 0, 1).buffer);
  }
  expect(buffers.size).toBeLessThan(16);
});

test('the host hears of each version that it has seen before that is lost', () => {
  const { files, drive } = start({ F: 'one' });
  const heard: string[] = [];
  files.beforeWrite = (name, previous) => heard.push(`${name} ${previous && textOf(previous)}`);
  drive.write(0, 0, bytesOf('t'));
  drive.write(0, 1, bytesOf('wo'));
  files.peek('F');
  drive.write(0, 0, bytesOf('six'));
  drive.rename(0, 'G');
  expect(heard).toEqual(['F one', 'F two', 'G undefined', 'F six']);
});

test('a file stops at its limit, and the disk at its own, until something is deleted', () => {
  const { drive } = start({ OLD: 'four' });
  const { fileSize, room } = DRIVE_LIMITS;
  const [first, second, third] = ['A', 'B', 'C'].map((name) => drive.create(name, 0));
  const eight = new Uint8Array(8);
  expect([drive.write(first, fileSize - 5, eight), drive.size(first)]).toEqual([5, fileSize]);
  expect([drive.write(second, 0xffff_fff0, eight), drive.resize(second, fileSize + 1)]).toEqual([0, false]);
  expect([drive.size(second), drive.resize(second, room - fileSize - 3)]).toEqual([0, true]);
  expect([drive.write(third, 0, eight), drive.write(third, 3, eight), drive.write(first, 0, eight)]).toEqual([3, 0, 8]);
  drive.delete(drive.slotOf('OLD'));
  expect(drive.write(third, 3, eight)).toBe(4);
});

test('a full directory refuses a new file, but not an old one', () => {
  const { drive } = start();
  for (let index = 0; index < DRIVE_LIMITS.newFiles; index++) drive.create(`F${index}`, 0);
  expect(() => drive.create('MORE', 0)).toThrow(expect.objectContaining({ code: ERROR.accessDenied }));
  drive.delete(drive.create('F7', 0));
  expect(drive.create('MORE', 0)).toBe(7);
});
