// The contents of the DOS files in one directory, by 8.3 names in any case. The disk that was put in is never changed,
// and nor are bytes that have been given out. Handles, attributes, dates and a full disk are in drive.ts and handles.ts.
import { sameBytes } from '../../roms/bytes.ts';
import { type Disk, isDosName, upperCaseName } from '../../roms/disk.ts';
import type { CallLog } from '../call-log.ts';

const NO_BYTES = new Uint8Array();

/** Bytes to put at an offset, and the length that the file then has. A gap before them is filled with zeros. */
export interface Patch {
  readonly offset: number;
  readonly bytes: Uint8Array;
  readonly length: number;
}

/**
 * Works in the file's own buffer if that changes none of its first `frozen` bytes. A copy has room to grow, so that
 * many small writes take linear time.
 */
export function patched(file: Uint8Array, { offset, bytes, length }: Patch, frozen: number): Uint8Array {
  const inPlace = Math.min(offset, file.length) >= frozen && length <= file.buffer.byteLength;
  const result = new Uint8Array(inPlace ? file.buffer : new ArrayBuffer(2 * length), 0, length);
  if (!inPlace) result.set(file.subarray(0, length));
  result.fill(0, file.length, offset);
  result.set(bytes, offset);
  return result;
}

export class Files {
  readonly data = { changed: new Map<string, Uint8Array>(), deleted: new Set<string>() };
  /** The host's chance to keep what is about to be replaced or deleted. A run of patches is announced once. */
  beforeWrite?: (name: string, previous: Uint8Array | undefined) => void;
  /** How many bytes have been given out of each buffer that was made here. Any other buffer is not ours to change. */
  private readonly givenOut = new WeakMap<ArrayBufferLike, number>();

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
    return this.change(name, (dosName) => this.store(dosName, Uint8Array.from(bytes)));
  }

  /** INT 21h AH=42h and 40h. A missing file is created. */
  append(name: string, bytes: Uint8Array): boolean {
    return this.change(name, (dosName) => {
      const offset = this.borrow(dosName)?.length ?? 0;
      this.apply(dosName, { offset, bytes, length: offset + bytes.length });
    });
  }

  /** INT 21h AH=41h. False if there is no such file. */
  delete(name: string): boolean {
    this.calls.note('21h/41h delete file');
    const dosName = upperCaseName(name);
    if (!this.borrow(dosName)) return false;
    this.beforeWrite?.(dosName, this.peek(dosName));
    this.data.changed.delete(dosName);
    if (this.disk.has(dosName)) this.data.deleted.add(dosName);
    return true;
  }

  /** @internal DOS's side: changes part of a file. A host that heard of every patch would force a copy for each. */
  patch(dosName: string, patch: Patch): void {
    const file = this.borrow(dosName) ?? NO_BYTES;
    if (this.frozenLength(file) >= file.length) this.beforeWrite?.(dosName, this.peek(dosName));
    this.apply(dosName, patch);
  }

  /** @internal DOS's side: a file's bytes, which the next patch may change. */
  borrow(dosName: string): Uint8Array | undefined {
    return this.data.deleted.has(dosName) ? undefined : (this.data.changed.get(dosName) ?? this.disk.get(dosName));
  }

  /** The host's side: a file as it stands. */
  peek(name: string): Uint8Array | undefined {
    const file = this.borrow(upperCaseName(name));
    return file && this.giveOut(file);
  }

  /** The host's side: every file's name, in order. */
  get names(): string[] {
    return [...new Set([...this.disk.keys(), ...this.data.changed.keys()])].filter((name) => this.borrow(name)).sort();
  }

  /** The host's side: the files that are new, or differ from the disk's. */
  get written(): Disk {
    const written = new Map<string, Uint8Array>();
    for (const [name, bytes] of this.data.changed) {
      const original = this.disk.get(name);
      if (!original || !sameBytes(original, bytes)) written.set(name, this.giveOut(bytes));
    }
    return written;
  }

  /** The host's side: the disk's files that are gone, in order of name. */
  get deleted(): string[] {
    return [...this.data.deleted].sort();
  }

  private change(name: string, work: (dosName: string) => void): boolean {
    this.calls.note('21h/40h write file');
    if (!isDosName(name)) return false;
    const dosName = upperCaseName(name);
    this.beforeWrite?.(dosName, this.peek(dosName));
    work(dosName);
    return true;
  }

  private apply(dosName: string, patch: Patch): void {
    const before = this.borrow(dosName) ?? NO_BYTES;
    const after = patched(before, patch, this.frozenLength(before));
    if (after.buffer !== before.buffer) this.givenOut.set(after.buffer, 0);
    this.store(dosName, after);
  }

  private store(dosName: string, bytes: Uint8Array): void {
    this.data.changed.set(dosName, bytes);
    this.data.deleted.delete(dosName);
  }

  private frozenLength(file: Uint8Array): number {
    return this.givenOut.get(file.buffer) ?? Number.POSITIVE_INFINITY;
  }

  private giveOut(file: Uint8Array): Uint8Array {
    if (this.frozenLength(file) < file.length) this.givenOut.set(file.buffer, file.length);
    return file;
  }
}
