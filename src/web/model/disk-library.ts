// The disks that the page has: the free ones, and any originals that the user has brought.
import { signal } from '@preact/signals';
import gramarcyUrl from '../../../dist/disks/gramarcy.zip?url';
import scrambleUrl from '../../../dist/disks/scramble.zip?url';
import { readDisk } from '../../../roms/containers/read-disk.ts';
import type { Disk } from '../../../roms/disk.ts';
import { dataFileNames, type ProgramName, PUBLIC_COPIES, PUBLISHED_PROGRAMS, RELEASES } from '../../../roms/release.ts';
import { HAND_NAME } from '../../scramble/formats/artwork.ts';
import { attempt, tell } from '../notices.ts';
import { type DiskSource, isUpToDate } from '../storage/database.ts';
import { storedOriginal, storeOriginal } from '../storage/disks.ts';
import { settings } from '../storage/settings.ts';

const FREE_DISK_URLS: Partial<Record<ProgramName, string>> = { gramarcy: gramarcyUrl, scramble: scrambleUrl };

/** What the server says in host.json. `crosscheck serve` lists what `disk download` has fetched. */
interface Host {
  readonly publicCopies: string;
  readonly downloaded: readonly ProgramName[];
}

export const host = signal<Host>({ publicCopies: PUBLIC_COPIES, downloaded: [] });
export const originals = signal<Readonly<Partial<Record<ProgramName, Disk>>>>({});

const freeDisks = new Map<ProgramName, Disk>([['bag', new Map()]]);

export async function fetchBytes(url: string): Promise<Uint8Array> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} answered ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

async function fetchDisk(url: string): Promise<Disk> {
  return readDisk([{ path: url, bytes: await fetchBytes(url) }]);
}

export async function freeDisk(program: ProgramName): Promise<Disk> {
  const disk = freeDisks.get(program) ?? (await fetchDisk(FREE_DISK_URLS[program] as string));
  freeDisks.set(program, disk);
  return disk;
}

export function downloadedUrl(program: ProgramName): string | undefined {
  return host.value.downloaded.includes(program) ? `downloaded/${program}.zip` : undefined;
}

/** Another tab may have changed them. */
export async function loadOriginals(): Promise<void> {
  for (const program of PUBLISHED_PROGRAMS) {
    const disk = await storedOriginal(program);
    if (isUpToDate()) originals.value = { ...originals.value, [program]: disk };
  }
}

export async function loadShelf(): Promise<void> {
  const said = fetch('host.json').then((response) => response.json());
  const [answer] = await Promise.all([said.catch(() => ({})), loadOriginals()]);
  host.value = { ...host.value, ...answer };
  for (const program of PUBLISHED_PROGRAMS) {
    const url = downloadedUrl(program);
    if (!url || originals.value[program]) continue;
    await attempt(async () => {
      await setOriginal(program, await fetchDisk(url));
      tell(`New games of ${RELEASES[program]?.title} will use the copy from “crosscheck disk download”.`);
    });
  }
}

/** The files that belong on a program's disk, as opposed to those that it writes. */
export function isDiskFile(program: ProgramName, name: string): boolean {
  return [RELEASES[program]?.executable, ...dataFileNames(program), program === 'scramble' && HAND_NAME].includes(name);
}

export async function setOriginal(program: ProgramName, disk: Disk | undefined): Promise<void> {
  originals.value = { ...originals.value, [program]: disk };
  await storeOriginal(program, disk);
}

export function isComplete(program: ProgramName, disk: Disk | undefined): boolean {
  return disk !== undefined && dataFileNames(program).every((name) => disk.has(name));
}

export function hasExecutable(program: ProgramName): boolean {
  return originals.value[program]?.has(RELEASES[program]?.executable ?? '') ?? false;
}

/** Which disk a new game will use. */
export function sourceFor(program: ProgramName): DiskSource {
  return isComplete(program, originals.value[program]) && !settings.preferFree.value.includes(program)
    ? 'original'
    : 'free';
}

export async function diskFrom(source: DiskSource, program: ProgramName): Promise<Disk> {
  return (source === 'original' && originals.value[program]) || freeDisk(program);
}
