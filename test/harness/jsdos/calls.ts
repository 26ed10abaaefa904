// Drives CALLS.COM, which makes whatever call it is told to.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import type { Setup } from '../../../bios/setup.ts';
import type { Side } from '../../../harness/side.ts';
import { dosSide } from '../../../index.ts';
import { bytesOf, textOf } from '../../../roms/bytes.ts';
import type { Disk } from '../../../roms/disk.ts';

export const SETUP: Setup = {
  clock: { year: 1990, month: 12, day: 5, hour: 14, minute: 30, second: 15 },
  printer: 'online',
  mouse: false,
  freeMemory: 400_000,
};

const COMMAND = { store: 1, interrupt: 2, run: 3 } as const;
const FIRST_FREE_ADDRESS = 0x1000;
const FCB_SIZE = 37;

type Registers = Partial<Record<'ax' | 'bx' | 'cx' | 'dx' | 'si', number>>;

export class Calls {
  private nextAddress = FIRST_FREE_ADDRESS;
  private printedBefore = 0;

  private constructor(readonly side: Side) {}

  static async boot(files: Disk = new Map()): Promise<Calls> {
    const program = readFileSync(path.join(import.meta.dirname, 'programs', 'CALLS.COM'));
    const disk = new Map([['CALLS.COM', program], ...files]);
    return new Calls(await dosSide({ executable: 'CALLS.COM', disk, setup: SETUP }));
  }

  /** Gives the address of the bytes. A string gets a zero after it. */
  async store(data: string | readonly number[]): Promise<number> {
    const bytes = typeof data === 'string' ? [...bytesOf(data), 0] : data;
    const address = this.nextAddress;
    this.nextAddress += bytes.length;
    await this.send(COMMAND.store, address, bytes.length, ...bytes);
    return address;
  }

  /** `name` is padded as in an FCB. `second` is the new name for a rename. */
  storeFcb(name: string, second = '', prefix: readonly number[] = []): Promise<number> {
    const fcb = new Uint8Array(FCB_SIZE);
    fcb.set(bytesOf(name.padEnd(11)), 1);
    if (second) fcb.set(bytesOf(second.padEnd(11)), 17);
    return this.store([...prefix, ...fcb]);
  }

  async interrupt(number: number, { ax = 0, bx = 0, cx = 0, dx = 0, si = 0 }: Registers = {}) {
    await this.send(COMMAND.interrupt, number, ax, bx, cx, dx, si);
    const results = (await this.side.output()).written.get('RESULTS') ?? new Uint8Array();
    const [result, count, flags] = new Uint16Array(results.slice(-6).buffer);
    return { ax: result, al: result & 0xff, cx: count, failed: (flags & 1) === 1 };
  }

  dos(registers: Registers) {
    return this.interrupt(0x21, registers);
  }

  async write(handle: number, text: string) {
    return this.dos({ ax: 0x4000, bx: handle, cx: text.length, dx: await this.store(text) });
  }

  async run(...code: number[]): Promise<void> {
    const nearReturn = 0xc3;
    await this.send(COMMAND.run, await this.store([...code, nearReturn]));
  }

  /** Runs COMMAND.COM /C. */
  async shell(command: string): Promise<void> {
    const text = ` /c ${command}`;
    const tail = await this.store([text.length, ...bytesOf(text), 13]);
    const block = await this.store([0, 0, ...wordBytes(tail), ...new Uint8Array(10)]);
    const storeOwnSegmentAt = [0x8c, 0x0e];
    await this.run(...storeOwnSegmentAt, ...wordBytes(block + 4));
    await this.dos({ ax: 0x4b00, bx: block, dx: await this.store('Z:\\COMMAND.COM') });
  }

  /** What has been printed since this was last asked. */
  async tearOff(): Promise<string> {
    const { printed } = await this.side.output();
    const text = textOf(printed.subarray(this.printedBefore));
    this.printedBefore = printed.length;
    return text;
  }

  private send(...words: number[]): Promise<void> {
    return this.side.send(words.map((key) => ({ kind: 'key', key })));
  }
}

function wordBytes(word: number): number[] {
  return [word & 0xff, word >> 8];
}

/** The code that writes a byte to a port. */
export function out(port: number, byte: number): number[] {
  return [0xba, ...wordBytes(port), 0xb0, byte, 0xee];
}
