import { bootRelease } from '../../harness/jsdos/boot-release.ts';
import { EMULATOR_VERSION, nodeEngine } from '../../harness/jsdos/node-engine.ts';
import { PROBE } from '../../harness/jsdos/probe-bytes.ts';
import type { Maker } from '../../harness/recording/provenance.ts';
import type { Scenario } from '../../harness/scenario/scenario.ts';
import { portSide } from '../../harness/session.ts';
import type { Side } from '../../harness/side.ts';
import { diskNotes, startPort } from '../../harness/start.ts';
import { type Disk, hashesOf, hashOf } from '../../roms/disk.ts';
import { executableNotes } from '../../roms/release.ts';
import { programNamed } from '../catalogue.ts';
import { VERSION } from './locations.ts';

export type SideName = 'port' | 'original';

/** js-dos prints stack traces of its own on the console. Crosscheck writes only to the streams themselves. */
function silenceConsole(): void {
  for (const method of ['log', 'warn', 'error'] as const) console[method] = (): void => {};
}

export async function openSide(name: SideName, scenario: Scenario, disk: Disk, timeLimit?: number): Promise<Side> {
  const definition = programNamed(scenario.program);
  if (name === 'port') return portSide(startPort(definition, scenario, disk));
  silenceConsole();
  return bootRelease(nodeEngine, definition, scenario, disk, timeLimit, '--time-limit');
}

/** What a user should know before trusting a run of this side on this disk. */
export function notesOn(name: SideName, scenario: Scenario, disk: Disk): string[] {
  const { release } = programNamed(scenario.program);
  return [...diskNotes(scenario, disk), ...(name === 'original' ? executableNotes(release, disk) : [])];
}

/** An open js-dos would keep its memory, and one that is running would keep the process alive. */
export async function closing<Result>(side: Side, work: (side: Side) => Promise<Result>): Promise<Result> {
  try {
    return await work(side);
  } finally {
    await side.close();
  }
}

/** Says who makes a recording of this side, and with what. */
export function makerOf(side: SideName, disk: Disk): Maker {
  const emulation = side === 'original' && { emulator: `js-dos ${EMULATOR_VERSION}`, probe: hashOf(PROBE) };
  return { side, crosscheck: VERSION, ...emulation, disk: hashesOf(disk) };
}
