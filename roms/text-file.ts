// The text of a file as an editor saved it.
import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding-browser.js';
import { textOf } from './bytes.ts';

export type Encoding = 'utf-8' | 'utf-16le' | 'utf-16be' | 'windows-1252';

/** Some editors write UTF-16 with no byte order mark. Its first two characters then each have a byte of 0. */
const UNMARKED_UTF_16 = { littleEndian: /^[\t-~]\0[^\0]\0/, bigEndian: /^\0[\t-~]\0[^\0]/ } as const;

export function encodingOf(bytes: Uint8Array): Encoding {
  const start = textOf(bytes.subarray(0, 4));
  if (UNMARKED_UTF_16.littleEndian.test(start)) return 'utf-16le';
  if (UNMARKED_UTF_16.bigEndian.test(start)) return 'utf-16be';
  return getBOMEncoding(bytes) ?? 'utf-8';
}

/** A file that two tools have saved may have a second byte order mark, or one stray byte after its UTF-16. Both go. */
export function decodeText(bytes: Uint8Array, encoding = encodingOf(bytes)): string {
  const length = encoding.startsWith('utf-16') ? bytes.length - (bytes.length % 2) : bytes.length;
  return new TextDecoder(encoding).decode(bytes.subarray(0, length)).replace(/^\ufeff/, '');
}
