// What the user brings: disks, scenarios, word lists, loose files and a character ROM.
import { DEFAULT_FREE_MEMORY } from '../../../bios/setup.ts';
import { count } from '../../../harness/comparison/differences.ts';
import { parseScenario } from '../../../harness/scenario/parse.ts';
import { within } from '../../../harness/validate.ts';
import { CHARACTER_ROM } from '../../../roms/character-rom.ts';
import { refuseDamaged } from '../../../roms/damage.ts';
import { isDosName, upperCaseName } from '../../../roms/disk.ts';
import { InputError } from '../../../roms/input-error.ts';
import type { ProgramName } from '../../../roms/release.ts';
import { decodeText } from '../../../roms/text-file.ts';
import { cleanWordList } from '../../scramble/word-lists/clean.ts';
import { describeFinding } from '../../scramble/word-lists/findings.ts';
import type { GivenFile } from '../devices/files.ts';
import { tell } from '../notices.ts';
import { settings } from '../storage/settings.ts';
import { putFile } from '../storage/user-files.ts';
import { importDisk } from './disk-imports.ts';
import { currentRun, seek } from './playback.ts';
import { openScenario } from './workbench.ts';

function baseName(path: string): string {
  return path.split(/[\\/]/).at(-1) ?? path;
}

function bytesIn({ path, read }: GivenFile): Uint8Array {
  return within(path, read);
}

function isScenario(file: GivenFile): boolean {
  return /\.json$/i.test(file.path) && within(file.path, () => decodeText(file.read())).includes('"steps"');
}

/** Whatever was dropped on the page. */
export function importAnything(files: readonly GivenFile[]): Promise<void> {
  return files.some(isScenario) ? importScenario(files) : importDisk(files);
}

/** Files that the scenario refers to may come with it. */
export async function importScenario(files: readonly GivenFile[]): Promise<void> {
  const file = files.find(isScenario) ?? files[0];
  const readBeside = (path: string): Uint8Array => {
    const found =
      files.find((each) => each.path.endsWith(`/${path}`)) ??
      files.find((each) => baseName(each.path) === baseName(path));
    if (!found) throw new InputError(`${path} did not come with it; give both files together, or their folder`);
    return bytesIn(found);
  };
  await openScenario(within(file.path, () => parseScenario(file.read(), readBeside)));
}

/** All of them, or none. */
export async function addUserFiles(program: ProgramName, files: readonly GivenFile[]): Promise<void> {
  const added = new Map<string, Uint8Array>();
  for (const file of files) {
    const name = upperCaseName(baseName(file.path));
    if (!isDosName(name))
      throw new InputError(`${file.path}: DOS needs a name of up to eight characters, a dot and three more`);
    if (added.has(name)) throw new InputError(`${file.path}: two files are called ${name}, apart from case`);
    const bytes = bytesIn(file);
    refuseDamaged(name, bytes);
    added.set(name, bytes);
  }
  for (const [name, bytes] of added) await putFile(program, name, bytes);
}

export async function replaceDictionary({ path, read }: GivenFile): Promise<void> {
  const list = within(path, () => cleanWordList(read(), DEFAULT_FREE_MEMORY));
  if (!list.loads) throw new InputError(`${path}: ${list.problems.map(describeFinding).join('; ')}`);
  await putFile('scramble', 'SCRAMDIC.DCT', list.dictionary);
  tell(
    [
      `The dictionary now has ${count(list.words.length, 'word')}`,
      ...[...list.changes, ...list.problems].map(describeFinding),
    ].join('; '),
  );
}

export function setCharacterRom(file: GivenFile | undefined): void {
  if (file && file.size !== CHARACTER_ROM.length) {
    throw new InputError(
      `${file.path}: an 8x14 character ROM has ${CHARACTER_ROM.length} bytes, and this has ${file.size}`,
    );
  }
  settings.characterRom.value = file ? bytesIn(file) : null;
  seek(currentRun.peek()?.position ?? 0, true);
}
