// DOS files in one directory: 8.3 names in any case, read and written whole.
// Left out: handles, attributes, dates, devices and a full disk. The disk that was put in is never changed.
import { sameBytes } from '../../roms/bytes.ts';
import { type Disk, isDosName, upperCaseName } from '../../roms/disk.ts';
import type { CallLog } from '../call-log.ts';

/** Grows into spare room behind the file, so that many appends take linear time. Earlier views do not change. */
function extended(file: Uint8Array, bytes: Uint8Array): Uint8Array {
  const length = file.length + bytes.length;
  const fits = length <= file.buffer.byteLength;
  const longer = new Uint8Array(fits ? file.buffer : new ArrayBuffer(2 * length), 0, length);
  if (!fits) longer.set(file);
  longer.set(bytes, file.length);
  return longer;
}

export class Files {
  readonly data = { changed: new Map<string, Uint8Array>() };
  /** The host's chance to keep what a write is about to replace. */
  beforeWrite?: (name: string, previous: Uint8Array | undefined) => void;

  constructor(
    private readonly calls: CallLog,
    private readonly disk: Disk,
  ) {}

  /** INT 21h AH=3Dh and 3Fh. */
  read(name: string): Uint8Array | undefined {
    this.calls.note('21h/3Fh read file');
    return this.peek(name);
  }

  /** INT 21h AH=3Ch and 40h: creates the file or replaces it. False if that is no DOS name. */
  write(name: string, bytes: Uint8Array): boolean {
    return this.change(name, () => Uint8Array.from(bytes));
  }

  /** INT 21h AH=42h and 40h. A missing file is created. */
  append(name: string, bytes: Uint8Array): boolean {
    return this.change(name, (dosName) =>
      extended(this.data.changed.get(dosName) ?? Uint8Array.from(this.disk.get(dosName) ?? []), bytes),
    );
  }

  /** The host's side: a file as it stands. */
  peek(name: string): Uint8Array | undefined {
    const dosName = upperCaseName(name);
    return this.data.changed.get(dosName) ?? this.disk.get(dosName);
  }

  /** The host's side: the files that are new, or differ from the disk's. */
  get written(): Disk {
    return new Map(
      [...this.data.changed].filter(([name, bytes]) => {
        const original = this.disk.get(name);
        return !original || !sameBytes(original, bytes);
      }),
    );
  }

  private change(name: string, contents: (dosName: string) => Uint8Array): boolean {
    this.calls.note('21h/40h write file');
    if (!isDosName(name)) return false;
    const dosName = upperCaseName(name);
    this.beforeWrite?.(dosName, this.peek(dosName));
    this.data.changed.set(dosName, contents(dosName));
    return true;
  }
}
