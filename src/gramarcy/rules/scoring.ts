export type Verdict = 'hit' | 'miss' | 'foreignLetter';

export const POINTS: Readonly<Record<Verdict, number>> = { hit: 1, miss: -1, foreignLetter: -2 };

export interface Tally {
  readonly points: number;
  readonly hits: number;
}

export function judge(entry: string, word: string, solutions: readonly string[]): Verdict {
  if (solutions.includes(entry)) return 'hit';
  return [...entry].every((letter) => word.includes(letter)) ? 'miss' : 'foreignLetter';
}

/**
 * Bug "repeats score" (recording two-as-and-repeats): nothing checks that an entry is new, so the percent can pass
 * 100.
 */
export function tally(entries: readonly string[], word: string, solutions: readonly string[]): Tally {
  const verdicts = entries.map((entry) => judge(entry, word, solutions));
  const hits = verdicts.filter((verdict) => verdict === 'hit').length;
  return {
    points: verdicts.reduce((points, verdict) => points + POINTS[verdict], 0),
    hits,
  };
}

/** The original works in single precision, which makes 21 of 40 come to 52. */
export function percentOf(hits: number, solutions: number): number {
  return Math.floor(Math.fround(Math.fround(hits / solutions) * 100) + 0.5);
}
