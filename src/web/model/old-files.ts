// The part of the upgrade from format 1 that needs the disks and the programs. What fails is tried at the next visit.
import { type Definition, writtenFileNamed } from '../../../harness/definition.ts';
import type { Disk } from '../../../roms/disk.ts';
import { isDiskFile } from '../../../roms/release.ts';
import { PROGRAMS } from '../../catalogue.ts';
import { attempt, tell } from '../notices.ts';
import { EVERY_DISK, type StoredFile, type StoredRun } from '../storage/database.ts';
import { diskWithKey } from '../storage/disks.ts';
import { savedRuns } from '../storage/runs.ts';
import { putFile, splitFile, userFiles, type Version } from '../storage/user-files.ts';
import { disksEdited, FREE_DISK } from './disk-identity.ts';
import { describeDisk, diskFrom, identityInUse, identityOf, originals } from './disk-library.ts';
import { outcomeOf } from './file-writes.ts';
import { PortRun } from './port-run.ts';
import { replayRun } from './saved-runs.ts';

/** The user must see what the upgrade decided, so it stays until it is dismissed. */
export async function upgradeOldFiles(): Promise<void> {
  const reports: string[] = [];
  for (const file of userFiles.value) {
    const program = PROGRAMS.find(({ name }) => name === file.program);
    if (!program || file.disk !== EVERY_DISK) continue;
    await attempt(async () => {
      const report = await (isDiskFile(program.release, file.name) ? placeEdit : refillEmptied)(program, file);
      if (report) reports.push(report);
    }, `${file.name} is kept under Disks, but could not be brought up to date`);
  }
  if (reports.length > 0)
    tell(`Your stored files have been upgraded. ${reports.join(' ')} You can change this under Disks.`, 'problem');
}

function runsOf({ name }: Definition): StoredRun[] {
  return savedRuns.value.filter(({ start }) => start.program === name);
}

/** These are by identity. A disk that has been ejected is still stored if a run was played on it. */
async function knownDisks(program: Definition): Promise<Map<string, Disk>> {
  const keys = new Set(runsOf(program).flatMap(({ source, disk }) => (source === 'original' ? [disk] : [])));
  const disks = new Map([[FREE_DISK, await diskFrom('free', program)]]);
  for (const disk of [originals.value[program.name], ...(await Promise.all([...keys].map(diskWithKey)))]) {
    if (disk) disks.set(identityOf(program, 'original', disk), disk);
  }
  return disks;
}

/** Each version goes to the disk that it resembles. One that resembles none stays in effect on the disk in use. */
async function placeEdit(program: Definition, file: StoredFile): Promise<string | undefined> {
  const disks = await knownDisks(program);
  const matches = file.versions.map((bytes) => bytes && disksEdited(file.name, bytes, disks));
  const homes = matches.map((identities) => (identities?.length === 0 ? [identityInUse(program)] : identities));
  const parts = [...new Set(homes.flatMap((identities) => identities ?? []))].map((disk) => {
    // A deletion took the file off every disk.
    const isOnDisk = (_: unknown, index: number): boolean => homes[index]?.includes(disk) ?? true;
    return { ...file, disk, versions: file.versions.filter(isOnDisk), savedAt: file.savedAt.filter(isOnDisk) };
  });
  if (!(await splitFile(file, parts)) || !homes[0]) return undefined;
  const places = homes[0].map((identity) => describeDisk(program, identity)).join(' and ');
  const doubt = matches[0]?.length ? '' : ', though it resembles no disk’s own';
  return `${file.name} now applies only to ${places}${doubt}.`;
}

/** Format 1 stored a score file empty if its run was left while the program was writing it. */
async function refillEmptied(program: Definition, file: StoredFile): Promise<string | undefined> {
  const rules = writtenFileNamed(program, file.name);
  if (!rules?.scores || file.versions[0]?.length !== 0 || file.savedAt[0] !== null) return undefined;
  const earlier = file.versions.find((bytes) => bytes?.length) ?? null;
  const bytes = (await finishedByRun(program, file.name, earlier)) ?? earlier;
  if (!bytes) return undefined;
  await putFile(file, bytes);
  return `${file.name} had been left empty, and has its scores again.`;
}

/** The run that emptied the file still holds the scores that it was about to write. */
async function finishedByRun(program: Definition, name: string, earlier: Version): Promise<Uint8Array | undefined> {
  for (const saved of runsOf(program)) {
    // A run that cannot be restored says so when the user opens it.
    const run = await replayRun(saved).catch(() => undefined);
    if (!(run instanceof PortRun) || run.session.machine.files.peek(name)?.length !== 0) continue;
    const write = run.unstoredScores.find((each) => each.name === name);
    if (write) return outcomeOf(write, earlier, writtenFileNamed(program, name)).bytes;
  }
  return undefined;
}
