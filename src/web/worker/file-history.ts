import type { Files } from '../../../bios/dos/files.ts';
import { isFitToPassOn } from '../../../harness/definition.ts';
import { sameBytes } from '../../../roms/bytes.ts';
import type { Disk } from '../../../roms/disk.ts';
import type { FileWrite } from '../model/file-writes.ts';

const NO_BYTES = new Uint8Array();

/**
 * The files as they stood each time that the original waited. It writes a record at a time, so only then is a file
 * sure to be whole. One that has been emptied or deleted counts as it last was, even after a rewind.
 */
export class FileHistory {
  /** There is one for each position, and those between two writes are the same object. */
  private readonly disks: Disk[] = [];

  constructor(private readonly start: Disk) {}

  /** Notes the files after this many steps, and gives what the last of those steps wrote. */
  note(position: number, files: Files): FileWrite[] {
    const earlier = this.disks[position - 1] ?? this.start;
    const writes = [...files.data.changed].flatMap(([name, after]) => {
      const before = earlier.get(name) ?? NO_BYTES;
      return isFitToPassOn(after) && !sameBytes(before, after) ? [{ name, before, after: after.slice() }] : [];
    });
    const changed = writes.map(({ name, after }) => [name, after] as const);
    this.disks[position] = writes.length === 0 ? earlier : new Map([...earlier, ...changed]);
    return writes;
  }
}
