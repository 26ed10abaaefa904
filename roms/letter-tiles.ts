// The standard English set of 100 letter tiles: A to Z, then the blank.

export const TILE_COUNTS: readonly number[] = [
  9, 2, 2, 4, 12, 2, 3, 2, 9, 1, 1, 4, 2, 6, 8, 2, 1, 6, 4, 6, 4, 2, 2, 1, 2, 1, 2,
];
export const TILE_VALUES: readonly number[] = [
  1, 3, 3, 2, 1, 4, 2, 4, 1, 8, 5, 1, 3, 1, 1, 3, 10, 1, 1, 1, 1, 4, 4, 8, 4, 10, 0,
];

/** All 100 in order, written with the 27 characters given. */
export function tileSet(faces: string): string {
  return Array.from(faces, (face, index) => face.repeat(TILE_COUNTS[index])).join('');
}
