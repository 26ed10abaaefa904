// The census's output: a line of JSON for each game, only ever added to.
import { appendFileSync, existsSync, truncateSync } from 'node:fs';
import { z } from 'zod';
import { parseJson, validate } from '../../../../harness/validate.ts';
import { InputError, within } from '../../../../roms/input-error.ts';
import type { CensusEntry, CensusTerms } from '../../../scramble/census/census.ts';
import { readFile } from '../../folders.ts';

const NEWLINE = 0x0a;
const LINE_START = '{"ticks":';

const ENTRY: z.ZodType<CensusEntry> = z.object({
  ticks: z.int(),
  finalScores: z.array(z.int()),
  turnCount: z.int(),
  bestMove: z.object({ player: z.int(), word: z.string(), score: z.int() }).optional(),
  bugs: z.array(z.string()),
  endless: z.boolean(),
  players: z.array(z.enum(['easy', 'hard'])),
  dictionary: z.string(),
  missedMoves: z.boolean(),
});

function describe({ players, dictionary, missedMoves }: CensusTerms): string {
  return `--players ${players.join(',')}${missedMoves ? ' --missed-moves' : ''} on dictionary ${dictionary}`;
}

/** The games that the file has already. It is created if need be, and a last line that was cut short is removed. */
export function openCensusFile(file: string, terms: CensusTerms): CensusEntry[] {
  const bytes = Buffer.from(existsSync(file) ? readFile(file) : []);
  const wholeLines = bytes.lastIndexOf(NEWLINE) + 1;
  const lines = bytes.toString('utf8', 0, wholeLines).split('\n').slice(0, -1);
  const entries = lines.map((line, index) =>
    within(`${file} is not this census: line ${index + 1}`, () => {
      const entry = validate(ENTRY, parseJson(Buffer.from(line)));
      if (describe(entry) !== describe(terms))
        throw new InputError(`it was made with ${describe(entry)}, not ${describe(terms)}`);
      return entry;
    }),
  );
  if (!LINE_START.startsWith(bytes.toString('utf8', wholeLines, wholeLines + LINE_START.length))) {
    throw new InputError(`${file} is not a census, and was left as it is`);
  }
  if (wholeLines < bytes.length) truncateSync(file, wholeLines);
  appendEntries(file, []);
  return entries;
}

export function appendEntries(file: string, entries: readonly CensusEntry[]): void {
  appendFileSync(file, entries.map((entry) => `${JSON.stringify(entry)}\n`).join(''));
}
