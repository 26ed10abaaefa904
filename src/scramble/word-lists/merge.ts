// Adding the words of PERSDICT.TXT, or of any list, to a dictionary.
import { InputError } from '../../../roms/input-error.ts';
import { decodeDictionary, END_OF_TEXT, encodeDictionary, largestDictionary } from '../formats/dictionary.ts';
import { LONGEST_WORD } from '../formats/entries.ts';
import { decodeWordList, withoutAccents } from './text.ts';

export interface Merge {
  readonly dictionary: Uint8Array;
  readonly added: readonly string[];
  readonly leftOut: readonly { readonly word: string; readonly reason: string }[];
}

/** Its entries end with a 0 and the first is spelled out, which no text in any encoding looks like. */
export function isDictionary(bytes: Uint8Array): boolean {
  return bytes.length > 2 && bytes[0] >= 0x61 && bytes[0] <= 0x7a && bytes[1] !== 0 && bytes.includes(0);
}

function objectionTo(word: string): string | undefined {
  if (!/^[a-z]+$/.test(word)) return 'it has characters other than a to z';
  if (word.length === 1) return 'it has only one letter';
  return word.length > LONGEST_WORD ? `it is longer than ${LONGEST_WORD} letters` : undefined;
}

/** The result is sorted, so words that were out of order in the dictionary can be found from then on. */
export function mergeWords(dictionary: Uint8Array, list: Uint8Array, freeMemory: number): Merge {
  // Scramble adds its lines after any end mark that an editor has left, so one does not end this list.
  const text = decodeWordList(list).replaceAll(END_OF_TEXT, '\n');
  if (text.includes('\0')) throw new InputError('it has a 0 byte, so it is not a word list');
  const known = new Set(decodeDictionary(dictionary).words);
  const added = new Set<string>();
  const leftOut: Merge['leftOut'][number][] = [];
  for (const listed of text.match(/\S+/g) ?? []) {
    const word = withoutAccents(listed.toLowerCase());
    const repeat = known.has(word)
      ? 'it is in the dictionary already'
      : added.has(word)
        ? 'it is listed twice'
        : undefined;
    const reason = objectionTo(word) ?? repeat;
    if (reason) leftOut.push({ word: listed, reason });
    else added.add(word);
  }
  const merged = added.size > 0 ? encodeDictionary([...known, ...added].sort()) : dictionary;
  if (merged.length > largestDictionary(freeMemory)) {
    throw new InputError(
      `the dictionary would have ${merged.length} bytes, and Scramble can load ${largestDictionary(freeMemory)}`,
    );
  }
  return { dictionary: merged, added: [...added], leftOut };
}

export function describeMerge({ added, leftOut }: Merge): string[] {
  return [
    added.length > 0 ? `Added ${added.length}: ${added.join(', ')}` : 'No word was added.',
    ...leftOut.map(({ word, reason }) => `Left out ${word}: ${reason}`),
  ];
}
