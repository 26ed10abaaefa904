// The text of a file as an editor saved it.
import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding-browser.js';
import { textOf } from './bytes.ts';

export type Encoding = 'utf-8' | 'utf-16le' | 'utf-16be' | 'windows-1252';

/** A byte order mark decides. Some editors write UTF-16 without one, and then every other byte at the start is 0. */
export function encodingOf(bytes: Uint8Array): Encoding {
  const start = textOf(bytes.subarray(0, 4));
  const unmarked = /^[\t-~]\0[^\0]\0/.test(start) ? 'utf-16le' : /^\0[\t-~]\0[^\0]/.test(start) ? 'utf-16be' : 'utf-8';
  return getBOMEncoding(bytes) ?? unmarked;
}

/** UTF-16 loses an odd last byte, which is a line end or a Ctrl-Z that some other tool has added. */
export function decodeText(bytes: Uint8Array, encoding = encodingOf(bytes)): string {
  const length = encoding.startsWith('utf-16') ? bytes.length - (bytes.length % 2) : bytes.length;
  return new TextDecoder(encoding).decode(bytes.subarray(0, length));
}
