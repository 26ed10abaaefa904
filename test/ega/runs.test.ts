import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Ega } from '../../ega/ega.ts';
import { PORT } from '../../ega/registers.ts';

const byte = fc.nat(255);
const address = fc.oneof(fc.integer({ min: 0xa0000, max: 0xa0040 }), fc.integer({ min: 0xaffe0, max: 0xb0010 }));
/** Mostly as mode 10h has them, so that the quick way is taken as well as the slow one. */
const usually = (value: number) => fc.oneof({ weight: 5, arbitrary: fc.constant(value) }, byte);
const graphics = fc.tuple(byte, byte, byte, byte, byte, usually(1), usually(5), byte, byte);

function card(graphicsRegisters: number[], mapMask: number, memoryMode: number) {
  const ega = new Ega();
  for (let offset = -64; offset < 128; offset++) ega.planes[offset & 0xffff] = Math.imul(offset + 100, 0x9e3779b1);
  const set = (port: number, index: number, value: number) => {
    ega.writePort(port, index);
    ega.writePort(port + 1, value);
  };
  for (const [index, value] of graphicsRegisters.entries()) set(PORT.graphicsController, index, value);
  set(PORT.sequencer, 2, mapMask);
  set(PORT.sequencer, 4, memoryMode);
  ega.read(0xa0003);
  return ega;
}

test('copy and fill do just what single reads and writes do', () => {
  const check = (
    registers: number[],
    mapMask: number,
    mode: number,
    to: number,
    from: number,
    count: number,
    value: number,
  ) => {
    const [atOnce, singly] = [card(registers, mapMask, mode), card(registers, mapMask, mode)];
    atOnce.copy(to, from, count);
    atOnce.fill(from, value, count >> 1);
    for (let index = 0; index < count; index++) singly.write(to + index, singly.read(from + index));
    for (let index = 0; index < count >> 1; index++) singly.write(from + index, value);
    expect(Buffer.from(atOnce.planes.buffer).equals(Buffer.from(singly.planes.buffer))).toBe(true);
    expect(atOnce.graphicsController.latches).toBe(singly.graphicsController.latches);
  };
  fc.assert(fc.property(graphics, usually(15), usually(6), address, address, fc.nat(40), byte, check), {
    seed: 16,
    numRuns: 500,
  });
});
