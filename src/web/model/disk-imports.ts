// Putting the user's disks on the shelf.
import { within } from '../../../harness/validate.ts';
import { sameBytes } from '../../../roms/bytes.ts';
import { memberOf } from '../../../roms/containers/member.ts';
import { surveyDisk } from '../../../roms/containers/read-disk.ts';
import { refuseDamaged } from '../../../roms/damage.ts';
import type { Disk } from '../../../roms/disk.ts';
import { identify } from '../../../roms/identify.ts';
import { InputError } from '../../../roms/input-error.ts';
import { type ProgramName, RELEASES } from '../../../roms/release.ts';
import type { GivenFile } from '../devices/files.ts';
import { tell } from '../notices.ts';
import { settings } from '../storage/settings.ts';
import { loadUserFiles, putFile, userFilesOf } from '../storage/user-files.ts';
import {
  downloadedUrl,
  fetchBytes,
  host,
  isComplete,
  isDiskFile,
  loadOriginals,
  originals,
  setOriginal,
} from './disk-library.ts';
import { currentRun } from './playback.ts';
import { startGame } from './workbench.ts';

const MOST_LISTED = 5;

/** What a much-played disk has on it besides the program. */
const WRITTEN_FILES: Readonly<Partial<Record<ProgramName, RegExp>>> = {
  gramarcy: /^NAMES$|\.GAM$/,
  scramble: /^PERSDICT\.TXT$/,
};

function listOf(items: readonly string[], separator = ', '): string {
  const rest = items.length > MOST_LISTED ? [`and ${items.length - MOST_LISTED} more`] : [];
  return [...items.slice(0, MOST_LISTED), ...rest].join(separator);
}

/** Nothing changes unless every file that a game needs is sound. */
export async function importDisk(files: readonly GivenFile[]): Promise<void> {
  if (files.length === 0) throw new InputError('That folder is empty.');
  const { disk: given, unreadable, passedOver } = surveyDisk(files);
  const programs = identify(given).map(({ program }) => program);
  if (programs.length === 0) {
    throw new InputError(`${listOf(files.map(({ path }) => path))}: no file of Scramble or Gramarcy is there`);
  }
  const refuseDamage = (): void => given.forEach((bytes, name) => void refuseDamaged(name, bytes));
  if (files.length === 1 && !given.has(files[0].path)) within(files[0].path, refuseDamage);
  else refuseDamage();

  await Promise.all([loadOriginals(), loadUserFiles()]);
  const leftOut = [...unreadable, ...passedOver];
  for (const program of programs) {
    await addToShelf(program, given);
    leftOut.push(...(await addWrittenFiles(program, given)));
  }
  const isUsed = (name: string): boolean =>
    programs.some((program) => isDiskFile(program, name) || WRITTEN_FILES[program]?.test(name));
  const unknown = [...given.keys()].filter((name) => !isUsed(name));
  if (unknown.length > 0) tell(`Unknown to the games, and not kept: ${listOf(unknown)}.`);
  if (leftOut.length > 0) tell(`Left out ${listOf(leftOut, '; ')}.`, unreadable.length > 0 ? 'problem' : 'news');

  const playable = programs.filter((program) => isComplete(program, originals.value[program]));
  const next = playable.find((program) => program === currentRun.peek()?.start.program) ?? playable.at(0);
  if (next) await startGame(next);
}

/** A disk may come in parts, which are put together. One with all its data takes only a missing executable from the last. */
async function addToShelf(program: ProgramName, given: Disk): Promise<void> {
  const mayStay = (name: string): boolean => !isComplete(program, given) || name === RELEASES[program]?.executable;
  const staying = [...(originals.value[program] ?? [])].filter(([name]) => !given.has(name) && mayStay(name));
  const disk = new Map([...staying, ...[...given].filter(([name]) => isDiskFile(program, name))]);
  await setOriginal(program, disk);
  settings.preferFree.value = settings.preferFree.value.filter((other) => other !== program);
  const kept = staying.length > 0 ? ` Kept from before: ${staying.map(([name]) => name).join(', ')}.` : '';
  tell(identify(disk)[0].summary + kept, isComplete(program, disk) ? 'news' : 'problem');
}

/** Scores and lists in the page are newer than any on a disk, so they stay. Gives what was left out for that. */
async function addWrittenFiles(program: ProgramName, given: Disk): Promise<string[]> {
  const leftOut: string[] = [];
  for (const [name, bytes] of given) {
    if (!WRITTEN_FILES[program]?.test(name)) continue;
    const own = userFilesOf(program).get(name);
    if (!own) await putFile(program, name, bytes);
    else if (!sameBytes(own, bytes)) leftOut.push(`${name}: the page has its own, which “Add a file” replaces`);
  }
  return leftOut;
}

export function publicCopyUrl(program: ProgramName): string {
  return `${host.value.publicCopies}${RELEASES[program]?.publicPath}`;
}

/** False if the browser could not get it. */
export async function fetchPublicCopy(program: ProgramName): Promise<boolean> {
  const url = downloadedUrl(program) ?? publicCopyUrl(program);
  const bytes = await fetchBytes(url).catch(() => undefined);
  if (bytes) await importDisk([memberOf(url.slice(url.lastIndexOf('/') + 1), bytes)]);
  return bytes !== undefined;
}
