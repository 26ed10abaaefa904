import type { Disk } from '../../roms/disk.ts';
import type { Definition } from '../definition.ts';
import { launchOf, refusePolls } from '../engines.ts';
import type { Scenario } from '../scenario/scenario.ts';
import type { Engine } from './engine.ts';
import { Original } from './original.ts';

/** Starts a scenario's original under js-dos, or says why it cannot be done. */
export function bootRelease(
  engine: Engine,
  definition: Definition,
  scenario: Scenario,
  disk: Disk,
  timeLimitSeconds?: number,
  timeLimitOption?: string,
): Promise<Original> {
  const launch = launchOf(definition, scenario, disk);
  refusePolls(scenario.steps);
  return Original.boot({ engine, ...launch, timeLimitSeconds, timeLimitOption });
}
