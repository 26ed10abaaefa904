// The conformance tables check the services that js-dos shares. These are the rest.
import { describe, expect, test } from 'vitest';
import type { Pc } from '../../../bios/pc.ts';
import { DATA_AREA } from '../../../bios/services/data-area.ts';
import { GRAPHICS, SEQUENCER } from '../../../ega/registers.ts';
import { textOf } from '../../../roms/bytes.ts';
import { CHARACTER_ROM } from '../../../roms/character-rom.ts';
import { barePc, callService, hook, put, SEGMENT, wordAt } from '../../support/bare-pc.ts';

const GIVEN = { bx: 0x1111, cx: 0x2222, dx: 0x3333, si: 0x4444, di: 0x5555, bp: 0x6666, ds: 0x7777, es: 0x0888 };

test.for<[string, number, number, object]>([
  ['the equipment', 0x11, 0, { ax: 0x402d }],
  ['the size of memory', 0x12, 0, { ax: 512 }],
  ["the AT's system services", 0x15, 0xc000, { ax: 0x8600, carry: true }],
  ["the AT's clock", 0x1a, 0x0200, { carry: true }],
  ["the VGA's display code", 0x10, 0x1a00, {}],
  ["the VGA's colour registers", 0x10, 0x1010, {}],
  ["TopView's screen buffer", 0x10, 0xfe00, {}],
  ['the rate of key repeat', 0x16, 0x0305, {}],
  ["the printer's initialisation", 0x17, 0x0155, { ax: 0x9055 }],
  ['a breakpoint', 0x03, 0, {}],
  ['the mouse driver', 0x33, 0, { ax: 0xffff, bx: 2 }],
])('a call for %s changes only what it defines', ([, vector, ax, changes]) => {
  expect(callService(barePc(), vector, { ...GIVEN, ax })).toEqual({
    ...GIVEN,
    ax,
    carry: false,
    zero: false,
    ...changes,
  });
});

test('the data area has what programs look for', () => {
  const { bus } = barePc().machine;
  expect([0x408, 0x410, 0x487].map((address) => bus.readWord(address))).toEqual([0x378, 0x402d, 0xf960]);
});

test("the ROM's font can be found, and loaded from there", () => {
  const pc = barePc();
  const { es, bp } = callService(pc, 0x10, { ax: 0x1130, bx: 0x0200 });
  callService(pc, 0x10, { ax: 0x1100, bx: 0x0e00, cx: 1, dx: 0, es, bp: bp + 14 * 0x41 });
  const glyph = Array.from({ length: 14 }, (_, line) => pc.machine.ega.peek(2, line));
  expect(glyph).toEqual([...CHARACTER_ROM.subarray(14 * 0x41, 14 * 0x42)]);
});

describe("as in IBM's ROM", () => {
  const litLines = ({ machine: { ega } }: Pc) => [...Array(14).keys()].filter((line) => ega.crtc.cursorCovers(line));

  test('INT 10h AH=0Bh notes a border and shows none', () => {
    const pc = barePc();
    callService(pc, 0x10, { ax: 0x0b00, bx: 13 });
    expect([pc.machine.ega.attributeController.overscan, pc.machine.bus.read(DATA_AREA.cgaColours)]).toEqual([0, 0x2d]);
  });

  test.for<[string, number[]]>([
    ['0607', [11, 12]],
    ['0407', [4, 5, 6, 7, 8, 9, 10, 11, 12]],
    ['0707', [12]],
    ['0204', [2, 3, 4]],
    ['0608', [11, 12, 13]],
    ['0601', [0, 1, 11, 12, 13]],
    ['000a', [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13]],
    ['0b0c', []],
    ['2007', []],
  ])('cursor shape %s lights lines %j', ([shape, lines]) => {
    const pc = barePc();
    callService(pc, 0x10, { ax: 0x0100, cx: Number.parseInt(shape, 16) });
    expect(litLines(pc)).toEqual(lines);
  });

  test("a program can turn the cursor's emulation off", () => {
    const pc = barePc();
    pc.machine.bus.write(DATA_AREA.egaInfo, 0x61);
    callService(pc, 0x10, { ax: 0x0100, cx: 0x0607 });
    expect(litLines(pc)).toEqual([6]);
  });

  test("loading glyphs resets the cursor's shape", () => {
    const pc = barePc();
    callService(pc, 0x10, { ax: 0x0100, cx: 0x2000 });
    callService(pc, 0x10, { ax: 0x1100, bx: 0x0e00, cx: 1, dx: 0 });
    expect([callService(pc, 0x10, { ax: 0x0300 }).cx, litLines(pc)]).toEqual([0x0607, [11, 12]]);
  });
});

