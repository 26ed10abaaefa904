// Scramble's three picture files: the atlas, the font and the hand.
import { InputError } from '../../../roms/input-error.ts';

export const ATLAS_NAME = 'SCRAMBLE.PBM';
export const FONT_NAME = 'FONT.BIN';
/** The original keeps these 64 bytes in its executable. */
export const HAND_NAME = 'HAND.BIN';

export const ATLAS_WIDTH = 640;
export const ATLAS_HEIGHT = 350;

/** The font has eight bytes for each of these codes, bottom row first, and then three unused ones. */
export const FONT_CODES = { first: 33, last: 126 } as const;
export const FONT_PADDING = 3;

const LONGEST_RUN = 255;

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
