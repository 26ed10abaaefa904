import type { Disk } from '../../roms/disk.ts';
import { InputError } from '../../roms/input-error.ts';
import type { Definition } from '../definition.ts';
import { type Scenario, setupOf, withScenarioFiles } from '../scenario/scenario.ts';
import type { Engine } from './engine.ts';
import { Original } from './original.ts';

/** Starts a scenario's original under js-dos, or says why it cannot be done. */
export function bootRelease(
  engine: Engine,
  { name, release, quirks }: Definition,
  scenario: Scenario,
  disk: Disk,
  timeLimitSeconds?: number,
  timeLimitOption?: string,
): Promise<Original> {
  if (!release) throw new InputError(`${name} has no DOS original to run`);
  const timed = scenario.steps.findIndex((step) => 'poll' in step && step.poll !== undefined);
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
    quirks,
    timeLimitSeconds,
    timeLimitOption,
  });
}
