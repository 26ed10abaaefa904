import type { Disk } from '../../roms/disk.ts';
import type { Definition } from '../definition.ts';
import { launchOf } from '../engines.ts';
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
  return Original.boot({ engine, ...launchOf(definition, scenario, disk), timeLimitSeconds, timeLimitOption });
}
