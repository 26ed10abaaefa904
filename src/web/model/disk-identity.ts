// Which disk an edit belongs to, and how to tell that for an edit whose disk was not recorded.
import { bytesOf, textOf } from '../../../roms/bytes.ts';
import { type Disk, hashesOf, hashOf } from '../../../roms/disk.ts';
import { dataFilesIn, type Release } from '../../../roms/release.ts';

export const FREE_DISK = 'free';

const CHUNK_LENGTH = 16;
/** A word edit scores nearly 1 against its own disk. The free and published lists score 0.1 to 0.6 against each other. */
const LEAST_LIKENESS = 0.5;

const identities = new WeakMap<Disk, string>();

/** A user's disk is known by its data files, so it keeps its edits when it is loaded again or gains its executable. */
export function identityOfOriginal(release: Release | undefined, disk: Disk): string {
  const identity = identities.get(disk) ?? hashOf(bytesOf(JSON.stringify(hashesOf(dataFilesIn(release, disk)))));
  identities.set(disk, identity);
  return identity;
}

/** The share of the longer file that is made of chunks of `base`, from 0 to 1. */
export function likeness(edited: Uint8Array, base: Uint8Array): number {
  const [editedText, baseText] = [edited, base].map(textOf);
  if (editedText === baseText) return 1;
  const chunks = new Set(baseText.match(new RegExp(`.{${CHUNK_LENGTH}}`, 'gs')));
  let shared = 0;
  for (let offset = 0; offset < editedText.length; ) {
    const isShared = chunks.has(editedText.slice(offset, offset + CHUNK_LENGTH));
    if (isShared) shared += CHUNK_LENGTH;
    offset += isShared ? CHUNK_LENGTH : 1;
  }
  return shared / Math.max(edited.length, base.length);
}

/** Gives the identities of the disks whose file this is an edit of. There are several if they have the same file. */
export function disksEdited(name: string, edited: Uint8Array, disks: ReadonlyMap<string, Disk>): string[] {
  const scored = [...disks].map(([identity, disk]) => {
    const base = disk.get(name);
    return { identity, score: base ? likeness(edited, base) : 0 };
  });
  const best = Math.max(LEAST_LIKENESS, ...scored.map(({ score }) => score));
  return scored.filter(({ score }) => score === best).map(({ identity }) => identity);
}