describe('INT 05h', () => {
  test("prints each row through the program's INT 17h, and keeps the cursor and the registers", () => {
    const pc = barePc();
    const { console, printer, video, bus } = pc.machine;
    // INC WORD [CS:400h].
    hook(pc, 0x17, 0x200, (chain) => [0x2e, 0xff, 0x06, 0x00, 0x04, ...chain]);
    console.write('one\r\nt\0o');
    expect(callService(pc, 0x05, { ...GIVEN, ax: 7 })).toMatchObject({ ...GIVEN, ax: 7 });
    const rows = ['one', 't o', ...Array(23).fill('')].map((row) => row.padEnd(80));
    expect(textOf(printer.printed)).toBe(`\n\r${rows.join('\n\r')}\n\r`);
    expect([wordAt(pc, 0x400), video.cursorPosition()]).toEqual([25 * 82 + 2, { row: 1, column: 3 }]);
    expect(bus.read(DATA_AREA.printScreenStatus)).toBe(0);
  });

  test('gives up at the first character that the printer does not take', () => {
    const pc = barePc(undefined, { printer: 'no-paper' });
    hook(pc, 0x17, 0x200, (chain) => [0x46, ...chain]);
    expect([callService(pc, 0x05).si, pc.machine.bus.read(DATA_AREA.printScreenStatus)]).toEqual([3, 0xff]);
  });
});

describe('the EGA Register Interface', () => {
  test('is there only with the mouse driver', () => {
    const pc = barePc();
    const { es, bx } = callService(pc, 0x10, { ax: 0xfa00, bx: 0 });
    expect([pc.board.read(16 * es + bx), pc.board.read(16 * es + bx + 1)]).toEqual([1, 0]);
    const without = barePc(undefined, { mouse: false });
    expect(callService(without, 0x10, { ax: 0xfa00, bx: 0 }).bx).toBe(0);
    expect(callService(without, 0x33, { ax: 0, bx: 5 })).toMatchObject({ ax: 0, bx: 0 });
  });

  test('writes and reads one register, a range and a set', () => {
    const pc = barePc();
    const { graphicsController, attributeController } = pc.machine.ega;
    callService(pc, 0x10, { ax: 0xf100, bx: 0x5a00 | GRAPHICS.bitMask, dx: 0x10 });
    put(pc, 0x300, [7, 8]);
    callService(pc, 0x10, { ax: 0xf300, bx: 0x300, cx: 0x0102, dx: 0x18 });
    put(pc, 0x300, [0x10, 0, GRAPHICS.setReset, 9]);
    callService(pc, 0x10, { ax: 0xf500, bx: 0x300, cx: 1 });
    expect([0, 8].map((index) => graphicsController.registers[index])).toEqual([9, 0x5a]);
    expect([attributeController.colourOf(2), attributeController.displayEnabled]).toEqual([8, true]);

    expect(callService(pc, 0x10, { ax: 0xf000, bx: GRAPHICS.bitMask, dx: 0x10 }).bx).toBe(0x5a);
    callService(pc, 0x10, { ax: 0xf200, bx: 0x310, cx: 0x0102, dx: 0x18 });
    put(pc, 0x320, [0x10, 0, GRAPHICS.setReset, 0]);
    callService(pc, 0x10, { ax: 0xf400, bx: 0x320, cx: 1 });
    expect([wordAt(pc, 0x310), wordAt(pc, 0x322) >> 8]).toEqual([0x0807, 9]);
  });

  test("reverts to the program's defaults, or else to the mode's", () => {
    const pc = barePc();
    const { sequencer, graphicsController } = pc.machine.ega;
    const revert = () => {
      callService(pc, 0x10, { ax: 0xf100, bx: GRAPHICS.bitMask, dx: 0x10 });
      callService(pc, 0x10, { ax: 0xf600 });
      return [sequencer.registers[SEQUENCER.mapMask], graphicsController.registers[GRAPHICS.bitMask]];
    };
    put(pc, 0x300, [3, 1, 5, 0, 3]);
    callService(pc, 0x10, { ax: 0xf700, es: SEGMENT, bx: 0x300, dx: 0x08 });
    expect(revert()).toEqual([5, 0xff]);
    callService(pc, 0x10, { ax: 0x0010 });
    expect(revert()).toEqual([0x0f, 0xff]);
  });
});
