// What the checker and the cleaner have to say about a word list: one finding a cause, however many words it concerns.
import type { ListedWord } from '../formats/dictionary.ts';

const EXAMPLES_SHOWN = 3;
const LONGEST_EXAMPLE = 24;

export type Cause =
  | 'byte-order-mark'
  | 'utf-16'
  | 'zero-byte'
  | 'after-ctrl-z'
  | 'comment'
  | 'several-words'
  | 'quotes'
  | 'capitals'
  | 'accents'
  | 'non-letters'
  | 'one-letter'
  | 'too-long'
  | 'duplicate'
  | 'unsorted'
  | 'index'
  | 'missing-initial'
  | 'too-large'
  | 'small'
  | 'garbled'
  | 'unterminated';

export interface Finding {
  readonly cause: Cause;
  /** The cause in words, and what comes of it. */
  readonly message: string;
  /** Every word concerned, in order of line. None when the finding is about the whole file. */
  readonly words: readonly ListedWord[];
}

/** A list of one finding, or of none when no word is concerned. */
export function findingFor(cause: Cause, message: string, words: readonly ListedWord[]): Finding[] {
  return words.length > 0 ? [{ cause, message, words }] : [];
}

/** Gives one line, with the message and the first few words. */
export function describeFinding({ message, words }: Finding): string {
  if (words.length === 0) return message;
  const examples = words.slice(0, EXAMPLES_SHOWN).map(({ text, line }) => `line ${line} "${shortened(text)}"`);
  const others = words.length - examples.length;
  return `${message}: ${examples.join(', ')}${others > 0 ? ` and ${others} more` : ''}`;
}

function shortened(text: string): string {
  return text.length > LONGEST_EXAMPLE ? `${text.slice(0, LONGEST_EXAMPLE)}...` : text;
}
