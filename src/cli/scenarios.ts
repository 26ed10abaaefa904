import { existsSync, lstatSync, statSync } from 'node:fs';
import path from 'node:path';
import { RECORDING } from '../../harness/recording/recording.ts';
import { parseScenario } from '../../harness/scenario/parse.ts';
import type { Scenario } from '../../harness/scenario/scenario.ts';
import { InputError, within } from '../../roms/input-error.ts';
import { PROGRAMS } from '../catalogue.ts';
import { namesIn, readFile, readInside } from './folders.ts';
import { undoInterruptedWrite } from './writing/replace-files.ts';

/** A recording's folder stands for the scenario in it. */
export function scenarioFileAt(fileOrFolder: string): string {
  return statSync(fileOrFolder).isDirectory() ? path.join(fileOrFolder, RECORDING.scenario) : fileOrFolder;
}

export function readScenario(fileOrFolder: string): Scenario {
  undoInterruptedWrite(path.basename(fileOrFolder) === RECORDING.scenario ? path.dirname(fileOrFolder) : fileOrFolder);
  const file = scenarioFileAt(fileOrFolder);
  const bytes = file === fileOrFolder ? readFile(file) : readInside(fileOrFolder, RECORDING.scenario);
  return within(file, () => parseScenario(bytes, (beside) => readInside(path.dirname(file), beside), PROGRAMS));
}

export function findRecordings(folder: string): string[] {
  const recordings = recordingsBelow(folder);
  if (recordings.length === 0)
    throw new InputError(`${folder}: no recording here (a folder with a ${RECORDING.scenario})`);
  return recordings;
}

function recordingsBelow(folder: string): string[] {
  undoInterruptedWrite(folder);
  if (existsSync(path.join(folder, RECORDING.scenario))) return [folder];
  const children = namesIn(folder).map((name) => path.join(folder, name));
  return children.filter((child) => lstatSync(child).isDirectory()).flatMap(recordingsBelow);
}
