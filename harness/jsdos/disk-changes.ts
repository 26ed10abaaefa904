// Finds what a program has done to its disk, by comparing js-dos's files with those that it started with.
import { sameBytes } from '../../roms/bytes.ts';
import { type Disk, upperCaseName } from '../../roms/disk.ts';
import { InputError } from '../../roms/input-error.ts';
import type { Output } from '../side.ts';
import type { Emulator } from './engine.ts';
import { PROGRAM_FOLDER } from './protocol.ts';

export type DiskChanges = Required<Pick<Output, 'written' | 'deleted'>>;

/** A renamed file is deleted under its old name and written under its new one. */
export async function readDiskChanges(emulator: Emulator, disk: Disk): Promise<DiskChanges> {
  const folder = (await emulator.fsTree()).nodes?.find((node) => node.name === PROGRAM_FOLDER);
  const written = new Map<string, Uint8Array>();
  const missing = new Set([...disk.keys()].map(upperCaseName));
  for (const entry of folder?.nodes ?? []) {
    const name = upperCaseName(entry.name);
    if (entry.nodes) {
      throw new InputError(`the original made the folder ${name}, and only files beside the program can be compared`);
    }
    // js-dos decodes a name as UTF-8, which loses its bytes and may merge two files into one.
    if (/\P{ASCII}/u.test(name) && !disk.has(name)) {
      throw new InputError(`the original wrote ${name}, and js-dos cannot keep a file name that is not ASCII`);
    }
    missing.delete(name);
    const bytes = await emulator.fsReadFile(`${PROGRAM_FOLDER}/${entry.name}`);
    const before = disk.get(name);
    if (!before || !sameBytes(before, bytes)) written.set(name, bytes);
  }
  return { written, deleted: [...missing].sort() };
}
