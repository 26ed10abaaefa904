import { expect, test } from 'vitest';
import { InterruptController } from '../../../bios/board/interrupt-controller.ts';

const [END, SPECIFIC_END, ROTATING_END, SET_PRIORITY] = [0x20, 0x60, 0xa0, 0xc0];
const [READ_IRR, READ_ISR, POLL, SPECIAL_MASK] = [0x0a, 0x0b, 0x0c, 0x68];

function initialised(requests: number[], icw4 = 0x09) {
  const chip = new InterruptController();
  chip.writeCommand(0x13);
  for (const word of [0x08, icw4]) chip.writeData(word);
  for (const level of requests) chip.request(level);
  return chip;
}

function status(chip: InterruptController, command: number) {
  chip.writeCommand(command);
  return chip.readStatus();
}

test('a level in service holds back itself and those below it, until its end', () => {
  const chip = initialised([3, 5]);
  expect([chip.acknowledge(), chip.isInterrupting]).toEqual([0x0b, false]);
  expect([2, 3, 4].map((level) => chip.wouldPass(level))).toEqual([true, false, false]);
  chip.request(1);
  expect([chip.acknowledge(), status(chip, READ_ISR), status(chip, READ_IRR)]).toEqual([0x09, 0x0a, 0x20]);
  chip.writeCommand(END);
  expect([status(chip, READ_ISR), chip.isInterrupting]).toEqual([0x08, false]);
  chip.writeCommand(END);
  expect(chip.acknowledge()).toBe(0x0d);
});

test('a specific end leaves the more urgent level in service', () => {
  const chip = initialised([3]);
  chip.acknowledge();
  chip.request(1);
  chip.acknowledge();
  chip.writeCommand(SPECIFIC_END | 3);
  expect(status(chip, READ_ISR)).toBe(0x02);
});

test('a masked request waits', () => {
  const chip = initialised([0]);
  chip.writeData(0x01);
  expect([chip.isInterrupting, chip.readStatus()]).toEqual([false, 0x01]);
  chip.writeData(0x00);
  expect(chip.acknowledge()).toBe(0x08);
});

test.for([
  [0x12, [0x50]],
  [0x13, [0x50, 0x01]],
  [0x11, [0x50, 0x04, 0x01]],
] as const)('after ICW1 %i, the mask follows the right number of words', ([icw1, words]) => {
  const chip = initialised([0]);
  chip.writeCommand(icw1);
  for (const word of [...words, 0xfb]) chip.writeData(word);
  chip.request(2);
  expect([chip.data.mask, chip.readStatus(), chip.acknowledge()]).toEqual([0xfb, 0x04, 0x52]);
});

test('an automatic end leaves nothing in service', () => {
  const chip = initialised([0, 1], 0x03);
  expect([chip.acknowledge(), chip.acknowledge(), status(chip, READ_ISR)]).toEqual([0x08, 0x09, 0]);
});

test('priorities rotate', () => {
  const chip = initialised([0, 4]);
  chip.acknowledge();
  chip.writeCommand(ROTATING_END);
  chip.request(0);
  expect(chip.acknowledge()).toBe(0x0c);
  chip.writeCommand(SET_PRIORITY | 4);
  expect(chip.acknowledge()).toBe(0x08);
});

test('the special mask lets lower levels past one that is in service and masked', () => {
  const chip = initialised([0, 1]);
  chip.acknowledge();
  chip.writeData(0x01);
  expect(chip.isInterrupting).toBe(false);
  chip.writeCommand(SPECIAL_MASK);
  expect(chip.acknowledge()).toBe(0x09);
});

test('a poll takes the request', () => {
  const chip = initialised([6]);
  expect([status(chip, POLL), status(chip, POLL), status(chip, READ_ISR)]).toEqual([0x86, 0, 0x40]);
});

test('a request that has gone is answered as level 7, which is not put in service', () => {
  const chip = initialised([1]);
  chip.withdraw(1);
  expect([chip.acknowledge(), status(chip, READ_ISR)]).toEqual([0x0f, 0]);
});
