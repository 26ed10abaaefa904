// How the page's copy of the worker's machine is kept up to date. A whole snapshot is most of a megabyte, and making,
// sending and freeing one each second would cost a waiting program more than running it does.
import type { Machine, Snapshot } from '../../../bios/machine.ts';

const BYTES_PER_PATCH = 4096;

interface Patch {
  readonly offset: number;
  readonly bytes: Uint8Array;
}

export interface MachineChanges {
  readonly memory: readonly Patch[];
  readonly planes: readonly Patch[];
  /** All the rest is small, so it is given whole. Its memory and planes are empty. */
  readonly rest: Snapshot;
}

/** Each `take` gives what has changed since the last, and the first gives everything. */
export class ChangeTracker {
  private readonly memory = new Patcher();
  private readonly planes = new Patcher();
  private readonly deviceNames: (keyof Snapshot['devices'])[];

  constructor(private readonly machine: Machine) {
    this.deviceNames = Object.keys(machine.snapshot().devices) as typeof this.deviceNames;
  }

  take(): MachineChanges {
    const { machine } = this;
    const devices = Object.fromEntries(this.deviceNames.map((name) => [name, machine[name].data]));
    const rest = { memory: new Uint8Array(), ega: { ...machine.ega.data, planes: new Int32Array() }, devices };
    return {
      memory: this.memory.patchesTo(machine.bus.memory),
      planes: this.planes.patchesTo(machine.ega.planes),
      rest: structuredClone(rest) as Snapshot,
    };
  }
}

/** The copy must be given every one of a tracker's changes, in order. */
export function applyChanges(copy: Machine, { memory, planes, rest }: MachineChanges): void {
  copy.restore(rest);
  for (const { offset, bytes } of memory) copy.bus.memory.set(bytes, offset);
  for (const { offset, bytes } of planes) asBytes(copy.ega.planes).set(bytes, offset);
}

class Patcher {
  private known?: Uint8Array;

  patchesTo(contents: ArrayBufferView): Patch[] {
    const bytes = asBytes(contents);
    if (!this.known) {
      this.known = bytes.slice();
      return [{ offset: 0, bytes: bytes.slice() }];
    }
    const patches: Patch[] = [];
    for (let offset = 0; offset < bytes.length; offset += BYTES_PER_PATCH) {
      const end = offset + BYTES_PER_PATCH;
      if (isSameMemory(bytes.subarray(offset, end), this.known.subarray(offset, end))) continue;
      patches.push({ offset, bytes: bytes.slice(offset, end) });
      this.known.set(bytes.subarray(offset, end), offset);
    }
    return patches;
  }
}

function asBytes({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength);
}

/** This compares eight bytes at a time, so both must start and end at multiples of eight. */
export function isSameMemory(one: ArrayBufferView, other: ArrayBufferView): boolean {
  if (one.byteLength !== other.byteLength) return false;
  const ones = new BigInt64Array(one.buffer, one.byteOffset, one.byteLength / 8);
  const others = new BigInt64Array(other.buffer, other.byteOffset, other.byteLength / 8);
  for (let index = 0; index < ones.length; index++) if (ones[index] !== others[index]) return false;
  return true;
}
