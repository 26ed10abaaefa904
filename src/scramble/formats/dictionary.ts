// SCRAMDIC.DCT. An entry is the number of letters shared with the word before (left out when 0), the rest, and a 0 byte.
import { bytesOf, textOf } from '../../../roms/bytes.ts';
import { InputError } from '../../../roms/input-error.ts';

export const DICTIONARY_NAME = 'SCRAMDIC.DCT';
export const LONGEST_WORD = 8;
export const END_OF_TEXT = '\x1a';
const END_OF_ENTRY = '\0';
/** A word this long overruns ENDICT's buffer. */
const ENDICT_BUFFER = 80;
/** What Scramble itself takes, with the overhead of the dictionary's block. */
const MEMORY_BESIDE_DICTIONARY = 152_704;

/** Text from a word list, with its line number from 1. */
export interface ListedWord {
  readonly text: string;
  readonly line: number;
}

/** The largest file that Scramble loads, given the bytes in the block that DOS loads it into. */
export function largestDictionary(freeMemory: number): number {
  return freeMemory - (freeMemory % 16) - MEMORY_BESIDE_DICTIONARY;
}

/** Whether an entry that begins with this byte is taken for a whole word. */
export function spellsOut(firstByte: number): boolean {
  return firstByte >= 61 && firstByte <= 127;
}

function sharedLength(word: string, previous: string): number {
  let length = 0;
  while (length < word.length && word[length] === previous[length]) length++;
  return length;
}

/** Words are one byte a character. As in ENDICT, long words are dropped and nothing is sorted, folded or checked. */
export function encodeDictionary(words: readonly string[]): Uint8Array {
  const kept = words.filter((word) => word.length <= LONGEST_WORD);
  const entries = kept.map((word, index) => {
    const shared = sharedLength(word, kept[index - 1] ?? '');
    return (shared > 0 ? String.fromCharCode(shared) : '') + word.slice(shared) + END_OF_ENTRY;
  });
  return bytesOf(entries.join(''));
}

export function linesOf(text: string): ListedWord[] {
  return text.split(/\r*\n|\r/).map((line, index) => ({ text: line, line: index + 1 }));
}

/** The words as ENDICT reads them: split at C's white space, up to Ctrl-Z, each ending at its first 0 byte. */
export function scanWords(list: Uint8Array): ListedWord[] {
  const [readable] = textOf(list).split(END_OF_TEXT, 1);
  return linesOf(readable).flatMap(({ text, line }) =>
    (text.match(/[^ \t\v\f]+/g) ?? []).map((word) => {
      if (word.length < ENDICT_BUFFER) return { text: word.split(END_OF_ENTRY, 1)[0], line };
      const hint = word.includes(END_OF_ENTRY) ? '; if this is a dictionary already, use dedict' : '';
      throw new InputError(`line ${line}: a word of ${word.length} bytes would overrun ENDICT's buffer${hint}`);
    }),
  );
}

/** What ENDICT.EXE writes for a word list. */
export function endict(list: Uint8Array): Uint8Array {
  return encodeDictionary(scanWords(list).map((word) => word.text));
}

/** Refuses the files for which DEDICT prints stray memory. */
function entriesOf(dictionary: Uint8Array): { entries: string[]; unterminated: string } {
  const refusal = (cause: string): InputError =>
    new InputError(`not a Scramble dictionary, or a damaged one: ${cause}`);
  const entries = textOf(dictionary).split(END_OF_ENTRY);
  const unterminated = entries.pop() ?? '';
  if (unterminated && entries.length === 0) throw refusal('it has no 0 byte to end an entry');
  let offset = 0;
  for (const [index, entry] of entries.entries()) {
    const fault = faultOf(entry);
    if (fault) throw refusal(`entry ${index + 1}, at offset ${offset}, ${fault}`);
    offset += entry.length + 1;
  }
  return { entries, unterminated };
}

function faultOf(entry: string): string | undefined {
  if (entry === '') return 'is empty';
  if (entry.length > LONGEST_WORD) return `is longer than ${LONGEST_WORD} bytes`;
  return entry.includes(END_OF_TEXT) ? 'holds a Ctrl-Z' : undefined;
}

/** DEDICT's line for an entry, and whether that is the word which the entry stands for. */
function expand(entry: string, previous: string): { word: string; intact: boolean } {
  const first = entry.charCodeAt(0);
  if (spellsOut(first)) return { word: entry, intact: true };
  if (first > 127) return { word: entry.slice(1), intact: false };
  if (first > LONGEST_WORD || first > previous.length) return { word: previous, intact: false };
  return { word: previous.slice(0, first) + entry.slice(1), intact: true };
}

export interface DecodedDictionary {
  readonly words: readonly string[];
  /** The lines that DEDICT gets wrong, because of how their entries begin. */
  readonly garbled: readonly ListedWord[];
  /** Bytes after the last entry, which DEDICT loses. */
  readonly unterminated: string;
}

export function decodeDictionary(dictionary: Uint8Array): DecodedDictionary {
  const { entries, unterminated } = entriesOf(dictionary);
  const words: string[] = [];
  const garbled: ListedWord[] = [];
  for (const entry of entries) {
    const { word, intact } = expand(entry, words.at(-1) ?? '');
    words.push(word);
    if (!intact) garbled.push({ text: word, line: words.length });
  }
  return { words, garbled, unterminated };
}

/** What DEDICT.EXE writes for a dictionary. */
export function dedict(dictionary: Uint8Array): Uint8Array {
  const { words } = decodeDictionary(dictionary);
  return bytesOf(words.map((word) => `${word}\r\n`).join(''));
}
