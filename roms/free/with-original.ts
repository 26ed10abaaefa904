import type { Disk } from '../disk.ts';
import { type ProgramName, RELEASES } from '../release.ts';
import { withFreeHand } from '../scramble-hand.ts';

/** A free disk with the original program added, if `source` has it, and nothing else of the original's. */
export function withOriginalProgram(freeDisk: Disk, program: ProgramName, source: Disk): Disk {
  const name = RELEASES[program]?.executable;
  const executable = name && source.get(name);
  if (!executable) return freeDisk;
  return new Map([...freeDisk, [name, program === 'scramble' ? withFreeHand(executable) : executable]]);
}
