import { expect, test } from 'vitest';
import { bytesOf } from '../../roms/bytes.ts';
import { decodeText, encodingOf } from '../../roms/text-file.ts';

const TEXT = '{ "é€": 1 }\r\n';
const littleEndian = (text: string) => Buffer.from(text, 'utf16le');

test.for([
  ['UTF-8', Buffer.from(TEXT)],
  ['UTF-8 with a mark', Buffer.from(`\ufeff${TEXT}`)],
  ['UTF-8 with two marks', Buffer.from(`\ufeff\ufeff${TEXT}`)],
  ['UTF-16LE', littleEndian(TEXT)],
  ['UTF-16LE with a mark', littleEndian(`\ufeff${TEXT}`)],
  ['UTF-16LE with a byte added', Buffer.concat([littleEndian(`\ufeff${TEXT}`), Buffer.from('\n')])],
  ['UTF-16BE', littleEndian(TEXT).swap16()],
  ['UTF-16BE with a mark', littleEndian(`\ufeff${TEXT}`).swap16()],
] as const)('%s gives the same text', ([, bytes]) => {
  expect(decodeText(bytes)).toBe(TEXT);
});

test('a byte that is not UTF-8 is marked, not guessed at', () => {
  expect(decodeText(bytesOf('caf\xe9'))).toBe('caf\ufffd');
});

test('Windows-1252 is not read as Latin-1', () => {
  expect(decodeText(bytesOf('\x80\x9c'), 'windows-1252')).toBe('€œ');
});

test('a binary file whose second byte is 0 is not taken for UTF-16', () => {
  expect(encodingOf(bytesOf('a\0\x01a\0'))).toBe('utf-8');
});
