// The folder that `--report` names. An earlier report of the same kind is replaced, and nothing else is.
import { existsSync, mkdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { InputError } from '../../roms/input-error.ts';
import { type DiskOptions, refuseToWriteOnDisk } from './disks.ts';
import { isInside, requireWritableFolder } from './folders.ts';
import { writeOutputFile } from './output-file.ts';

export const REPORT_FILE = 'index.html';

/** Call this before the work. A report of this kind is known by its `title`. */
export function checkReportFolder(folder: string, title: string, options: DiskOptions): void {
  const file = path.join(folder, REPORT_FILE);
  refuseToWriteOnDisk(folder, options);
  requireWritableFolder(folder);
  if (!isInside(folder, file)) throw new InputError(`${file} is a link that leads outside ${folder}`);
  if (existsSync(file) && !(statSync(file).isFile() && readFileSync(file).includes(title))) {
    throw new InputError(`${file} is there already and is not a report of this command; choose another folder`);
  }
}

export async function writeReport(folder: string, pieces: readonly string[]): Promise<void> {
  mkdirSync(folder, { recursive: true });
  const bytes = Buffer.concat(pieces.map((piece) => Buffer.from(piece)));
  await writeOutputFile(path.join(folder, REPORT_FILE), bytes, { force: true });
}
