import { FatalError, LINE } from '../basic/errors.ts';
import type { WordFile } from '../formats/word-files.ts';
import { KeyCursor } from './key-cursor.ts';

export const SHORTEST_SOLUTION = 4;

/** Whether `letters` can be made from `supply`, using none more often than it occurs. Both are sorted. */
export function canBeMadeFrom(letters: string, supply: string): boolean {
  let at = 0;
  for (const letter of letters) {
    at = supply.indexOf(letter, at) + 1;
    if (at === 0) return false;
  }
  return true;
}

/**
 * Bug "two A's" (recording two-as-and-repeats): the header, which holds record numbers, is taken for a key, and the
 * keys below it are skipped.
 */
export function lowestKeySearched(letters: string, file: WordFile): string {
  return letters.startsWith('aa') ? file.record(1) : '';
}

/** Every way to choose so many of the letters, by their places from left to right. Repeated letters give repeats. */
function* choicesFrom(letters: string, length: number, chosen = ''): Generator<string> {
  if (length === 0) yield chosen;
  for (let place = 0; length > 0 && place + length <= letters.length; place++)
    yield* choicesFrom(letters.slice(place + 1), length - 1, chosen + letters[place]);
}

/** The original puts each choice of letters together, and reads keys from the file to compare with it. */
export interface Effort {
  readonly lettersChosen: number;
  readonly keysRead: number;
  /** The number of the record at which it stops. */
  readonly lastRecord: number;
  readonly lostStrides: number;
}

/** The hunt through one file for the words that a puzzle word's letters make. */
export class FileSearch {
  private readonly letters: string;
  private readonly lowestKey: string;

  /**
   * Bug "early Esc" (recording early-esc): a file that is opened after the player has stopped is searched without the
   * two-A bug.
   */
  constructor(
    word: string,
    readonly file: WordFile,
    private readonly playerHasStopped: boolean,
  ) {
    this.letters = [...word.toLowerCase()].sort().join('');
    this.lowestKey = playerHasStopped ? '' : lowestKeySearched(this.letters, file);
  }

  /** The numbers of the key records that can give a solution. */
  keys(): number[] {
    if (this.file.keyToStartFrom(this.letters) > this.file.recordCount) return [];
    return [...this.file.keys()].filter((number) => this.file.record(number) >= this.lowestKey);
  }

  /**
   * Gives the solutions, and the original's work, which sets its pace and its polls. Its choices of letters come in
   * alphabetical order, as the keys do, so it reads on only until a key reaches the choice. That key is read again for the
   * next choice beyond it, and the keys beyond the last choice are never read.
   */
  run(): { readonly solutions: readonly string[]; readonly effort: Effort } {
    const { file, letters } = this;
    const firstRecord = file.keyToStartFrom(letters);
    if (firstRecord < 1 && !this.playerHasStopped) throw new FatalError('Bad record number', LINE.search);
    const cursor = new KeyCursor(file, firstRecord, this.playerHasStopped);
    const solutions: string[] = [];
    const effort = { lettersChosen: 0, keysRead: 0 };
    let reached = this.lowestKey;
    for (const choice of choicesFrom(letters, file.length)) {
      effort.lettersChosen += choice.length;
      while (reached < choice && !cursor.isPastTheEnd) {
        effort.keysRead++;
        reached = cursor.nextKey();
        if (reached < choice) cursor.passKey();
      }
      if (reached !== choice) continue;
      solutions.push(...cursor.takeWords());
      reached = cursor.record;
    }
    return { solutions, effort: { ...effort, lastRecord: cursor.recordNumber, lostStrides: cursor.lostStrides } };
  }
}
