// The tests' DOS programs, and MZ files made to order.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { ROOT } from './needs.ts';

export function testProgram(name: string) {
  return new Uint8Array(readFileSync(path.join(ROOT, 'test/harness/jsdos/programs', name)));
}

export interface MzHeader {
  relocations?: (readonly [segment: number, offset: number])[];
  leastExtra?: number;
  mostExtra?: number;
  ss?: number;
  sp?: number;
  cs?: number;
  ip?: number;
}

export function mzFile(image: ArrayLike<number>, header: MzHeader = {}) {
  const { relocations = [], leastExtra = 0x20, mostExtra = 0xffff, ss = 0, sp = 0x200, cs = 0, ip = 0 } = header;
  const paragraphs = Math.ceil((0x1c + 4 * relocations.length) / 16);
  const length = 16 * paragraphs + image.length;
  const sizes = [length % 512, Math.ceil(length / 512), relocations.length, paragraphs, leastExtra, mostExtra];
  const table = relocations.flatMap(([segment, offset]) => [offset, segment]);
  const file = new Uint8Array(length);
  file.set(new Uint8Array(Uint16Array.of(0x5a4d, ...sizes, ss, sp, 0, ip, cs, 0x1c, 0, ...table).buffer));
  file.set(image, 16 * paragraphs);
  return file;
}
