export const PLANE_SIZE = 0x10000;

/**
 * The 256 KB of display memory. The card reads and writes all four planes at once, so each element holds
 * the four bytes at one address, plane 0 lowest.
 */
export type Planes = Int32Array;

/** This turns a 4-bit set of planes into FFh in the byte of each. */
export const SPREAD: Readonly<Int32Array> = Int32Array.from({ length: 16 }, (_, planes) =>
  [0, 1, 2, 3].reduce((spread, plane) => spread | (planes & (1 << plane) ? 0xff << (8 * plane) : 0), 0),
);

export function inEveryPlane(byte: number): number {
  return Math.imul(byte, 0x01010101);
}

export function byteOfPlane(bytes: number, plane: number): number {
  return (bytes >> (8 * plane)) & 0xff;
}
