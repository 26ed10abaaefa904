// The hand cursor is the one picture that Scramble keeps in its program and not in a data file.
import { HAND_NAME } from '../src/scramble/formats/artwork.ts';
import { FREE_HAND } from '../src/scramble/free-disk/hand.ts';

export const HAND_BYTES = 64;

const EXECUTABLE = { name: 'SCRAMBLE.EXE', size: 95_115, handOffset: 0x15559 } as const;

/** From SCRAMBLE.EXE if it is laid out as 1.0 is, else from HAND.BIN, else the free disk's. */
export function handOf(read: (name: string) => Uint8Array | undefined): Uint8Array {
  const executable = read(EXECUTABLE.name);
  if (executable?.length !== EXECUTABLE.size) return read(HAND_NAME) ?? FREE_HAND;
  return executable.subarray(EXECUTABLE.handOffset, EXECUTABLE.handOffset + HAND_BYTES);
}

/** A copy of SCRAMBLE.EXE that shows the free disk's hand, so that recordings made with it hold none of its artwork. */
export function withFreeHand(executable: Uint8Array): Uint8Array {
  const copy = new Uint8Array(executable);
  if (copy.length === EXECUTABLE.size) copy.set(FREE_HAND, EXECUTABLE.handOffset);
  return copy;
}
