import type { WordFile } from '../formats/word-files.ts';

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
    playerHasStopped: boolean,
  ) {
    this.letters = [...word.toLowerCase()].sort().join('');
    this.lowestKey = playerHasStopped ? '' : lowestKeySearched(this.letters, file);
  }

  /** The numbers of the key records that can give a solution. */
  keys(): number[] {
    return [...this.file.keys()].filter((number) => this.file.record(number) >= this.lowestKey);
  }

  solutions(): string[] {
    const { file, letters } = this;
    return this.keys().flatMap((number) =>
      canBeMadeFrom(file.record(number), letters) ? file.wordsAfter(number) : [],
    );
  }

  /**
   * The original's work, which sets its pace and its polls. Its choices of letters come in alphabetical order, as the keys
   * do, so it reads on only until a key reaches the choice. That key is read again for the next choice beyond it, and the
   * keys beyond the last choice are never read.
   */
  effort(): Effort {
    const { file, letters } = this;
    const effort = { lettersChosen: 0, keysRead: 0 };
    let number = file.keyToStartFrom(letters);
    let reached = this.lowestKey;
    for (const choice of choicesFrom(letters, file.length)) {
      effort.lettersChosen += choice.length;
      if (choice < reached) continue;
      if (choice > reached) {
        for (; number <= file.recordCount; number = file.keyAfter(number)) {
          effort.keysRead++;
          if (file.record(number) >= choice) break;
        }
      }
      if (file.record(number) === choice) number = file.keyAfter(number);
      reached = file.record(number);
    }
    return { ...effort, lastRecord: number };
  }
}
