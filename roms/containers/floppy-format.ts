// Where things are on a FAT12 floppy: from its BIOS parameter block, or else as DOS 1 knew, from the first byte of the FAT.
import { fieldsAt } from './member.ts';

export const SECTOR = 512;

const BPB = {
  sectorBytes: [11, 2],
  clusterSectors: [13, 1],
  reservedSectors: [14, 2],
  fats: [16, 1],
  rootEntries: [17, 2],
  sectors: [19, 2],
  media: [21, 1],
  fatSectors: [22, 2],
} as const;
export type FloppyFormat = Readonly<Record<keyof typeof BPB, number>>;

const LOWEST_MEDIA_BYTE = 0xf0;

/** The smallest format comes first. */
const STANDARD_FORMATS: readonly FloppyFormat[] = [
  { media: 0xfe, sectors: 320, clusterSectors: 1, fatSectors: 1, rootEntries: 64 },
  { media: 0xfc, sectors: 360, clusterSectors: 1, fatSectors: 2, rootEntries: 64 },
  { media: 0xff, sectors: 640, clusterSectors: 2, fatSectors: 1, rootEntries: 112 },
  { media: 0xfd, sectors: 720, clusterSectors: 2, fatSectors: 2, rootEntries: 112 },
  { media: 0xf9, sectors: 1440, clusterSectors: 2, fatSectors: 3, rootEntries: 112 },
  { media: 0xf9, sectors: 2400, clusterSectors: 1, fatSectors: 7, rootEntries: 224 },
  { media: 0xf0, sectors: 2880, clusterSectors: 1, fatSectors: 9, rootEntries: 224 },
].map((format) => ({ ...format, sectorBytes: SECTOR, reservedSectors: 1, fats: 2 }));

export function hasFloppySize(bytes: Uint8Array): boolean {
  return STANDARD_FORMATS.some(({ sectors }) => sectors * SECTOR === bytes.length);
}

export function declaredFormat(image: Uint8Array): FloppyFormat | undefined {
  if (image.length < SECTOR) return undefined;
  const format = fieldsAt(image, 0, BPB);
  const isPlausible =
    format.sectorBytes === SECTOR &&
    format.media >= LOWEST_MEDIA_BYTE &&
    format.fats <= 2 &&
    Number.isInteger(Math.log2(format.clusterSectors)) &&
    Object.values(format).every((value) => value > 0);
  return isPlausible ? format : undefined;
}

export function impliedFormat(image: Uint8Array): FloppyFormat | undefined {
  const [media, ...filler] = image.subarray(SECTOR, SECTOR + 3);
  if (filler.some((byte) => byte !== 0xff)) return undefined;
  const candidates = STANDARD_FORMATS.filter((format) => format.media === media);
  return candidates.find(({ sectors }) => sectors * SECTOR >= image.length) ?? candidates.at(-1);
}
