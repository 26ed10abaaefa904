import { describe, expect, test, vi } from 'vitest';
import { WAITING } from '../../bios/coroutine.ts';
import { KEY } from '../../bios/services/keys.ts';
import { bytesOf, textOf } from '../../roms/bytes.ts';
import { newMachine } from '../support/machine.ts';

describe('the keyboard', () => {
  test('keeps 15 keys in the BIOS data area and loses the rest', () => {
    const { keyboard, bus } = newMachine();
    const keys = Array.from({ length: 20 }, (_, index) => 0x1e41 + index);
    for (let round = 0; round < 2; round++) {
      for (const key of keys) keyboard.type(key);
      expect([keyboard.peek(), bus.readWord(0x400 + bus.readWord(0x41a))]).toEqual([0x1e41, 0x1e41]);
      expect(keys.flatMap(() => keyboard.take() ?? [])).toEqual(keys.slice(0, 15));
    }
    expect(keyboard.read().next().value).toBe(WAITING);
  });

  test('has Caps Lock among its shift flags', () => {
    const machine = newMachine();
    machine.bus.write(0x417, 0x02);
    machine.receive({ kind: 'capsLock', on: true });
    expect(machine.keyboard.shiftFlags()).toBe(0x42);
  });

  test('gives DOS an extended key in two halves', () => {
    const { keyboard, console } = newMachine();
    keyboard.type(KEY.f1);
    expect([console.poll(), console.poll(), console.poll()]).toEqual([0, 0x3b, undefined]);
  });
});

test.for([
  ['offline', 0x08],
  ['no-paper', 0x28],
  ['busy', 0x10],
] as const)('a printer that is %s takes nothing until it is online', ([state, status]) => {
  const machine = newMachine({ printer: state });
  const { printer } = machine;
  expect([printer.status(), printer.print(1)]).toEqual([status, status | 1]);
  machine.receive({ kind: 'printer', state: 'online' });
  const bytes = Uint8Array.from({ length: 5000 }, (_, index) => index);
  for (const byte of bytes) printer.print(byte);
  expect([printer.status(), printer.printed]).toEqual([0x90, bytes]);
});

describe('the clock', () => {
  test.for([
    [undefined, 950_651, 950_833],
    [7, 7, 189],
  ])('counts ticks from %s', ([ticks, first, later]) => {
    const { clock } = newMachine({ ticks });
    expect([clock.ticks(), clock.ticks()]).toEqual([first, first]);
    clock.advance(10);
    expect(clock.ticks()).toBe(later);
  });

  test.for([
    ['1988-02-28', { year: 1988, month: 2, day: 29 }],
    ['1989-02-28', { year: 1989, month: 3, day: 1 }],
    ['1999-12-31', { year: 2000, month: 1, day: 1 }],
  ])('passes midnight on %s', ([day, next]) => {
    const { clock } = newMachine({ clock: `${day}T23:59:59` });
    clock.advance(2);
    expect([clock.date(), clock.time(), clock.ticks()]).toEqual([next, { hour: 0, minute: 0, second: 1 }, 18]);
  });
});

describe('files', () => {
  test('have 8.3 names in any case, and only real changes count as written', () => {
    const disk = new Map(['OLD.TXT', 'SAME'].map((name) => [name, bytesOf('old')]));
    const { files } = newMachine({}, disk);
    files.append('old.txt', bytesOf('er'));
    files.write('Same', bytesOf('old'));
    expect(['NINELETTE.R', 'A.LONG', '../X', ''].filter((name) => files.write(name, bytesOf('')))).toEqual([]);
    expect(files.written).toEqual(new Map([['OLD.TXT', bytesOf('older')]]));
    expect([files.read('Old.Txt'), files.read('NONE'), disk.get('OLD.TXT')]).toEqual([
      bytesOf('older'),
      undefined,
      bytesOf('old'),
    ]);
  });

  test('keep what was written when the program uses its buffer again', () => {
    const { files } = newMachine();
    const buffer = bytesOf('one');
    files.write('A', buffer);
    buffer.fill(0);
    expect(files.read('A')).toEqual(bytesOf('one'));
  });
});

