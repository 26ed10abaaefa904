// The library. Whatever is exported here stays in later releases; docs/library.md describes it.
import type { Setup } from './bios/setup.ts';
import { nodeEngine } from './harness/jsdos/node-engine.ts';
import { Original } from './harness/jsdos/original.ts';
import type { Side } from './harness/side.ts';
import type { Disk } from './roms/disk.ts';

export type { Coroutine, Pause, Program } from './bios/coroutine.ts';
export { Machine } from './bios/machine.ts';
export { characterOf, KEY } from './bios/services/keys.ts';
export type { Input } from './bios/setup.ts';
export { Ega } from './ega/ega.ts';
export { FRAME_HEIGHT, FRAME_WIDTH, type Frame } from './ega/frame.ts';
export { scanOut } from './ega/scan-out.ts';
export { type Comparison, compareSides, describeDifference } from './harness/comparison/compare.ts';
export type { Difference } from './harness/comparison/differences.ts';
export { parseScenario } from './harness/scenario/parse.ts';
export { inputsOf, type Scenario, type Step, setupOf } from './harness/scenario/scenario.ts';
export { portSide, Session } from './harness/session.ts';
export { NeverWaitsError, type Output, type Screen, type TextScreen } from './harness/side.ts';
export { type GivenFile, readDisk } from './roms/containers/read-disk.ts';
export { InputError } from './roms/input-error.ts';
export type { Disk, Setup, Side };

export interface DosOptions {
  /** A .COM or .EXE file on the disk. */
  readonly executable: string;
  readonly disk: Disk;
  readonly setup: Setup;
  /** How long it may run without waiting for input; 120 if not given. */
  readonly timeLimitSeconds?: number;
}

/** Starts a DOS program under js-dos. The side keeps the process alive until it is closed. */
export function dosSide({ executable, disk, setup, timeLimitSeconds }: DosOptions): Promise<Side> {
  return Original.boot({ engine: nodeEngine, executable, disk, setup, timeLimitSeconds });
}
