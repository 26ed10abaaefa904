// The dictionary, searched in its file form just as the original searches it.
import { spellsOut } from '../formats/dictionary.ts';
import { Entries, isSharedLength, LONGEST_WORD } from '../formats/entries.ts';
import { SIZE } from './board.ts';
import { type Lexicon, LONGEST_SHORT_WORD, type PlayableWordVisitor, type WalkTally } from './lexicon.ts';
import { type Line, NOWHERE } from './line.ts';
import { bitOf, highestOf, isLetter, LETTER_A, LETTERS, lowestOf } from './tiles.ts';

const LAST_LETTER_TESTED = 7;

export class Dictionary implements Lexicon {
  /** This holds the set of second letters for each first letter. */
  private readonly twoLetterWords = new Int32Array(LETTERS);

  private constructor(
    readonly bytes: Uint8Array,
    /** The offset of each letter's first word. */
    readonly starts: readonly number[],
  ) {
    for (const entries = new Entries(bytes); entries.next(); ) {
      if (entries.length === 2) this.twoLetterWords[entries.word[0] - LETTER_A] |= bitOf(entries.word[1]);
    }
  }

  /** Gives undefined unless the first 26 words that are spelled out begin with a to z. Nothing else is checked. */
  static open(bytes: Uint8Array): Dictionary | undefined {
    const starts: number[] = [];
    for (const entries = new Entries(bytes); starts.length < LETTERS; ) {
      const { offset } = entries;
      if (!entries.next()) return undefined;
      if (offset > 0 && !spellsOut(bytes[offset])) continue;
      if (bytes[offset] !== LETTER_A + starts.length) return undefined;
      starts.push(offset);
    }
    return new Dictionary(bytes, starts);
  }

  /** Bug "tuxedos": it gives up at the first entry that sorts after the word, so one that is out of order is not found. */
  has(word: string): boolean {
    const initial = word.charCodeAt(0);
    if (word.length < 2 || word.length > LONGEST_WORD || !isLetter(initial)) return false;
    if (word.length === 2) return (this.twoLetterWords[initial - LETTER_A] & bitOf(word.charCodeAt(1))) !== 0;
    return this.readUpTo(word).compareTo(word) === 0;
  }

  bytesReadToFind(word: string): number {
    const initial = word.charCodeAt(0);
    if (word.length <= 2 || word.length > LONGEST_WORD || !isLetter(initial)) return 0;
    return this.readUpTo(word).offset - this.starts[initial - LETTER_A];
  }

  lettersBetween(before: string, after: string): number {
    let letters = 0;
    for (let letter = LETTER_A; isLetter(letter); letter++) {
      if (this.has(before + String.fromCharCode(letter) + after)) letters |= bitOf(letter);
    }
    return letters;
  }

  findPlayableWords(line: Line, visit: PlayableWordVisitor): void {
    this.tallyWalk(line, visit);
  }

  tallyWalk(line: Line, visit: PlayableWordVisitor): WalkTally {
    const { pool, starters, hasBlank } = line;
    const tally = { bytesSkipped: 0, examined: 0, placesTried: 0, playable: 0 };
    if (!line.isWorthSearching) return tally;
    const entries = new Entries(this.bytes, this.starts[lowestOf(starters)]);
    const { word } = entries;
    const end = hasBlank ? this.bytes.length : this.endOfSection(LETTER_A + highestOf(starters));
    let wasPlayable = false;

    while (entries.offset < end && entries.next()) {
      const { length } = entries;
      if (!hasBlank && !(starters & bitOf(word[0]))) continue;

      // Bug "timid blank": a word with a letter outside the pool is tried only straight after a playable one.
      const tried: boolean = wasPlayable || firstOutside(pool, word, 0, length) === length;
      const start: number = tried ? line.firstFit(word, length) : NOWHERE;
      wasPlayable = start !== NOWHERE;
      tally.examined++;
      if (tried) tally.placesTried += SIZE + 1 - length;
      if (wasPlayable) tally.playable++;
      if (wasPlayable && visit(word, length, start)) break;

      const { offset } = entries;
      const nextShares = this.bytes[offset];
      if (!isSharedLength(nextShares)) continue;
      const tested = Math.min(length, LAST_LETTER_TESTED);
      const stranger = hasBlank ? tested : firstOutside(pool, word, 1, tested);
      if (stranger < tested) {
        if (stranger === 1) this.seekSecondLetter(entries, pool);
        else this.skipWhileSharing(entries, stranger + 1);
      } else if (!wasPlayable && nextShares === length && length >= 2 && length <= LONGEST_SHORT_WORD) {
        // Bug "short word hides long ones": every word that begins with it is skipped, playable or not.
        entries.offset++;
        this.skipWhileSharing(entries, length);
      }
      tally.bytesSkipped += entries.offset - offset;
    }
    return tally;
  }

  /** Reads from the first word with the same initial to the first that does not sort before this one, or to the last. */
  private readUpTo(word: string): Entries {
    const entries = new Entries(this.bytes, this.starts[word.charCodeAt(0) - LETTER_A]);
    while (entries.next() && entries.compareTo(word) < 0);
    return entries;
  }

  /** The words with this initial should all lie before this offset. Those for z run to the end of the file. */
  private endOfSection(initial: number): number {
    return this.starts[initial - LETTER_A + 1] ?? this.bytes.length;
  }

  /**
   * Bug "misplaced word": a skip never passes the end of the last word's section. After a word that was added below
   * the z section it stops at once, even inside an entry, and the rest of that entry is read as a whole word.
   */
  private skipWhileSharing(entries: Entries, letters: number): void {
    const { bytes } = this;
    const end = this.endOfSection(entries.word[0]);
    let { offset } = entries;
    while (offset < end && (bytes[offset] === 0 || bytes[offset] >= letters)) offset++;
    entries.offset = offset;
  }

  /** Skips to the next word of the section that has its second letter in the pool. */
  private seekSecondLetter(entries: Entries, pool: number): void {
    const { bytes } = this;
    const end = this.endOfSection(entries.word[0]);
    let { offset } = entries;
    if (offset >= end) offset++;
    while (offset < end && !(bytes[offset] === 1 && pool & bitOf(bytes[offset + 1]))) offset++;
    entries.offset = offset;
  }
}

/** The index of the first letter that is not in the pool, or `end`. */
function firstOutside(pool: number, word: Uint8Array, from: number, end: number): number {
  let index = from;
  while (index < end && pool & bitOf(word[index])) index++;
  return index;
}
