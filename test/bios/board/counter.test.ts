import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Counter, MODE } from '../../../bios/board/counter.ts';

const LATCH = 0x00;
const [LOW_BYTE, HIGH_BYTE, BOTH_BYTES] = [0x10, 0x20, 0x30];

/** The count is written at pulse 0, so pulse 1 loads it. */
function started(mode: number, count: number, decimal = 0) {
  const counter = new Counter();
  counter.control(BOTH_BYTES | (mode << 1) | decimal, 0);
  writeCount(counter, count, 0);
  return counter;
}

function writeCount(counter: Counter, count: number, now: number) {
  counter.write(count & 0xff, now);
  counter.write(count >> 8, now);
}

const pulses = (first: number, count: number) => Array.from({ length: count }, (_, index) => first + index);
const countAt = (counter: Counter, now: number) => counter.read(now) | (counter.read(now) << 8);
const counts = (counter: Counter, first: number, count: number) =>
  pulses(first, count).map((now) => countAt(counter, now));
const wave = (counter: Counter, first: number, count: number) =>
  pulses(first, count)
    .map((now) => (counter.output(now) ? '-' : '_'))
    .join('');

test.for<[keyof typeof MODE, number, string, number[]]>([
  ['interruptOnTerminalCount', 4, '____------', [4, 3, 2, 1, 0, 0xffff]],
  ['rateGenerator', 4, '---_---_--', [4, 3, 2, 1, 4, 3]],
  ['squareWave', 4, '--__--__--', [4, 2, 4, 2, 4, 2]],
  ['squareWave', 5, '---__---__', [5, 4, 2, 5, 2, 5]],
  ['softwareStrobe', 4, '----_-----', [4, 3, 2, 1, 0, 0xffff]],
])('%s with a count of %i', ([mode, count, output, readings]) => {
  const counter = started(MODE[mode], count);
  expect([wave(counter, 1, 10), counts(counter, 1, 6)]).toEqual([output, readings]);
});

test.for<[keyof typeof MODE, string]>([
  ['oneShot', '___---'],
  ['hardwareStrobe', '---_--'],
])('%s waits for the gate to rise, each time', ([mode, output]) => {
  const counter = started(MODE[mode], 3);
  expect(wave(counter, 1, 6)).toBe('------');
  for (const now of [10, 20]) {
    counter.setGate(false, now - 1);
    counter.setGate(true, now);
    expect(wave(counter, now + 1, 6)).toBe(output);
  }
});

test('a low gate holds mode 0 where it is', () => {
  const counter = started(MODE.interruptOnTerminalCount, 10);
  counter.setGate(false, 4);
  expect([countAt(counter, 50), counter.nextRise(50)]).toEqual([7, Infinity]);
  counter.setGate(true, 100);
  expect([countAt(counter, 102), counter.nextRise(102)]).toEqual([5, 107]);
});

test('a low gate ends a square wave high, and its rise starts the wave again', () => {
  const counter = started(MODE.squareWave, 4);
  counter.setGate(false, 3);
  expect([wave(counter, 3, 4), counter.divisor]).toEqual(['----', undefined]);
  counter.setGate(true, 7);
  expect([wave(counter, 8, 6), counter.divisor]).toEqual(['--__--', 4]);
});

test.for<[keyof typeof MODE, number, string]>([
  ['rateGenerator', 2, '----_---_---_-'],
  ['squareWave', 2, '--__--__--__--'],
  ['squareWave', 5, '__--__--__--__'],
])('a new count for %s, written at pulse %i, waits its turn', ([mode, now, output]) => {
  const counter = started(MODE[mode], 6);
  writeCount(counter, 4, now);
  expect(wave(counter, now, 14)).toBe(output);
});

test('half of a new count stops mode 0', () => {
  const counter = started(MODE.interruptOnTerminalCount, 4);
  counter.write(9, 2);
  expect([counter.output(20), counter.nextRise(2)]).toEqual([false, Infinity]);
  counter.write(0, 20);
  expect(counter.nextRise(20)).toBe(30);
});

test('the latch keeps the first count until both its bytes are read', () => {
  const counter = started(MODE.rateGenerator, 0x1234);
  counter.control(LATCH, 1);
  counter.control(LATCH, 0x100);
  expect([counter.read(0x200), counter.read(0x300), countAt(counter, 0x235)]).toEqual([0x34, 0x12, 0x1000]);
});

test.for([
  [LOW_BYTE, 0x12, 0x11],
  [HIGH_BYTE, 0x1200, 0x11],
])('access %i takes and gives one byte', ([access, divisor, byte]) => {
  const counter = new Counter();
  counter.control(access | (MODE.rateGenerator << 1), 0);
  counter.write(0x12, 0);
  expect([counter.divisor, counter.read(2), counter.read(2)]).toEqual([divisor, byte, byte]);
});

test('0 is the largest count, in binary and in decimal', () => {
  expect(started(MODE.rateGenerator, 0).divisor).toBe(65_536);
  expect(counts(started(MODE.rateGenerator, 0, 1), 1, 2)).toEqual([0, 0x9999]);
  expect(counts(started(MODE.rateGenerator, 0x0100, 1), 1, 2)).toEqual([0x0100, 0x0099]);
});

test('modes 6 and 7 are 2 and 3', () => {
  expect([6, 7].map((mode) => wave(started(mode, 4), 1, 4))).toEqual(['---_', '--__']);
});

test('the next rise is the one that watching the output finds', () => {
  const count = fc.integer({ min: 2, max: 12 });
  const mode = fc.constantFrom(...Object.values(MODE));
  fc.assert(
    fc.property(mode, count, count, fc.nat(30), fc.nat(30), (mode, first, second, rewriteAt, delay) => {
      const counter = started(mode, first);
      counter.setGate(false, 0);
      counter.setGate(true, 0);
      writeCount(counter, second, rewriteAt);
      const now = rewriteAt + delay;
      const rise = wave(counter, now, 40).indexOf('_-');
      expect(counter.nextRise(now)).toBe(rise < 0 ? Infinity : now + rise + 1);
    }),
    { seed: 8253, numRuns: 500 },
  );
});
