// From a word list as people keep them to a dictionary that Scramble can use.
import { DEFAULT_FREE_MEMORY } from '../../../bios/setup.ts';
import { count } from '../../../harness/comparison/differences.ts';
import type { ConvertedFile } from '../../../harness/definition.ts';
import { InputError } from '../../../roms/input-error.ts';
import { DICTIONARY_NAME, END_OF_TEXT, encodeDictionary, type ListedWord, linesOf } from '../formats/dictionary.ts';
import { LONGEST_WORD } from '../formats/entries.ts';
import { checkLoading, repeats, textAfterEnd } from './check.ts';
import { type Cause, describeFinding, type Finding, findingFor } from './findings.ts';
import { decodeWordList, withoutAccents } from './text.ts';

export interface CleanedList {
  /** The words are sorted and distinct, each of 2 to 8 letters from a to z. */
  readonly words: readonly string[];
  /** This is SCRAMDIC.DCT with those words. */
  readonly dictionary: Uint8Array;
  /** What was mended or dropped. */
  readonly changes: readonly Finding[];
  /** What cleaning cannot mend. */
  readonly problems: readonly Finding[];
  /** Whether Scramble starts with this dictionary. If not, `problems` says why. */
  readonly loads: boolean;
}

interface Step {
  readonly cause: Cause;
  readonly message: string;
  /** The word as it should be, or undefined to drop it. */
  readonly mend: (word: string) => string | undefined;
}

const COMMENT = /^\s*(#|\/\/)/;
const WORD = /[^\s,;|]+/g;

function dropping(cause: Cause, message: string, isUnfit: (word: string) => boolean): Step {
  return { cause, message, mend: (word) => (isUnfit(word) ? undefined : word) };
}

const STEPS: readonly Step[] = [
  { cause: 'quotes', message: 'removed quotation marks', mend: (word) => word.replace(/^["'“‘](.+)["'”’]$/, '$1') },
  { cause: 'capitals', message: 'changed capitals to lower case', mend: (word) => word.toLowerCase() },
  { cause: 'accents', message: 'removed accents', mend: withoutAccents },
  // Taking out the apostrophe or hyphen would invent words, such as "didnt".
  dropping('non-letters', 'dropped words with characters other than a to z', (word) => !/^[a-z]+$/.test(word)),
  dropping('one-letter', 'dropped one-letter words', (word) => word.length === 1),
  dropping('too-long', `dropped words longer than ${LONGEST_WORD} letters`, (word) => word.length > LONGEST_WORD),
];

/** Throws `InputError` when the file is not text, or no word is left. */
export function cleanWordList(list: Uint8Array, freeMemory: number): CleanedList {
  const split = splitWords(decodeWordList(list));
  const changes = [...split.changes];
  let listed = split.words;
  for (const { cause, message, mend } of STEPS) {
    const mended = listed.map(({ text, line }) => ({ text: mend(text), line }));
    const changed = listed.filter(({ text }, index) => mended[index].text !== text);
    changes.push(...findingFor(cause, message, changed));
    listed = mended.filter((word): word is ListedWord => word.text !== undefined);
  }
  if (listed.length === 0) throw new InputError(['no usable words', ...changes.map(describeFinding)].join('; '));

  const duplicates = new Set(repeats(listed));
  const distinct = listed.filter((word) => !duplicates.has(word));
  const unsorted = distinct.filter(({ text }, index) => index > 0 && text < distinct[index - 1].text);
  changes.push(
    ...findingFor('duplicate', 'dropped duplicates', [...duplicates]),
    ...findingFor('unsorted', 'sorted words that were out of order', unsorted),
  );
  distinct.sort((a, b) => (a.text < b.text ? -1 : 1));
  const words = distinct.map(({ text }) => text);
  const problems = checkLoading(distinct, freeMemory);
  const loads = problems.every(({ cause }) => cause === 'small');
  return { words, dictionary: encodeDictionary(words), changes, problems, loads };
}

/** Makes SCRAMDIC.DCT from a list, with a report of what was changed. Refuses one that Scramble would not load. */
export function replacementDictionary(list: Uint8Array): ConvertedFile {
  const { dictionary, words, changes, problems, loads } = cleanWordList(list, DEFAULT_FREE_MEMORY);
  if (!loads) throw new InputError(problems.map(describeFinding).join('; '));
  const report = [
    `The dictionary now has ${count(words.length, 'word')}`,
    ...[...changes, ...problems].map(describeFinding),
  ];
  return { name: DICTIONARY_NAME, bytes: dictionary, report: report.join('; ') };
}

function splitWords(whole: string): { words: ListedWord[]; changes: Finding[] } {
  const lines = linesOf(whole.split(END_OF_TEXT, 1)[0]);
  const binary = lines.find(({ text }) => text.includes('\0'));
  if (binary) throw new InputError(`line ${binary.line}: a 0 byte, so this is not a word list; save it as plain text`);
  const comments = lines.filter(({ text }) => COMMENT.test(text));
  const content = lines.filter(({ text }) => !COMMENT.test(text));
  // These may be titles, phrases or definitions, which only their author can tell.
  const crowded = content.filter(({ text }) => (text.match(WORD)?.length ?? 0) > 1);
  return {
    words: content.flatMap(({ text, line }) => (text.match(WORD) ?? []).map((word) => ({ text: word, line }))),
    changes: [
      ...textAfterEnd(whole),
      ...findingFor('comment', 'dropped comments', comments),
      ...findingFor('several-words', 'took each word of a line that has several', crowded),
    ],
  };
}
