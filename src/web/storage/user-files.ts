// The files that programs write and the user adds. They are laid over the disk whenever a program starts.
import { signal } from '@preact/signals';
import type { Definition } from '../../../harness/definition.ts';
import { writtenFileNamed } from '../../../harness/definition.ts';
import { sameBytes } from '../../../roms/bytes.ts';
import type { Disk } from '../../../roms/disk.ts';
import { tell } from '../notices.ts';
import { isUpToDate, type StoredFile, stored, storedTogether } from './database.ts';

const VERSIONS_KEPT = 20;
const NO_BYTES = new Uint8Array();

type Version = Uint8Array | null;

export const userFiles = signal<readonly StoredFile[]>([]);

export async function loadUserFiles(): Promise<void> {
  if (isUpToDate()) userFiles.value = (await stored((database) => database.getAll('files'))) ?? userFiles.value;
}

export function userFilesOf(program: string): Disk {
  const files = userFiles.value.filter((file) => file.program === program);
  return new Map(files.flatMap(({ name, versions: [bytes] }) => (bytes ? [[name, bytes]] : [])));
}

/** The latest earlier version that has anything in it. */
export function previousVersion({ versions }: StoredFile): Uint8Array | undefined {
  return versions.slice(1).find((bytes) => bytes?.length && !isSame(bytes, versions[0])) ?? undefined;
}

/** The user's own change; `null` deletes the file. */
export function putFile(program: string, name: string, bytes: Version): Promise<void> {
  return addVersion(program, name, () => bytes);
}

/** A program's write. `before` is what it saw there, which may not be what is stored now. */
export function saveWrittenFile(program: Definition, name: string, before: Version, after: Uint8Array): Promise<void> {
  return addVersion(program.name, name, (current) => {
    if (isSame(current, before) || isSame(current, after)) return after;
    const merged = writtenFileNamed(program, name)?.merge?.(current ?? NO_BYTES, before ?? NO_BYTES, after);
    if (!merged && current?.length)
      tell(`${name} had been changed outside this run. That version is kept under Disks.`);
    return merged ?? after;
  });
}

function isSame(a: Version, b: Version): boolean {
  return a && b ? sameBytes(a, b) : a === b;
}

async function addVersion(program: string, name: string, next: (current: Version) => Version): Promise<void> {
  const isThis = (file: StoredFile): boolean => file.program === program && file.name === name;
  const updated = (file: StoredFile | undefined): StoredFile => {
    const versions = file?.versions ?? [];
    const bytes = next(versions[0] ?? null);
    if (file && isSame(bytes, versions[0])) return file;
    return { program, name, versions: [bytes?.slice() ?? null, ...versions].slice(0, VERSIONS_KEPT) };
  };
  const saved = await storedTogether(async (transaction) => {
    const files = transaction.objectStore('files');
    const file = updated(await files.get([program, name]));
    await files.put(file);
    return file;
  });
  const file = saved && isUpToDate() ? saved : updated(userFiles.value.find(isThis));
  userFiles.value = [...userFiles.value.filter((other) => !isThis(other)), file];
}
