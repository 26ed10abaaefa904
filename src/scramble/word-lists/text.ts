// The characters of a word list: its encoding, and its accents.
import { bytesOf, textOf } from '../../../roms/bytes.ts';
import { decodeText, encodingOf } from '../../../roms/text-file.ts';

/** Letters that Unicode does not take apart into a plain letter and a mark. */
const PLAIN_SPELLINGS: Readonly<Record<string, string>> = {
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ı: 'i',
};

export function isUtf16(list: Uint8Array): boolean {
  return encodingOf(list).startsWith('utf-16');
}

/** Reads bytes, one a character, as UTF-8 where they are valid and else as Windows-1252: joined lists often mix the two. */
export function decodeEightBit(bytes: string): string {
  return bytes.replace(/[\x80-\xff]+/g, (run) => {
    const utf8 = decodeText(bytesOf(run), 'utf-8');
    return utf8.includes('\ufffd') ? decodeText(bytesOf(run), 'windows-1252') : utf8;
  });
}

/** The text comes without the characters that no editor shows: byte order marks, soft hyphens, zero-width spaces. */
export function decodeWordList(list: Uint8Array): string {
  return (isUtf16(list) ? decodeText(list) : decodeEightBit(textOf(list))).replace(/\p{Cf}/gu, '');
}

/** Takes a word in lower case. */
export function withoutAccents(word: string): string {
  return word
    .replace(/\p{Ll}/gu, (letter) => (letter <= 'z' ? letter : letter.normalize('NFKD')))
    .replace(/\p{M}/gu, '')
    .replace(/[^a-z]/g, (letter) => PLAIN_SPELLINGS[letter] ?? letter);
}
