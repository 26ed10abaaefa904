import type { Disk } from '../../roms/disk.ts';
import { hashOf } from '../../roms/disk.ts';
import { InputError } from '../../roms/input-error.ts';
import { type ProgramName, RELEASES } from '../../roms/release.ts';
import { type Scenario, setupOf, withScenarioFiles } from '../scenario/scenario.ts';
import type { Engine } from './engine.ts';
import { Original } from './original.ts';
import { GRAMARCY_QUIRKS, type ProbeQuirks, SCRAMBLE_QUIRKS } from './quirks.ts';

const QUIRKS: Partial<Record<ProgramName, ProbeQuirks>> = { gramarcy: GRAMARCY_QUIRKS, scramble: SCRAMBLE_QUIRKS };

/** What a user should know before trusting a comparison with the program on this disk. */
export function executableNotes(program: ProgramName, disk: Disk): string[] {
  const release = RELEASES[program];
  const bytes = release && disk.get(release.executable);
  if (!bytes || [release.executableHash, release.freeExecutableHash].includes(hashOf(bytes))) return [];
  return [`${release.executable} is not a known release; the port follows ${release.title}`];
}

/** Starts a scenario's original under js-dos, or says why it cannot be done. */
export function bootRelease(
  engine: Engine,
  scenario: Scenario,
  disk: Disk,
  timeLimitSeconds?: number,
): Promise<Original> {
  const { program, steps } = scenario;
  const release = RELEASES[program];
  if (!release) throw new InputError(`${program} has no DOS original to run`);
  const timed = steps.findIndex((step) => 'poll' in step && step.poll !== undefined);
  if (timed >= 0) {
    throw new InputError(
      `step ${timed + 1}: "poll" cannot be honoured by the original, which gets input only while it waits`,
    );
  }
  const files = withScenarioFiles(disk, scenario);
  const { executable } = release;
  if (!files.has(executable)) {
    throw new InputError(
      `running the original needs ${executable}, from ${release.title}, and the disk does not have it`,
    );
  }
  return Original.boot({
    engine,
    executable,
    disk: files,
    setup: setupOf(scenario),
    quirks: QUIRKS[program],
    timeLimitSeconds,
  });
}
