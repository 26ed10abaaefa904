// Runs a table under js-dos. Nothing is loaded but RUNTABLE.COM.
import { setTimeout as nextTurn } from 'node:timers/promises';
import type { Frame } from '../../ega/frame.ts';
import { type Emulator, pictureOf } from '../../harness/jsdos/engine.ts';
import { nodeEngine } from '../../harness/jsdos/node-engine.ts';
import { dosboxConfiguration } from '../../harness/jsdos/start-files.ts';
import { distinctFrames } from './differences.ts';
import { bytesAsWords, FINISHED, outcomesOf, startingFiles, wordsAsBytes } from './runtable.ts';
import type { Outcome, Step } from './steps.ts';

/** A fixed, modest speed leaves time for several to share the thread while they wait for retraces. */
const DOSBOX_CONF = dosboxConfiguration('fixed 2000', 'mount c .', 'c:', 'runtable');

const TIME_LIMIT_MILLISECONDS = 100_000;

type EmulatorWithMouse = Emulator & { sendMouseButton(button: number, pressed: boolean): void };

function boot(steps: readonly Step[]) {
  return nodeEngine([
    { dosboxConf: DOSBOX_CONF, jsdosConf: { version: '8' } },
    ...[...startingFiles(steps)].map(([name, contents]) => ({ path: name, contents })),
  ]);
}

/** The program stands still at each meeting until it is answered, so the host's pace changes nothing. */
class Meetings {
  private held = 0;
  private readonly deadline = performance.now() + TIME_LIMIT_MILLISECONDS;

  constructor(private readonly emulator: Emulator) {}

  async hold(business: () => void) {
    await this.awaitStatus(++this.held);
    business();
    await this.emulator.fsWriteFile('ANSWER.BIN', wordsAsBytes([this.held]));
  }

  async awaitStatus(status: number) {
    while (bytesAsWords(await this.emulator.fsReadFile('STATUS.BIN'))[0] !== status) {
      if (performance.now() > this.deadline) throw new Error(`RUNTABLE.COM never reported status ${status}`);
      await nextTurn(4);
    }
  }
}

/** Does the host's part of each step, and gives the pictures by step number. */
async function attend(emulator: EmulatorWithMouse, steps: readonly Step[]) {
  const meetings = new Meetings(emulator);
  const frames = new Map<number, Frame[]>();
  let watching: Frame[] | undefined;
  emulator.events().onFrame(() => watching?.push(pictureOf(emulator)));
  let buttons = 0;
  await meetings.hold(() => {});
  for (const [index, { kind, bx }] of steps.entries()) {
    if (kind === 'look') {
      await meetings.hold(() => {
        watching = [pictureOf(emulator)];
      });
      await meetings.hold(() => {
        frames.set(index, distinctFrames(watching ?? []));
        watching = undefined;
      });
    } else if (kind === 'buttons') {
      await meetings.hold(() => {
        for (const button of [0, 1]) {
          if ((buttons ^ bx) & (1 << button)) emulator.sendMouseButton(button, (bx & (1 << button)) !== 0);
        }
        buttons = bx;
      });
    }
  }
  await meetings.awaitStatus(FINISHED);
  return frames;
}

export async function runUnderJsDos(steps: readonly Step[]): Promise<Outcome[]> {
  const emulator = await boot(steps);
  try {
    const frames = await attend(emulator as EmulatorWithMouse, steps);
    const results = await emulator.fsReadFile('RESULTS.BIN');
    return outcomesOf(steps, results, await emulator.fsReadFile('MEMORY.BIN'), frames);
  } finally {
    await emulator.exit();
  }
}
