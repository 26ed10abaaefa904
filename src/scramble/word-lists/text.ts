// The characters of a word list: its encoding, and its accents.
import { bytesOf, textOf } from '../../../roms/bytes.ts';
import { decodeText } from '../../../roms/text-file.ts';

/** Codes 80h-9Fh. The rest of Windows-1252 is Latin-1, whose codes are Unicode's. */
const WINDOWS_1252 = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ';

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
  const start = textOf(list.subarray(0, 4));
  return /^(\xff\xfe|\xfe\xff|(\0[\t-~]){2}|([\t-~]\0){2})/.test(start);
}

/** Reads bytes, one a character, as UTF-8 where they are valid and else as Windows-1252: joined lists often mix the two. */
export function decodeEightBit(bytes: string): string {
  return bytes.replace(/[\x80-\xff]+/g, (run) => {
    const utf8 = decodeText(bytesOf(`  ${run}`)).slice(2); // The spaces keep FF FE from passing for UTF-16.
    if (!utf8.includes('\ufffd')) return utf8;
    return run.replace(/[\x80-\x9f]/g, (byte) => WINDOWS_1252[byte.charCodeAt(0) - 0x80]);
  });
}

/** Without the characters that no editor shows: byte order marks, soft hyphens, zero-width spaces. */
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
