// Seeded runs of file calls, which must give the same registers, bytes and files on both engines. A run is chosen
// while it is played on the 8088, and keeps clear of what dos-departures.test.ts pins.
import { expect, onTestFinished, test } from 'vitest';
import { FCB } from '../../../bios/dos/fcb.ts';
import { padName } from '../../../bios/dos/names.ts';
import { Dice } from '../../../harness/fuzz/dice.ts';
import { bytesOf } from '../../../roms/bytes.ts';
import { SWEEP } from '../../support/sweep.ts';
import { Calls, wordBytes } from './calls.ts';

const NAMES = ['A', 'B.DAT', 'EIGHTLET.TER', '12-34.$', 'OLD.TXT'];
const SPELLINGS = ['', '', 'c:', 'C:\\', './', 'no\\..\\'];
const ODD_PATHS = ['', ' A', 'A.B.C', 'D:A', 'a"b', 'Zo\x82', 'eightletters.terse', 'b .d at', 'A.', 'nul.x'];
const DISK = new Map([['OLD.TXT', bytesOf('The quick brown fox. '.repeat(20))]]);

/** The handles below this are DOS's five and RESULTS. */
const FIRST_HANDLE = 6;
const [PATH, SECOND_PATH, BLOCK, BUFFER] = [0x2000, 0x2100, 0x2200, 0x3000];
const BUFFER_SIZE = 0x400;

class Run {
  private readonly open = new Set<number>();

  constructor(
    private readonly calls: Calls,
    private readonly dice: Dice,
  ) {}

  async play(rounds: number) {
    await this.calls.storeAt(BUFFER, Array<number>(BUFFER_SIZE).fill(0x2e));
    await this.calls.dos({ ax: 0x1a00, dx: BUFFER });
    for (let round = 0; round < rounds; round++) {
      for (let step = 0; step < 40; step++) await this.handleCall();
      // DOSBox lends an FCB the position and mode of any handle that has its file open.
      for (const bx of this.open) await this.calls.dos({ ax: 0x3e00, bx });
      this.open.clear();
      for (let step = 0; step < 4; step++) await this.fcbCall();
    }
  }

  private async path(address = PATH) {
    const { dice } = this;
    const name = dice.pick(SPELLINGS) + dice.pick(NAMES);
    const path = dice.chance(0.15) ? dice.pick(ODD_PATHS) : dice.pick([name, name.toLowerCase()]);
    await this.calls.storeAt(address, [...bytesOf(path), 0]);
    return address;
  }

  private fillBuffer() {
    const bytes = Array.from({ length: 8 }, () => this.dice.between(0, 255));
    return this.calls.storeAt(BUFFER + this.dice.between(0, 20), bytes);
  }

  private async handleCall() {
    const { calls, dice } = this;
    const anyHandle = () => dice.between(FIRST_HANDLE, 19);
    const bx = this.open.size > 0 && dice.chance(0.9) ? dice.pick([...this.open]) : anyHandle();
    const opens = async (ax: number, dx = 0) => {
      const result = await calls.dos({ ax, bx, dx });
      if (!result.failed) this.open.add(result.ax);
    };
    const transfer = async (ax: number, cx: number) => {
      const result = await calls.dos({ ax, bx, cx, dx: BUFFER });
      // DOSBox keeps a buffer for each open file, which hides it from the others until a seek.
      await calls.dos({ ax: 0x4201, bx });
      if (ax === 0x3f00 && !result.failed) await calls.text(BUFFER, result.ax + 1);
    };
    const seekAndBack = async () => {
      const { ax: position } = await calls.dos({ ax: 0x4200 + dice.between(0, 2), bx, dx: dice.between(0, 90) });
      if (this.open.has(bx) && position > 0)
        await calls.dos({ ax: 0x4201, bx, cx: 0xffff, dx: -dice.between(1, position) & 0xffff });
    };
    const redirect = async () => {
      const cx = anyHandle();
      if (!(await calls.dos({ ax: 0x4600, bx, cx })).failed) this.open.add(cx);
    };
    const close = async () => {
      await calls.dos({ ax: 0x3e00, bx });
      this.open.delete(bx);
    };
    const isFile = async () => ((await calls.dos({ ax: 0x4400, bx })).dx & 0x80) === 0;
    await dice.weighted<() => Promise<unknown>>([
      [3, async () => opens(dice.pick([0x3c00, 0x5b00]), await this.path())],
      [5, async () => opens(0x3d00 + dice.pick([0, 1, 2, 2, 0x42]), await this.path())],
      [1, () => opens(0x4500)],
      [1, redirect],
      [2, close],
      [6, () => this.fillBuffer().then(() => transfer(0x4000, dice.chance(0.15) ? 0 : dice.between(1, 200)))],
      [6, () => transfer(0x3f00, dice.between(0, 200))],
      [3, () => calls.dos({ ax: 0x4200, bx })],
      [3, async () => (await isFile()) && seekAndBack()],
      [1, () => calls.dos({ ax: dice.pick([0x4406, 0x4407, 0x6800]), bx })],
      [1, async () => calls.dos({ ax: 0x4100, dx: await this.path() })],
      [2, async () => calls.dos({ ax: 0x5600, dx: await this.path(), di: await this.path(SECOND_PATH) })],
      [1, async () => calls.dos({ ax: 0x4300, dx: await this.path() })],
    ])();
  }

