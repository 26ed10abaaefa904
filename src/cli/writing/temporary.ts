// Hidden names for unfinished work. Each tells which process made it, so a later one can clear what a killed one left.
import { createHash, randomBytes } from 'node:crypto';
import { lstatSync, readdirSync, readFileSync, readlinkSync, rmSync } from 'node:fs';
import { hostname } from 'node:os';
import path from 'node:path';

/** While a temporary folder holds this file, it may also hold the only copy of some of the user's. */
export const PLAN_FILE = 'plan.json';

const NAME = /^\.crosscheck-(?<computer>[0-9a-f]{8})-(?<pid>\d+)-(?<start>\d*)-[0-9a-f]{8}$/;
/** Version 0.1 gave these names to the temporary files of commands and of `play`, and to its temporary folders. */
const EARLIER_FILE = /^\.(crosscheck-[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|\d{4}-[\d-]+T[\d.-]+Z-[0-9a-f]{8})$/;
const EARLIER_FOLDER = /^\.crosscheck-[0-9A-Za-z]{6}$/;
/** A process on another computer cannot be asked about, but no write pauses for this long. */
const ABANDONED_AFTER_MILLISECONDS = 60_000;
/** These are positions in Linux's /proc/PID/stat, counted from the field after the command's name. */
const STAT_FIELD = { state: 0, start: 19 } as const;

function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** Containers can share a host name and still number their processes apart. */
function thisComputer(): string {
  const identity = `${hostname()} ${attempt(() => readlinkSync('/proc/self/ns/pid'))}`;
  return createHash('sha256').update(identity).digest('hex').slice(0, 8);
}

function statusOf(pid: number): { start: string; hasEnded: boolean } | undefined {
  const stat = attempt(() => readFileSync(`/proc/${pid}/stat`, 'utf8'));
  const fields = stat?.slice(stat.lastIndexOf(')') + 2).split(' ');
  return fields && { start: fields[STAT_FIELD.start], hasEnded: fields[STAT_FIELD.state] === 'Z' };
}

/** Where the system gives start times, they tell a process from a later one with the same number. */
function isRunning(pid: number, start: string): boolean {
  const status = statusOf(pid);
  if (status) return status.start === start && !status.hasEnded;
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

export function temporaryPathIn(folder: string): string {
  const owner = [thisComputer(), process.pid, statusOf(process.pid)?.start ?? ''].join('-');
  return path.join(folder, `.crosscheck-${owner}-${randomBytes(4).toString('hex')}`);
}

function pathsIn(folder: string): string[] {
  return (attempt(() => readdirSync(folder)) ?? []).map((name) => path.join(folder, name));
}

/** The temporary folders here whose replacement of files has begun and not ended. */
export function replacementsIn(folder: string): string[] {
  return pathsIn(folder).filter((entry) => NAME.test(path.basename(entry)) && holdsPlan(entry));
}

function holdsPlan(entry: string): boolean {
  return attempt(() => lstatSync(entry).isDirectory() && lstatSync(path.join(entry, PLAN_FILE)).isFile()) ?? false;
}

export function isAbandoned(entry: string): boolean {
  const owner = NAME.exec(path.basename(entry))?.groups;
  if (!owner) return false;
  if (owner.computer !== thisComputer()) {
    return attempt(() => Date.now() - lstatSync(entry).mtimeMs > ABANDONED_AFTER_MILLISECONDS) ?? false;
  }
  // Writes are synchronous, so this process has no other one under way.
  return Number(owner.pid) === process.pid || !isRunning(Number(owner.pid), owner.start);
}

function isFromEarlierVersion(entry: string): boolean {
  const name = path.basename(entry);
  if (EARLIER_FILE.test(name)) return lstatSync(entry).isFile();
  // A user's own folder could have such a name, but would not hold only numbered files.
  return EARLIER_FOLDER.test(name) && readdirSync(entry).every((file) => /^\d+$/.test(file));
}

/** What cannot be removed, such as another user's, is no reason to fail. */
export function discard(entry: string): void {
  attempt(() => rmSync(entry, { recursive: true, force: true }));
}

export function clearLeftovers(folder: string): void {
  for (const entry of pathsIn(folder)) {
    if ((isAbandoned(entry) && !holdsPlan(entry)) || attempt(() => isFromEarlierVersion(entry))) discard(entry);
  }
}
