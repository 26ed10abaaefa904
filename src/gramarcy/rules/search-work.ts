// What the search cost the original on an XT.
import type { Work } from '../../../bios/coroutine.ts';
import type { Effort } from './search.ts';

const CYCLES_PER = {
  letterChosen: 2330,
  /** Its record is read from the file, the clock is drawn, and the keyboard is polled. */
  keyWithPoll: 206_000,
  /** Once the player has stopped, the rest of that file is read at much the same cost, but with no poll. */
  keyWithoutPoll: 188_000,
  /** Each later file is read from its start in large blocks. */
  recordInBlock: 2240,
} as const;

type Unit = keyof typeof CYCLES_PER;

/** Gives that share of the search of one file, which is read in the given way. */
export function workOf(effort: Effort, share: number, reading: Exclude<Unit, 'letterChosen'>): Work<Unit> {
  // A search in blocks that has lost its place spends about as long on each stride as on a key read from the file.
  const reads =
    reading === 'recordInBlock'
      ? { recordInBlock: share * effort.lastRecord, keyWithoutPoll: share * effort.lostStrides }
      : { [reading]: share * effort.keysRead };
  return {
    cyclesPer: CYCLES_PER,
    discardsKeys: reading !== 'keyWithPoll',
    count: () => ({ letterChosen: share * effort.lettersChosen, ...reads }),
  };
}