  private storeFcb(name: string, newName: string) {
    const bytes = new Uint8Array(37);
    bytes.set(bytesOf(padName(name)), FCB.name);
    if (newName) bytes.set(bytesOf(padName(newName)), FCB.newName);
    return this.calls.storeAt(BLOCK, [...bytes]);
  }

  private async fcbCall() {
    const { calls, dice } = this;
    const name = dice.pick(NAMES);
    const kind = dice.pick([0x0f00, 0x0f00, 0x0f00, 0x1600, 0x1300, 0x1700]);
    const isExtended = kind !== 0x1700 && dice.chance(0.3);
    const dx = isExtended ? BLOCK - 7 : BLOCK;
    await calls.storeAt(BLOCK - 7, [0xff, 0, 0, 0, 0, 0, 0]);
    const spelled = kind === 0x1300 && dice.chance(0.3) ? '*.?A?' : dice.pick([name, name.toLowerCase()]);
    await this.storeFcb(spelled, kind === 0x1700 ? dice.pick(NAMES) : '');
    const { al } = await calls.dos({ ax: kind, dx });
    if (al !== 0 || kind === 0x1300 || kind === 0x1700) return;

    if (dice.chance(0.7)) await calls.storeAt(BLOCK + FCB.recordSize, wordBytes(dice.pick([1, 3, 63, 64, 100, 200])));
    for (let step = 0; step < 8; step++) {
      if (dice.chance(0.4)) await calls.storeAt(BLOCK + FCB.randomRecord, [dice.pick([0, 1, 2, 5, 126, 127]), 0, 0, 0]);
      await this.fillBuffer();
      const ax = dice.pick([0x14, 0x14, 0x15, 0x15, 0x21, 0x22, 0x23, 0x24, 0x27, 0x28]) << 8;
      await calls.dos({ ax, cx: dice.between(1, 4), dx });
      await calls.text(BLOCK, FCB.date);
      await calls.text(BLOCK + FCB.record, 5);
      await calls.text(BUFFER, BUFFER_SIZE);
    }
    await calls.dos({ ax: 0x1000, dx });
  }
}

async function compareRun(seed: string, rounds: number) {
  const [own, witness] = [await Calls.boot('8088', DISK), await Calls.boot('js-dos', DISK)];
  onTestFinished(() => witness.side.close());
  await new Run(own, new Dice(seed)).play(rounds);
  await witness.repeat(own);
  const [answers, expected] = [await own.answers(), await witness.answers()];
  // The calls up to the first difference are all that can help, and a whole run would swamp them.
  const first = answers.findIndex((answer, index) => JSON.stringify(answer) !== JSON.stringify(expected[index]));
  const leadUp = (all: unknown[]) => all.slice(Math.max(0, first - 8), first + 1);
  expect(leadUp(answers)).toEqual(leadUp(expected));
  expect(answers.length).toBeGreaterThan(40 * rounds);
  expect(await own.files()).toEqual(await witness.files());
}

test('a short run agrees', () => compareRun('short', 2));

test.for(['one', 'two', 'three', 'four', 'five', 'six'])('long run %s agrees', SWEEP, (seed) => compareRun(seed, 30));
