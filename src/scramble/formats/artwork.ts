// Scramble's three picture files: the atlas, the font and the hand.
import { InputError } from '../../../roms/input-error.ts';
import { damagedFile } from '../../../roms/release.ts';
import { FREE_HAND } from '../free-disk/hand.ts';

export const ATLAS_NAME = 'SCRAMBLE.PBM';
export const FONT_NAME = 'FONT.BIN';
/** The original keeps these 64 bytes in its executable. */
export const HAND_NAME = 'HAND.BIN';

export const ATLAS_WIDTH = 640;
export const ATLAS_HEIGHT = 350;

/** The font has eight bytes for each of these codes, bottom row first, and then three unused ones. */
export const FONT_CODES = { first: 33, last: 126 } as const;
export const FONT_PADDING = 3;

const FONT_BYTES = 8 * (FONT_CODES.last - FONT_CODES.first + 1);
export const HAND_BYTES = 64;

const LONGEST_RUN = 255;
/** XMODEM and its kin rounded every file up to whole blocks. */
const LONGEST_PADDING = 1024;

interface Run {
  readonly colour: number;
  length: number;
}

/**
 * Packs colour indices, given from the top left, as Fastgraph's pixel runs. These start at the bottom left and cross
 * row ends. Three bytes hold two runs: both colours, then both lengths.
 */
export function encodeAtlas(pixels: Uint8Array): Uint8Array {
  if (pixels.length !== ATLAS_WIDTH * ATLAS_HEIGHT || pixels.some((colour) => colour > 15))
    throw new InputError(`${ATLAS_NAME}: the picture must be ${ATLAS_WIDTH} by ${ATLAS_HEIGHT}, in colours 0 to 15`);
  const runs = runsOf(pixels);
  const bytes: number[] = [];
  for (let index = 0; index < runs.length; index += 2) {
    const [first, second = { colour: 0, length: 0 }] = runs.slice(index, index + 2);
    bytes.push((first.colour << 4) | second.colour, first.length, second.length);
  }
  return Uint8Array.from(bytes);
}

function runsOf(pixels: Uint8Array): Run[] {
  const runs: Run[] = [];
  for (let y = ATLAS_HEIGHT - 1; y >= 0; y--) {
    for (const colour of pixels.subarray(y * ATLAS_WIDTH, (y + 1) * ATLAS_WIDTH)) {
      const last = runs.at(-1);
      if (last?.colour === colour && last.length < LONGEST_RUN) last.length++;
      else runs.push({ colour, length: 1 });
    }
  }
  return runs;
}

/** The hand cursor is the one picture that Scramble keeps in its program and not in a data file. */
const EXECUTABLE = { name: 'SCRAMBLE.EXE', size: 95_115, handOffset: 0x15559 } as const;

/** The hand comes from SCRAMBLE.EXE if it is laid out as 1.0 is, else from HAND.BIN, else the free disk's. */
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

export function refuseDamagedArtwork(name: string, bytes: Uint8Array): void {
  if (name === ATLAS_NAME) refuseDamagedAtlas(bytes);
  if (name === FONT_NAME) requireSize(name, bytes, FONT_BYTES, LONGEST_PADDING);
  if (name === HAND_NAME) requireSize(name, bytes, HAND_BYTES, 0);
}

function requireSize(name: string, { length }: Uint8Array, size: number, padding: number): void {
  if (length < size || length > size + padding) throw damagedFile(name, `it has ${length} bytes, not ${size}`);
}

function refuseDamagedAtlas(bytes: Uint8Array): void {
  const wanted = ATLAS_WIDTH * ATLAS_HEIGHT;
  let [pixels, at] = [0, 0];
  for (; at + 2 < bytes.length && pixels < wanted; at += 3) pixels += bytes[at + 1] + bytes[at + 2];
  if (pixels < wanted) throw damagedFile(ATLAS_NAME, `its runs cover only ${pixels} of the picture's ${wanted} pixels`);
  if (bytes.length - at > LONGEST_PADDING) throw damagedFile(ATLAS_NAME, 'its runs go on past the end of the picture');
}
