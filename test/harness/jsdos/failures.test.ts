import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { nodeEngine } from '../../../harness/jsdos/node-engine.ts';
import { Original } from '../../../harness/jsdos/original.ts';
import { dosSide, NeverWaitsError } from '../../../index.ts';
import { crosscheck, scratchFolder } from '../../support/cli.ts';
import { SETUP } from '../engines/calls.ts';

const LIBRARY = pathToFileURL(path.join(import.meta.dirname, '../../../dist/index.js')).href;
const READ_KEY = [0x31, 0xc0, 0xcd, 0x16];
const BOOTSTRAP = [0xcd, 0x19];
const JUMP_TO_RESET = [0xea, 0x00, 0x00, 0xff, 0xff];
const SPIN_WITH_INTERRUPTS_OFF = [0xfa, 0xeb, 0xfe];
const UNKNOWN_DOSBOX_CALLBACK = [0xfe, 0x38, 0x7f, 0x00];

function optionsFor(code: number[], timeLimitSeconds?: number) {
  return { executable: 'A.COM', disk: new Map([['A.COM', Uint8Array.from(code)]]), setup: SETUP, timeLimitSeconds };
}

test("a crash is a rejection, and leaves the user's process as it was", async () => {
  const programs = [BOOTSTRAP, JUMP_TO_RESET, [...READ_KEY, ...JUMP_TO_RESET], UNKNOWN_DOSBOX_CALLBACK, READ_KEY];
  const script = `
    const { dosSide } = await import(${JSON.stringify(LIBRARY)});
    for (const code of ${JSON.stringify(programs)}) {
      try {
        const disk = new Map([['A.COM', Uint8Array.from([...code, 0xc3])]]);
        const side = await dosSide({ executable: 'A.COM', disk, setup: ${JSON.stringify(SETUP)} });
        await side.send([{ kind: 'key', key: 13 }]);
        await side.close();
        console.log('ran');
      } catch (error) {
        console.log(error.message);
      }
    }
    console.log(process.listenerCount('uncaughtException') + process.listenerCount('unhandledRejection'));`;
  const { stdout } = await promisify(execFile)(process.execPath, ['--input-type=module', '-e', script]);
  const crashed = expect.stringMatching(/^js-dos crashed while running A.COM, .*reboots/);
  const rebooted = 'A.COM tried to reboot the PC, which js-dos cannot do';
  expect(stdout.trim().split('\n')).toEqual([rebooted, crashed, crashed, crashed, 'ran', '0']);
});

test('a program that spins with interrupts off is stopped, and the message names the option', async () => {
  const booting = dosSide(optionsFor(SPIN_WITH_INTERRUPTS_OFF, 0.1));
  await expect(booting).rejects.toThrow(NeverWaitsError);
  await expect(booting).rejects.toThrow('raise timeLimitSeconds');
});

test.for([
  [JUMP_TO_RESET, /crashed while running GRAMARCY.EXE/],
  [SPIN_WITH_INTERRUPTS_OFF, /raise --time-limit/],
] as const)('the command gives exit 2 and the cause (%#)', async ([code, message]) => {
  const [disk, folder] = [scratchFolder(), scratchFolder()];
  const scenario = path.join(folder, 'round.json');
  const steps = [{ check: 'menu' }];
  writeFileSync(path.join(disk, 'GRAMARCY.EXE'), Uint8Array.from(code));
  writeFileSync(scenario, JSON.stringify({ version: 1, program: 'gramarcy', clock: '1990-12-05T14:30:15', steps }));
  const result = await crosscheck('compare', scenario, '--free', '--disk', disk, '--time-limit', '1');
  expect(result).toMatchObject({ code: 2, stderr: expect.stringMatching(message) });
});

test.for(['on this thread', 'in a worker'])('time in which a js-dos %s does not run is not counted', async (where) => {
  const countDown = [0xbb, 20, 0, 0xe2, 0xfe, 0x4b, 0x75, 0xfb];
  let skipped = 0;
  const now = performance.now.bind(performance);
  const engine: typeof nodeEngine = async (init) => {
    const emulator = await nodeEngine(init);
    const read = emulator.fsReadFile.bind(emulator);
    // The wall clock jumps by an hour between turns, as if the machine had been busy with other work.
    emulator.fsReadFile = (file) => {
      skipped += 3_600_000;
      return read(file);
    };
    if (where === 'in a worker') emulator.runSeconds = undefined;
    return emulator;
  };
  performance.now = () => now() + skipped;
  onTestFinished(() => {
    performance.now = now;
  });
  const original = await Original.boot({ engine, ...optionsFor([...countDown, 0xc3], 10) });
  onTestFinished(() => original.close());
  expect((await original.output()).hasEnded).toBe(true);
});
