// A scenario's inputs and set-up mean the same to a program on either engine.
import { describe, expect, onTestFinished, test } from 'vitest';
import { DEFAULT_FREE_MEMORY, type Input, type Setup } from '../../../bios/setup.ts';
import { pixelOf } from '../../../ega/frame.ts';
import { ENGINES } from '../../../harness/engines.ts';
import type { Side } from '../../../harness/side.ts';
import { dosSide } from '../../../index.ts';
import { bytesOf, textOf } from '../../../roms/bytes.ts';
import type { Disk } from '../../../roms/disk.ts';
import { testProgram } from '../../support/executables.ts';
import { Calls, SETUP } from './calls.ts';

const key = (word: number): Input => ({ kind: 'key', key: word });
const keys = (text: string) => [...bytesOf(text)].map(key);
const wait = (seconds: number): Input => ({ kind: 'wait', seconds });
const pair = (high: number, low: number) => (high << 8) | low;
const ESCAPE = key(0x011b);

/** The words that REPORTER.COM prints in answer to these inputs. */
async function ask(original: Side, ...inputs: (Input | string)[]) {
  const before = (await original.output()).printed.length;
  await original.send(inputs.flatMap((input) => (typeof input === 'string' ? keys(input) : input)));
  return [...new Uint16Array((await original.output()).printed.slice(before).buffer)];
}

