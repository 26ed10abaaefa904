// The census's output: a line of JSON for each game, only ever added to.
import { appendFileSync, existsSync, statSync, truncateSync } from 'node:fs';
import { z } from 'zod';
import { parseJson, validate } from '../../../../harness/validate.ts';
import { InputError, within } from '../../../../roms/input-error.ts';
import type { CensusEntry, CensusTerms } from '../../../scramble/census/census.ts';
import { readFile } from '../../folders.ts';
import { naming } from '../../messages.ts';
import { lockFile } from '../../writing/file-lock.ts';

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

export interface CensusFile {
  /** The games that the file had when it was opened. */
  readonly entries: readonly CensusEntry[];
  append(entries: readonly CensusEntry[]): void;
  close(): void;
}

/** The file is created if need be, and no other census can open it until it is closed. */
export async function openCensusFile(file: string, terms: CensusTerms): Promise<CensusFile> {
  const appendText = (text: string): void => naming(file, () => appendFileSync(file, text));
  if (existsSync(file) && !statSync(file).isFile() && !statSync(file).isDirectory()) {
    // A device or a pipe has no earlier games, and reading it might never end.
    return { entries: [], append: (entries) => appendText(linesOf(entries)), close: () => {} };
  }
  appendText('');
  const unlock = await lockFile(file);
  if (!unlock) throw inUse(file);
  try {
    const earlier = readEntries(file, terms);
    let { size } = statSync(file);
    const append = (entries: readonly CensusEntry[]): void => {
      // The lock does not reach a run on another computer.
      if (statSync(file).size !== size) throw inUse(file);
      const lines = linesOf(entries);
      appendText(lines);
      size += Buffer.byteLength(lines);
    };
    return { entries: earlier, append, close: unlock };
  } catch (error) {
    unlock();
    throw error;
  }
}

function inUse(file: string): InputError {
  return new InputError(`${file}: another census is writing to it; wait for that one, or choose another file`);
}

function linesOf(entries: readonly CensusEntry[]): string {
  return entries.map((entry) => `${JSON.stringify(entry)}\n`).join('');
}

/** A last line that was cut short is removed from the file. */
function readEntries(file: string, terms: CensusTerms): CensusEntry[] {
  const bytes = Buffer.from(readFile(file));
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
  if (wholeLines < bytes.length) naming(file, () => truncateSync(file, wholeLines));
  return entries;
}
