// The file of a video adapter's ROM, which a user may bring in place of our video BIOS.
import { hex } from './bytes.ts';
import { InputError } from './input-error.ts';

/** A ROM that has passed its self-test. */
export interface VideoRom {
  /** The whole file. */
  readonly bytes: Uint8Array;
  readonly sha256: string;
  /** The 8x14 glyphs that it loads for 80-column text. */
  readonly font: Uint8Array;
}

/** The user's own glyphs are either the bytes of a character ROM, or the font of a video ROM. */
export type Glyphs = Uint8Array | VideoRom;

const SIGNATURE = [0x55, 0xaa];
/** After the signature comes the ROM's length, in blocks of this size, and then its first instruction. */
const BLOCK = 512;
export const VIDEO_ROM_ENTRY = 3;
/** It must fit in the segment C000h. */
const LARGEST_FILE = 0x10000;

export function requireVideoRomSize(size: number): void {
  if (size >= BLOCK && size <= LARGEST_FILE) return;
  throw new InputError(`it is not a video ROM: it has ${size} bytes, and one has from ${BLOCK} to ${LARGEST_FILE}`);
}

/** Makes the checks that a PC makes before it calls an adapter's ROM. Gives the ROM without any padding after it. */
export function codeOfVideoRom(file: Uint8Array): Uint8Array {
  requireVideoRomSize(file.length);
  requireSignature(file);
  const length = file[2] * BLOCK;
  if (length === 0 || length > file.length) {
    throw new InputError(`the video ROM is not whole: its header gives ${length} bytes, and it has ${file.length}`);
  }
  const code = file.subarray(0, length);
  const sum = code.reduce((total, byte) => total + byte, 0) & 0xff;
  if (sum !== 0) throw new InputError(`the video ROM is damaged: its checksum is ${hex(sum).toUpperCase()}h, not 0`);
  return code;
}

function requireSignature(file: Uint8Array): void {
  const isSignature = (...offsets: number[]): boolean => offsets.every((at, index) => file.at(at) === SIGNATURE[index]);
  if (isSignature(0, 1)) return;
  // IBM's card inverts the address lines of its chip, so a reader of chips gives the last byte first.
  if (isSignature(-1, -2)) {
    throw new InputError(
      'the video ROM is back to front, as a dump of the chip itself is: reverse the order of all its bytes',
    );
  }
  if (isSignature(1, 0)) throw new InputError('the video ROM has each pair of its bytes swapped: swap them back');
  throw new InputError('it is not a video ROM: it does not start with the bytes 55h and AAh');
}
