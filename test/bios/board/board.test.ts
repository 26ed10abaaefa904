import { describe, expect, test } from 'vitest';
import { Board } from '../../../bios/board/board.ts';
import { buildRom } from '../../../bios/board/rom.ts';
import { CRYSTAL_HERTZ } from '../../../cpu/timing.ts';
import { newMachine } from '../../support/machine.ts';

/** The 8259 is set as by the BIOS, and the timer is not running. */
function newBoard(start = {}) {
  const machine = newMachine(start);
  const processor = { time: 0, interruptAt: Infinity, cs: 0x1234, ip: 0x105 };
  const board = new Board(machine, buildRom(machine.video.font), processor);
  const out = (port: number, ...bytes: number[]) => {
    for (const byte of bytes) board.out(port, byte);
  };
  out(0x20, 0x13);
  out(0x21, 0x08, 0x09, 0xbc);
  return { machine, processor, board, out };
}

describe('counter 0', () => {
  test('raises IRQ 0 once in each period, if the last has been ended and it is not masked', () => {
    const { board, processor, out } = newBoard();
    out(0x43, 0x34);
    out(0x40, 100, 0);
    expect(processor.interruptAt).toBe(12 * 101);
    processor.time = 12 * 101;
    expect([board.acknowledge(), processor.interruptAt]).toEqual([8, Infinity]);
    out(0x20, 0x20);
    expect(processor.interruptAt).toBe(12 * 201);
    out(0x21, 0xff);
    processor.time = 12 * 1000;
    expect([board.in(0x20), processor.interruptAt]).toEqual([1, Infinity]);
    out(0x21, 0xfe);
    expect(processor.interruptAt).toBeLessThanOrEqual(processor.time);
  });

  test('raises it too when a control word lifts its output', () => {
    const { board, out } = newBoard();
    out(0x43, 0x30);
    expect(board.in(0x20)).toBe(0);
    out(0x43, 0x34);
    expect(board.in(0x20)).toBe(1);
  });

  test("counts by the processor's time", () => {
    const { board, processor, out } = newBoard();
    out(0x43, 0x34);
    out(0x40, 0, 0);
    processor.time = 12 * (1 + 0x1234) + 11;
    out(0x43, 0x00);
    processor.time += 5000;
    expect([board.in(0x40), board.in(0x40)]).toEqual([0xcc, 0xed]);
  });
});

test('the speaker sounds while both its bits of port 61h are set', () => {
  const { machine, board, processor, out } = newBoard();
  const heard: number[][] = [];
  machine.speaker.onTone = (hertz, seconds) => heard.push([Math.round(hertz), seconds]);
  out(0x43, 0xb6);
  out(0x42, 0xa9, 0x04);
  const rest = board.in(0x61);
  const changes = [
    [0x61, rest | 1],
    [0x61, rest | 3],
    [0x42, 0x52, 0x09],
    [0x61, rest | 2],
  ];
  for (const [port, ...bytes] of changes) {
    out(port, ...bytes);
    processor.time += CRYSTAL_HERTZ;
  }
  expect(heard).toEqual([
    [1000, 1],
    [500, 2],
    [0, 3],
  ]);
});

test("port 62h shows counter 2's output", () => {
  const { board, processor, out } = newBoard();
  out(0x61, 0x49);
  out(0x43, 0xb0);
  out(0x42, 10, 0);
  expect(board.in(0x62) & 0x20).toBe(0);
  processor.time = 12 * 11;
  expect(board.in(0x62) & 0x20).toBe(0x20);
});

describe('the keyboard', () => {
  test('holds its next scan code until the last is acknowledged', () => {
    const { board, processor, out } = newBoard();
    board.sendScanCode(0x1e);
    board.sendScanCode(0x9e);
    processor.time = processor.interruptAt;
    expect([board.acknowledge(), board.in(0x60)]).toEqual([9, 0x1e]);
    out(0x20, 0x20);
    processor.time += CRYSTAL_HERTZ;
    expect([board.in(0x60), processor.interruptAt]).toEqual([0x1e, Infinity]);
    out(0x61, 0xc8, 0x48);
    expect(board.in(0x60)).toBe(0);
    processor.time = processor.interruptAt;
    expect([board.acknowledge(), board.in(0x60)]).toEqual([9, 0x9e]);
  });

  test('answers a reset with AAh', () => {
    const { board, processor, out } = newBoard();
    out(0x61, 0x08);
    processor.time = CRYSTAL_HERTZ / 10;
    out(0x61, 0x48);
    processor.time = processor.interruptAt;
    expect(board.in(0x60)).toBe(0xaa);
  });
});

describe('the parallel port', () => {
  test('prints each byte that is strobed, once', () => {
    const { machine, out } = newBoard();
    out(0x378, 0x55, 0x41);
    out(0x37a, 0x0d, 0x0d, 0x0c);
    out(0x378, 0x42);
    out(0x37a, 0x0d, 0x0c);
    expect([...machine.printer.printed]).toEqual([0x41, 0x42]);
  });

  test.for([
    ['online', 0xdf],
    ['offline', 0x47],
    ['no-paper', 0x67],
  ] as const)('shows that the printer is %s', ([printer, status]) => {
    expect(newBoard({ printer }).board.in(0x379)).toBe(status);
  });
});

test.for([
  [0x3f8, 'the serial port COM1 (port 3F8h)'],
  [0x278, 'a second parallel port (port 278h)'],
] as const)('a byte for port %i is refused', ([port, name]) => {
  expect(() => newBoard().out(port, 0x41)).toThrow(`wrote to ${name} near 1234:0105, which the machine does not have`);
});

test('the ROM cannot be written, and there is nothing between the RAM and the card', () => {
  const { board } = newBoard();
  const addresses = [0x7ffff, 0x80000, 0xc0000, 0xffffe];
  for (const address of addresses) board.write(address, 1);
  expect(addresses.map((address) => board.read(address))).toEqual([1, 0xff, 0x55, 0xfe]);
});
