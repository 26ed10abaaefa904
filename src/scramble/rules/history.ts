import { bytesOf, textOf } from '../../../roms/bytes.ts';
import type { Direction, Square } from './board.ts';
import { RACK_SIZE, type Tile } from './tiles.ts';

export interface Placement {
  readonly square: Square;
  readonly tile: Tile;
}

const ACTIONS = ['play', 'exchange', 'pass'] as const;

export interface Turn {
  readonly action: (typeof ACTIONS)[number];
  /** Players count from 0. */
  readonly player: number;
  /** The rack is as it was when the turn began. */
  readonly rack: Uint8Array;
  readonly score: number;
  /** The tiles are in reading order. An exchange or a pass has none. */
  readonly placed: readonly Placement[];
  readonly direction: Direction;
  /** The word is as Stats lists it. For an exchange it is the tiles given back. */
  readonly word: string;
}

const RECORD_BYTES = 74;
/** What the original's data segment has for the records and a list of the two-letter words. Its own 86 leave 681 turns. */
export const HISTORY_BYTES = 50_724;
const BYTES_PER_TWO_LETTER_WORD = 3;
/** A turn is refused with less than this free. Runs of the original place it between 99 and 136. */
const RESERVE = 100;

const FIELD = {
  player: 0,
  score: 1,
  rack: 3,
  tileCount: 10,
  placements: 11,
  wordLength: 25,
  word: 26,
  action: 72,
  direction: 73,
} as const;

/** The turns of a game, oldest first, as fixed records in the program's memory. */
export class History {
  length = 0;

  constructor(
    private readonly memory: Uint8Array,
    private readonly twoLetterWords: number,
  ) {}

  get bytesLeft(): number {
    return HISTORY_BYTES - BYTES_PER_TWO_LETTER_WORD * this.twoLetterWords - RECORD_BYTES * this.length;
  }

  /** Gives false if there is no room, and the turn goes unrecorded. */
  push({ action, player, rack, score, placed, direction, word }: Turn): boolean {
    if (this.bytesLeft < RESERVE) return false;
    const record = this.record(this.length++);
    record[FIELD.action] = ACTIONS.indexOf(action);
    record[FIELD.direction] = direction;
    record[FIELD.player] = player;
    record[FIELD.score] = score;
    record[FIELD.score + 1] = score >> 8;
    record.set(rack, FIELD.rack);
    record[FIELD.tileCount] = placed.length;
    for (const [index, { square, tile }] of placed.entries()) {
      record[FIELD.placements + 2 * index] = square;
      record[FIELD.placements + 2 * index + 1] = tile;
    }
    record[FIELD.wordLength] = word.length;
    record.set(bytesOf(word), FIELD.word);
    return true;
  }

  pop(): Turn | undefined {
    return this.length > 0 ? this.turn(--this.length) : undefined;
  }

  turns(): Turn[] {
    return Array.from({ length: this.length }, (_, index) => this.turn(index));
  }

  private turn(index: number): Turn {
    const record = this.record(index);
    return {
      action: ACTIONS[record[FIELD.action]],
      direction: record[FIELD.direction] as Direction,
      player: record[FIELD.player],
      score: record[FIELD.score] | (record[FIELD.score + 1] << 8),
      rack: record.slice(FIELD.rack, FIELD.rack + RACK_SIZE),
      placed: Array.from({ length: record[FIELD.tileCount] }, (_, each) => ({
        square: record[FIELD.placements + 2 * each],
        tile: record[FIELD.placements + 2 * each + 1],
      })),
      word: textOf(record.subarray(FIELD.word, FIELD.word + record[FIELD.wordLength])),
    };
  }

  private record(index: number): Uint8Array {
    return this.memory.subarray(index * RECORD_BYTES, (index + 1) * RECORD_BYTES);
  }
}