describe('video', () => {
  test('the console obeys tab, backspace, CR, LF and the bell', () => {
    const { console, video, speaker, bus } = newMachine();
    speaker.listener = vi.fn();
    console.write('a\tbx\bc\x07\r\n');
    expect(textOf(Uint8Array.from({ length: 11 }, (_, cell) => bus.read(0xb8000 + 2 * cell)))).toBe('a       bc ');
    expect(video.cursorPosition()).toEqual({ row: 1, column: 0 });
    expect(speaker.listener).toHaveBeenCalledExactlyOnceWith([{ hertz: 1_193_180 / 1331, seconds: 0.59 }]);
  });

  test('a window scrolls without touching its surroundings', () => {
    const { video, bus } = newMachine();
    const cells = () => [0, 1, 80, 81].map((cell) => bus.readWord(0xb8000 + 2 * cell));
    const window = { top: 0, left: 1, bottom: 1, right: 1 };
    video.writeCell(0x41, 0x1e, 2);
    video.scrollDown(window, 1, 0x70);
    expect(cells()).toEqual([0x1e41, 0x7020, 0x0720, 0x1e41]);
    video.scrollUp(window, 1, 0x40);
    expect(cells()).toEqual([0x1e41, 0x1e41, 0x0720, 0x4020]);
  });

  test('each page has its own cells and cursor', () => {
    const { video, bus } = newMachine();
    video.selectPage(1);
    video.teletype(0x41);
    video.selectPage(0);
    expect([video.readCell(), video.cursorPosition().column, bus.read(0xb9000)]).toEqual([0x0720, 0, 0x41]);
  });

  test('mode 10h has pixels, exclusive or, and text', () => {
    const { video } = newMachine();
    video.setMode(0x10);
    video.writePixel(100, 50, 5);
    video.writePixel(100, 50, 0x8c);
    video.teletype(0xdb, 3);
    expect([video.readPixel(100, 50), video.readPixel(101, 50), video.readPixel(7, 13)]).toEqual([9, 0, 3]);
  });
});

describe('the mouse', () => {
  test('draws its pointer into video memory, and restores what was there', () => {
    const { video, mouse } = newMachine();
    video.setMode(0x10);
    video.writePixel(104, 52, 2);
    mouse.reset();
    mouse.moveTo(103, 50);
    mouse.hide();
    mouse.show();
    expect(video.readPixel(104, 52)).toBe(2);
    mouse.show();
    expect(video.readPixel(104, 52)).toBe(15);
    mouse.moveTo(639, 349);
    expect(video.readPixel(104, 52)).toBe(2);
  });

  test('counts presses once, and moves by whole cells in a text mode', () => {
    const machine = newMachine();
    machine.receive({ kind: 'move', x: 83, y: 42 });
    for (const kind of ['press', 'release', 'press'] as const) machine.receive({ kind, button: 'right' });
    const { mouse } = machine;
    expect(mouse.status()).toEqual({ x: 80, y: 40, left: false, right: true });
    expect([mouse.presses('right'), mouse.presses('right'), mouse.releases('right')].map(({ count }) => count)).toEqual(
      [2, 0, 1],
    );
  });

  test.for([true, false])('says whether it is installed (%s)', (mouse) => {
    expect(newMachine({ mouse }).mouse.reset()).toBe(mouse);
  });
});

test.for([
  [8192, [4096]],
  [3008, [3008]],
  [1024, []],
] as const)('with %i bytes free, DOS gives a program %j and takes it back', ([freeMemory, expected]) => {
  const machine = newMachine({ freeMemory });
  const sizes: number[] = [];
  machine
    .execute({
      memory: { minimum: 2048, maximum: 4096 },
      *run(_, block) {
        sizes.push(block.bytes.length);
        yield* [];
      },
    })
    .next();
  expect(sizes).toEqual(expected);
  expect(machine.allocator.allocate(0xffff)).toEqual({ error: 8, largest: freeMemory / 16 });
});
