// A video ROM of our own, and ways to spoil one.
import { readFileSync } from 'node:fs';
import path from 'node:path';

/** The tiny ROM counts the calls of its teletype in this word. */
export const TELETYPE_CALLS = 0x4f0;
/** Its letter e is a chequerboard. */
export const ODD_GLYPH = { code: 0x65, lines: Array.from({ length: 14 }, (_, line) => (line & 1 ? 0x55 : 0xaa)) };

/** Gives tinyrom.asm with these bytes put in at that offset, and a checksum that is right. */
export function tinyRom(offset = 0, bytes: number[] = []) {
  const rom = new Uint8Array(readFileSync(path.join(import.meta.dirname, 'TINYROM.ROM')));
  rom.set(bytes, offset);
  rom[rom.length - 1] -= rom.reduce((sum, byte) => sum + byte);
  return rom;
}
