// Tiny DOS programs that differ from a port in a way that no cell and no written file shows.
import { expect, test } from 'vitest';
import type { Machine, Program } from '../../bios/machine.ts';
import { setupOf } from '../../harness/scenario/scenario.ts';
import { compareSides, describeDifference, dosSide, portSide, Session } from '../../index.ts';
import { bytesOf } from '../../roms/bytes.ts';

const setup = setupOf({});
const WAIT_FOR_A_KEY = [0xb4, 0x00, 0xcd, 0x16];
const setMode = (mode: number) => [0xb8, mode, 0x00, 0xcd, 0x10];

/** The port runs `act` and then waits. Gives the differences in words. */
async function differences(code: number[], act: (machine: Machine) => unknown = () => {}) {
  const disk = new Map([
    ['T.COM', Uint8Array.from(code)],
    ['A', bytesOf('a')],
  ]);
  const program: Program = {
    memory: { minimum: 16, maximum: 16 },
    *run(machine) {
      act(machine);
      yield* machine.keyboard.read();
    },
  };
  const original = await dosSide({ executable: 'T.COM', disk, setup });
  try {
    const comparison = await compareSides({ original, port: portSide(new Session(program, setup, disk)) }, [
      { check: 'start' },
    ]);
    return comparison.differences.map(describeDifference);
  } finally {
    await original.close();
  }
}

test('a program that only waits is the same as the port', async () => {
  expect(await differences(WAIT_FOR_A_KEY)).toEqual([]);
});

test('one that ends is not', async () => {
  expect(await differences([0xc3])).toEqual(['ending: the original has ended, and the port waits']);
});

test('nor is one that deletes a file', async () => {
  // MOV DX points past the code, to the name.
  const deletesA = [0xba, 0x0b, 0x01, 0xb4, 0x41, 0xcd, 0x21, ...WAIT_FOR_A_KEY, 0x41, 0x00];
  expect(await differences(deletesA)).toEqual(['file A: only the original deleted it']);
});

test('a text palette must be the same too', async () => {
  const blueBackground = [0xb8, 0x00, 0x10, 0xbb, 0x00, 0x01, 0xcd, 0x10, ...WAIT_FOR_A_KEY];
  expect(await differences(blueBackground)).toEqual([expect.stringContaining('the colours or the glyph')]);
  expect(await differences(blueBackground, ({ video }) => video.setPaletteRegister(0, 1))).toEqual([]);
});

test.for([
  [0x04, 'graphics mode 04h'],
  [0x07, 'monochrome mode 07h'],
  [0x0d, 'graphics mode 0Dh'],
] as const)('a blank screen in mode %i is not one in mode 10h', async ([mode, name]) => {
  expect(await differences([...setMode(mode), ...WAIT_FOR_A_KEY], ({ video }) => video.setMode(0x10))).toEqual([
    `check start: the original is in ${name}, the port in graphics mode 10h`,
  ]);
});
