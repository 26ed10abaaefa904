// Writing a recording into a folder without losing anything that is there.
import { lstatSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { RECORDING } from '../../harness/recording/recording.ts';
import { parseJson } from '../../harness/validate.ts';
import { InputError } from '../../roms/input-error.ts';
import { isInside, readInside, realPath, recordingFolder, requireWritableFolder } from './folders.ts';
import { withPrinterFileName } from './printer-file.ts';
import type { SideName } from './sides.ts';

export interface RecordingTarget {
  readonly folder: string;
  readonly side: SideName;
  readonly checks: readonly string[];
  /** The scenario's file, which is never replaced. */
  readonly source: string;
  readonly force?: boolean;
}

const EARLIER_PROVENANCE = z.object({ side: z.string(), checks: z.array(z.string()).optional() });
const EARLIER_SCENARIO = z.object({ steps: z.array(z.object({ check: z.string().optional() })) });

function readEarlier<Value>(folder: string, name: string, schema: z.ZodType<Value>): Value | undefined {
  try {
    return schema.parse(parseJson(readInside(folder, name)));
  } catch {
    return undefined;
  }
}

function filesOfChecks(checks: readonly string[]): string[] {
  return checks.flatMap((check) => [`${check}.png`, `${check}.json`]);
}

/** The files of the checks that were recorded here before. Its scenario may have been edited since. */
function earlierCheckFiles(folder: string): string[] {
  const checks =
    readEarlier(folder, RECORDING.provenance, EARLIER_PROVENANCE)?.checks ??
    readEarlier(folder, RECORDING.scenario, EARLIER_SCENARIO)?.steps.flatMap(({ check }) => check ?? []);
  const names = new Set(filesOfChecks(checks ?? []));
  const present = recordingFolder(folder).list('.');
  // A scenario with no provenance may never have been recorded.
  return present.includes(RECORDING.provenance) ? present.filter((name) => names.has(name)) : [];
}

function isInPlace({ folder, source }: RecordingTarget): boolean {
  return realPath(source) === realPath(path.join(folder, RECORDING.scenario));
}

/**
 * Gives the files that the new recording displaces, or refuses. An earlier recording of the same side is replaced;
 * anything else in the way needs `force`.
 */
export function checkTarget(target: RecordingTarget): string[] {
  const { folder, side, checks, source, force } = target;
  requireWritableFolder(folder);
  const written = path.join(folder, RECORDING.written);
  if (!isInside(folder, written)) throw new InputError(`${written} is a link that leads outside ${folder}`);
  if (lstatSync(written, { throwIfNoEntry: false })) requireWritableFolder(written);
  const names = new Set([
    ...filesOfChecks(checks),
    ...earlierCheckFiles(folder),
    ...(isInPlace(target) ? [] : [RECORDING.scenario]),
    ...[RECORDING.provenance, RECORDING.printed, RECORDING.printedPortably, RECORDING.transcript],
    ...recordingFolder(folder)
      .list(RECORDING.written)
      .map((name) => `${RECORDING.written}/${name}`),
  ]);
  const displaced = [...names]
    .map((name) => path.join(folder, name))
    .filter((file) => lstatSync(file, { throwIfNoEntry: false }));
  for (const file of displaced) {
    if (!isInside(folder, file)) throw new InputError(`${file} is a link that leads outside ${folder}`);
    if (lstatSync(file).isDirectory()) throw new InputError(`${file} is in the way, and is a folder`);
    if (realPath(file) === realPath(source)) {
      throw new InputError(`${file} is the scenario, and the recording would replace it; choose another folder`);
    }
  }
  if (displaced.length > 0 && !force && readEarlier(folder, RECORDING.provenance, EARLIER_PROVENANCE)?.side !== side) {
    throw new InputError(`${displaced[0]} is there already; choose another folder, or replace it with --force`);
  }
  return displaced;
}

/** Everything is written aside first, so that a full disk leaves the earlier recording whole. */
export function writeRecording(target: RecordingTarget, files: ReadonlyMap<string, Uint8Array>): void {
  const { folder } = target;
  const displaced = checkTarget(target);
  const kept = isInPlace(target) ? RECORDING.scenario : undefined;
  const entries = [...withPrinterFileName(files)].filter(([name]) => name !== kept);
  mkdirSync(folder, { recursive: true });
  const aside = mkdtempSync(path.join(folder, '.crosscheck-'));
  try {
    for (const [index, [, bytes]] of entries.entries()) writeFileSync(path.join(aside, String(index)), bytes);
    for (const file of displaced) rmSync(file);
    for (const [index, [name]] of entries.entries()) {
      mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
      renameSync(path.join(aside, String(index)), path.join(folder, name));
    }
  } catch (error) {
    // The message should name the user's folder, not the temporary one.
    throw Object.assign(error as Error, { path: folder });
  } finally {
    rmSync(aside, { recursive: true, force: true });
  }
}
