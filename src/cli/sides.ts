import { bootRelease } from '../../harness/jsdos/boot-release.ts';
import { nodeEngine } from '../../harness/jsdos/node-engine.ts';
import type { Scenario } from '../../harness/scenario/scenario.ts';
import { portSide } from '../../harness/session.ts';
import type { Side } from '../../harness/side.ts';
import { diskNotes, startPort } from '../../harness/start.ts';
import type { Disk } from '../../roms/disk.ts';
import { executableNotes } from '../../roms/release.ts';
import { programNamed } from '../catalogue.ts';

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
