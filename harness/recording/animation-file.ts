// animation.jsonl in a recording: a line for each input after which the picture changed, with the hash of each picture.
import { z } from 'zod';
import type { Picture } from '../picture-log.ts';
import { formatJsonLines, parseJsonLines } from './json-lines.ts';

const LINE = z.object({
  input: z.int().nonnegative(),
  pictures: z.string().regex(/^[\da-f]{12}( [\da-f]{12})*$/, 'must be hashes of 12 digits, with a space between'),
});

export function formatPictures(pictures: readonly Picture[]): { bytes: Uint8Array; lines: number } {
  const byInput = new Map<number, string[]>();
  for (const { hash, input } of pictures) {
    const hashes = byInput.get(input) ?? [];
    hashes.push(hash);
    byInput.set(input, hashes);
  }
  const lines = Array.from(byInput, ([input, hashes]) => ({ input, pictures: hashes.join(' ') }));
  return { bytes: formatJsonLines(lines), lines: lines.length };
}

export function parsePictures(bytes: Uint8Array, lines: number): Picture[] {
  return parseJsonLines(bytes, LINE, lines).flatMap(({ input, pictures }) =>
    pictures.split(' ').map((hash) => ({ hash, input })),
  );
}
