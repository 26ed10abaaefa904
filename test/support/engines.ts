import path from 'node:path';
import { hasPoll } from '../../harness/scenario/scenario.ts';
import { readScenario } from '../../src/cli/scenarios.ts';

/** Gives each engine the scenario files of these recordings that it should play. Only the 8088 can honour a poll. */
export function scenariosByEngine(recordings: readonly string[]) {
  const files = recordings.map((folder) => path.join(folder, 'scenario.json'));
  const withPolls = files.filter((file) => readScenario(file).steps.some(hasPoll));
  return Object.entries({ 'js-dos': files.filter((file) => !withPolls.includes(file)), 8088: withPolls });
}