describe.for(ENGINES)('on %s', (engine) => {
  async function boot(executable: string, setup: Partial<Setup> = {}, files: Disk = new Map()) {
    const disk = new Map([[executable, testProgram(executable)], ...files]);
    const side = await dosSide({ engine, executable, disk, setup: { ...SETUP, mouse: true, ...setup } });
    onTestFinished(() => side.close());
    return side;
  }

  describe('the keyboard', () => {
    test('delivers any key word', async () => {
      const words = [0x0000, 0x7500, 0x8500, 0x48e0, 0x00e0, 0xffff];
      expect(await ask(await boot('REPORTER.COM'), ...words.map(key))).toEqual(words);
    });

    test('streams more inputs than one request holds', async () => {
      const words = Array.from({ length: 3000 }, (_, index) => pair(index & 0xff, 0x80 + (index >> 8)));
      expect(await ask(await boot('REPORTER.COM'), ...words.map(key))).toEqual(words);
    });

    test('keeps 15 keys that the program does not read', async () => {
      const original = await boot('REPORTER.COM');
      expect(await ask(original, 'b', 'ABCDEFGHIJKLMNOPQRST')).toEqual([]);
      expect(await ask(original, wait(1))).toEqual([...bytesOf('ABCDEFGHIJKLMNO')]);
    });

    test('gives DOS a special key in two halves', async () => {
      expect(await ask(await boot('REPORTER.COM'), 'd', key(0x3b00), 'dXY')).toEqual([0, 0x3b, 0x58, 0x59]);
    });

    test('has a Caps Lock', async () => {
      const capsLock = (on: boolean): Input => ({ kind: 'capsLock', on });
      expect(await ask(await boot('REPORTER.COM'), 'f', capsLock(true), 'f', capsLock(false), 'f')).toEqual([
        0, 0x40, 0,
      ]);
    });
  });

  describe('the clock', () => {
    test('stands still between waits, and setting the time keeps the date', async () => {
      const original = await boot('REPORTER.COM');
      const date = [1990, pair(12, 5), 3];
      expect(await ask(original, 'c')).toEqual([...date, pair(14, 30), pair(15, 0)]);
      expect(await ask(original, wait(50), 'c')).toEqual([...date, pair(14, 31), pair(5, 0)]);
      expect(await ask(original, 'sc')).toEqual([...date, pair(1, 2), pair(3, 0)]);
    });

    test.for([
      [1988, 2, 28],
      [1989, 2, 28],
      [2000, 2, 28],
      [2100, 2, 28],
      [1994, 4, 30],
      [1999, 12, 31],
    ])('follows the calendar for a day from %i-%i-%i', async ([year, month, day]) => {
      const original = await boot('REPORTER.COM', { clock: { year, month, day, hour: 23, minute: 59, second: 59 } });
      const next = new Date(Date.UTC(year, month - 1, day + 1));
      const date = [next.getUTCFullYear(), pair(next.getUTCMonth() + 1, next.getUTCDate()), next.getUTCDay()];
      expect(await ask(original, wait(86_400), 'c')).toEqual([...date, pair(23, 59), pair(59, 0)]);
    });

    test.for([
      [undefined, 950_651, 950_833],
      [7, 7, 189],
    ])('counts ticks from %s', async ([ticks, first, later]) => {
      const words = await ask(await boot('REPORTER.COM', { ticks }), 'k', wait(10), 'k');
      expect([...new Uint32Array(Uint16Array.from(words).buffer)]).toEqual([first, later]);
    });
  });

  test.for([
    ['offline', 0x08],
    ['no-paper', 0x28],
    ['busy', 0x10],
  ] as const)('a printer that is %s takes nothing', async ([printer, status]) => {
    const original = await boot('REPORTER.COM', { printer });
    expect(await ask(original, 'p', { kind: 'printer', state: 'online' }, ' ')).toEqual([pair(status | 1, status)]);
  });

  test('the mouse moves and clicks, if there is one', async () => {
    const click: Input[] = [
      { kind: 'press', button: 'right' },
      { kind: 'release', button: 'right' },
    ];
    const inputs: Input[] = [{ kind: 'move', x: 80, y: 40 }, ...click, ...click, { kind: 'press', button: 'left' }];
    expect(await ask(await boot('REPORTER.COM'), 'o', ...inputs, ' ')).toEqual([0xffff, 1, 2, 80, 40]);
    expect(await ask(await boot('REPORTER.COM', { mouse: false }), 'o', ...inputs)).toEqual([0]);
  });

  test.for([0x00, 0x21])('a button is remembered where it last changed, until function %i resets it', async (reset) => {
    const calls = await Calls.boot(engine, new Map(), { mouse: true });
    onTestFinished(() => calls.side.close());
    const history = async (ax: number, button: number) => {
      const { bx, cx, dx } = await calls.interrupt(0x33, { ax, bx: button });
      return [bx, cx, dx];
    };
    const drag: Input[] = [
      { kind: 'move', x: 80, y: 40 },
      { kind: 'press', button: 'left' },
      { kind: 'move', x: 160, y: 48 },
      { kind: 'release', button: 'left' },
      { kind: 'move', x: 240, y: 56 },
    ];
    await calls.side.send([...drag, ...drag]);
    expect(await history(0x05, 0)).toEqual([2, 80, 40]);
    expect(await history(0x05, 0)).toEqual([0, 80, 40]);
    expect(await history(0x06, 0)).toEqual([2, 160, 48]);
    expect(await history(0x05, 1)).toEqual([0, 0, 0]);

    await calls.side.send(drag);
    expect(await calls.interrupt(0x33, { ax: reset })).toMatchObject({ ax: 0xffff, bx: 2 });
    for (const service of [0x05, 0x06]) expect(await history(service, 0)).toEqual([0, 0, 0]);
  });

  test.for([DEFAULT_FREE_MEMORY, 100_015])('the program gets %i bytes and no more', async (freeMemory) => {
    expect(await ask(await boot('REPORTER.COM', { freeMemory }), 'm')).toEqual([Math.floor(freeMemory / 16), 0]);
  });

  test('output has new, empty and still open files, and no others', async () => {
    const disk = new Map(['OLD.TXT', 'KEPT.TXT'].map((name) => [name, bytesOf('old text')]));
    const original = await boot('FILES.COM', {}, disk);
    await original.send(keys('x'));
    const written = [...(await original.output()).written].map(([name, bytes]) => [name, textOf(bytes)]);
    expect(Object.fromEntries(written)).toEqual({ 'EMPTY.DAT': '', 'OLD.TXT': 'new text' });
  });

  test('a frame always follows the last drawing', async () => {
    const original = await boot('PAINT.COM');
    const colours = [
      [1, pixelOf(0, 0, 0xaa)],
      [14, pixelOf(0xff, 0xff, 0x55)],
      [14, pixelOf(0xff, 0xff, 0x55)],
      [4, pixelOf(0xaa, 0, 0)],
    ];
    for (const [colour, pixel] of [...colours, ...colours, ...colours]) {
      await original.send([key(colour)]);
      const { frame, text } = await original.screen('');
      expect(text).toBeUndefined();
      expect([...new Set(frame)]).toEqual([pixel]);
    }
  });

  test('a program that has ended keeps its screen and ignores inputs', async () => {
    const original = await boot('TYPEWRIT.COM');
    await original.send(keys('Hi\rthere'));
    const { text } = await original.screen('');
    expect(text?.cursor).toEqual({ row: 3, column: 5, visible: true });
    expect(textOf(text?.characters ?? new Uint8Array())).toMatch(/^ TYPEWRITER .{148}Hi {78}there +$/);
    expect(text?.attributes[0]).toBe(0x1e);

    await original.send([ESCAPE, ...keys('dir\r')]);
    await original.send(keys('more'));
    expect((await original.screen('')).text).toEqual(text);
    const typed = bytesOf('Hi\r\nthere');
    expect(await original.output()).toEqual({
      printed: typed,
      written: new Map([['TYPED.TXT', typed]]),
      deleted: [],
      hasEnded: true,
      sound: engine === '8088' ? { tones: [], dropped: 0 } : undefined,
    });
  });
});
