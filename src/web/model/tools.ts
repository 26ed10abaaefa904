// What the tools do with a run. They read the game, and write only to the paper and to the user's files.
import { DEFAULT_FREE_MEMORY } from '../../../bios/setup.ts';
import { withScenarioFiles } from '../../../harness/scenario/scenario.ts';
import { concatenate } from '../../../roms/bytes.ts';
import type { Disk } from '../../../roms/disk.ts';
import { InputError } from '../../../roms/input-error.ts';
import { wordFileName } from '../../gramarcy/formats/word-files.ts';
import { describeEdits, editWords, type WordEdits } from '../../gramarcy/tools/edit-words.ts';
import { DICTIONARY_NAME } from '../../scramble/formats/dictionary.ts';
import { Analyst } from '../../scramble/tools/analyst.ts';
import { describeMerge, mergeWords } from '../../scramble/word-lists/merge.ts';
import { saveRun } from '../storage/runs.ts';
import { putFile, userFilesOf } from '../storage/user-files.ts';
import { changes } from './playback.ts';
import type { Run } from './run.ts';

const PERSONAL_DICTIONARY = 'PERSDICT.TXT';

const analysts = new WeakMap<Run, Analyst>();

/** The files that the run started with. */
export function diskOf(run: Run): Disk {
  return withScenarioFiles(run.disk, run);
}

/** The files that the next game will start with. */
export function nextDiskOf({ disk, start }: Run): Disk {
  return withScenarioFiles(disk, { files: userFilesOf(start.program) });
}

export function analystFor(run: Run): Analyst {
  const analyst = analysts.get(run) ?? new Analyst(diskOf(run));
  analysts.set(run, analyst);
  return analyst;
}

export function printOnPaper(run: Run, bytes: Uint8Array): Promise<void> {
  run.toolPaper = concatenate([run.toolPaper, bytes]);
  changes.value++;
  return saveRun(run);
}

/** Gives what was done, as lines to show. */
export async function mergePersonalDictionary(run: Run): Promise<string[]> {
  const disk = nextDiskOf(run);
  const [dictionary, list] = [disk.get(DICTIONARY_NAME), disk.get(PERSONAL_DICTIONARY)];
  if (!dictionary || !list)
    throw new InputError(`There is no ${PERSONAL_DICTIONARY} yet. Answer Add when a word is challenged.`);
  const merge = mergeWords(dictionary, list, DEFAULT_FREE_MEMORY);
  if (merge.added.length > 0) await putFile('scramble', DICTIONARY_NAME, merge.dictionary);
  return describeMerge(merge);
}

/** The changed word files are laid over the disk, which stays as it is. */
export async function changeWords(run: Run, edits: WordEdits): Promise<string[]> {
  const disk = nextDiskOf(run);
  const edited = editWords(disk, edits);
  const changed = new Set([...edited.added, ...edited.removed].map(({ length }) => wordFileName(length)));
  for (const [name, bytes] of edited.files) if (changed.has(name)) await putFile('gramarcy', name, bytes);
  return describeEdits(edited);
}
