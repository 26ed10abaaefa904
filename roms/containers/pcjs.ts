// PCjs's JSON floppy images: `diskData[cylinder][head]` lists the sectors of a track.
import { InputError } from '../input-error.ts';
import { decodeText } from '../text-file.ts';
import { SECTOR } from './floppy-format.ts';
import type { Allowance } from './limits.ts';

interface Sector {
  readonly number: number;
  /** These are little-endian 32-bit words. The last one repeats to fill the sector. */
  readonly words: readonly number[];
}

function listOf(value: unknown): unknown[] {
  if (!Array.isArray(value)) throw new InputError('a damaged PCjs image: "diskData" is not a list of tracks');
  return value;
}

/** Older images spell the keys out, and give an unused sector only a pattern. */
function sectorOf(value: unknown, index: number): Sector {
  const { s, l, d, sector, length, data, pattern } = Object(value);
  const words: unknown = d ?? (data?.length ? data : pattern === undefined ? data : [pattern]);
  if (!Array.isArray(words) || words.length > SECTOR / 4 || !words.every(Number.isInteger))
    throw new InputError('a damaged PCjs image: a sector has no proper data');
  if ((l ?? length ?? SECTOR) !== SECTOR) throw new InputError(`a PCjs image whose sectors are not of ${SECTOR} bytes`);
  return { number: [s, sector].find(Number.isInteger) ?? index + 1, words };
}

function parse(bytes: Uint8Array): unknown {
  try {
    const json = JSON.parse(decodeText(bytes));
    return json.diskData ?? json;
  } catch {
    throw new InputError('a truncated or damaged PCjs image: it is not valid JSON');
  }
}

/** The raw image. */
export function pcjsImage(bytes: Uint8Array, allowance: Allowance): Uint8Array {
  const tracks = listOf(parse(bytes)).flatMap(listOf).map(listOf);
  const sectors = tracks.flatMap((track) => track.map(sectorOf).sort((a, b) => a.number - b.number));
  allowance.take(0, sectors.length * SECTOR);
  const image = new DataView(new ArrayBuffer(sectors.length * SECTOR));
  for (const [index, { words }] of sectors.entries()) {
    const filler = words.at(-1) ?? 0;
    for (let word = 0; word < SECTOR / 4; word++)
      image.setInt32(index * SECTOR + word * 4, words[word] ?? filler, true);
  }
  return new Uint8Array(image.buffer);
}
