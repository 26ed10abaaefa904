// How a host joins the NAMES and score files of different runs and disks. The port itself uses none of this.
import type { ConvertedFile, ScoreFileRules } from '../../harness/definition.ts';
import { textOf } from '../../roms/bytes.ts';
import type { Disk } from '../../roms/disk.ts';
import { FatalError, LINE } from './basic/errors.ts';
import { FieldReader } from './basic/field-reader.ts';
import { dosNameOf } from './basic/file-name.ts';
import { appendText, END_MARK } from './basic/text-file.ts';
import { fold } from './basic/values.ts';
import { decodeScores, EXTENSION, encodeScores, NAMES } from './player-files.ts';
import { HighScores, type ScoreLine } from './rules/high-scores.ts';
import { PUZZLE_LENGTHS } from './rules/puzzle.ts';

const NO_BYTES = new Uint8Array();

/** Gives undefined where the program would end with an error. */
function unlessFatal<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof FatalError) return undefined;
    throw error;
  }
}

/** The names as the program reads them, up to any fault in the file. */
function namesIn(file: Uint8Array = NO_BYTES): string[] {
  const reader = new FieldReader(file, LINE.findName);
  const names: string[] = [];
  unlessFatal(() => {
    while (!reader.atEnd) names.push(reader.string());
  });
  return names.filter((name) => name !== '');
}

function withNames(file: Uint8Array, names: readonly string[]): Uint8Array {
  // A file that was made by hand may stop in the middle of a line.
  const text = textOf(file).split(END_MARK)[0].replaceAll('\0', '');
  const lineEnd = names.length > 0 && /[^\r\n]$/.test(text) ? '\r\n' : '';
  return appendText(file, lineEnd + names.map((name) => `${name}\r\n`).join(''));
}

/** A player who dropped out of NAMES would be taken for new, and given an empty score file. */
export function mergeNames(stored: Uint8Array, before: Uint8Array, after: Uint8Array): Uint8Array {
  const known = [...namesIn(stored), ...namesIn(before)].map(fold);
  const added = namesIn(after).filter((name) => !known.includes(fold(name)));
  return withNames(stored, added);
}

function scoreFileOf(name: string): string | undefined {
  return unlessFatal(() => dosNameOf(name + EXTENSION, LINE.readScoreFile));
}

/** A file's name has lost the player's spaces and small letters, so the spelling is taken from `origin` if it can be. */
export function listScoreFiles(files: Disk, origin?: Disk): ConvertedFile | undefined {
  const listed = namesIn(files.get(NAMES)).map(scoreFileOf);
  const spellings = namesIn(origin?.get(NAMES));
  const added = [...files]
    .filter(([file, bytes]) => file.endsWith(EXTENSION) && bytes.length > 0 && !listed.includes(file))
    .map(([file]) => spellings.find((name) => scoreFileOf(name) === file) ?? file.slice(0, -EXTENSION.length))
    .filter((name) => scoreFileOf(name) !== undefined);
  const bytes = withNames(files.get(NAMES) ?? NO_BYTES, added);
  // Names that follow an early end mark are never read, so adding them would only lengthen the file at every start.
  if (added.length === 0 || !namesIn(bytes).includes(added[0])) return undefined;
  const report = `Added ${added.join(', ')} to ${NAMES}, because Gramarcy blanks the scores of a player who is not listed.`;
  return { name: NAMES, bytes, report };
}

function scoresIn(file: Uint8Array): HighScores | undefined {
  return file.length === 0 ? new HighScores() : unlessFatal(() => decodeScores(file));
}

function earnedLines({ lines }: HighScores): ScoreLine[] {
  return lines.filter(({ word }) => PUZZLE_LENGTHS.includes(word.length));
}

/** Dates are not compared, since a score that the page stored before midnight may be entered by the game after it. */
function without(lines: readonly ScoreLine[], others: readonly ScoreLine[]): ScoreLine[] {
  const left = [...lines];
  for (const { word, percent, score } of others) {
    const index = left.findLastIndex((line) => line.word === word && line.percent === percent && line.score === score);
    if (index >= 0) left.splice(index, 1);
  }
  return left;
}

export const scoreFileRules: ScoreFileRules = {
  isBlank(bytes): boolean {
    return scoresIn(bytes)?.lines.every(({ word }) => word === '') === true;
  },

  addEarned(stored, before, after): Uint8Array | undefined {
    const [theirs, old, ours] = [stored, before, after].map(scoresIn);
    if (!theirs || !old || !ours) return undefined;
    const [storedSince, earned] = [theirs, ours].map((scores) => without(earnedLines(scores), earnedLines(old)));
    const added = without(earned, storedSince);
    for (const line of added.toReversed()) theirs.insert(line);
    return added.length > 0 ? encodeScores(theirs) : stored;
  },
};
