import { withScenarioFiles } from '../../../harness/scenario/scenario.ts';
import { concatenate } from '../../../roms/bytes.ts';
import type { Disk } from '../../../roms/disk.ts';
import { userFilesOf } from '../storage/user-files.ts';
import { changes } from './playback.ts';
import type { Run } from './run.ts';
import { saveRun } from './saved-runs.ts';

/** The files that the run started with. */
export function diskOf(run: Run): Disk {
  return withScenarioFiles(run.disk, run);
}

/** The files that the next game will start with. */
export function nextDiskOf({ disk, start }: Run): Disk {
  return withScenarioFiles(disk, { files: userFilesOf(start.program) });
}

export function printOnPaper(run: Run, bytes: Uint8Array): Promise<void> {
  run.toolPaper = concatenate([run.toolPaper, bytes]);
  changes.value++;
  return saveRun(run);
}
