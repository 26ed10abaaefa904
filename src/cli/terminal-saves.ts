// What `play` keeps in the data folder. docs/terminal.md defines the layout.
import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { outputFiles, RECORDING } from '../../harness/recording/recording.ts';
import { formatScenario } from '../../harness/scenario/format.ts';
import type { Scenario } from '../../harness/scenario/scenario.ts';
import type { Output } from '../../harness/side.ts';
import { parseJson, within } from '../../harness/validate.ts';
import { sameBytes, textOf } from '../../roms/bytes.ts';
import { type Disk, isDosName, upperCaseName } from '../../roms/disk.ts';
import { InputError } from '../../roms/input-error.ts';
import type { ProgramName } from '../../roms/release.ts';
import { appendText, END_MARK } from '../gramarcy/basic/text-file.ts';
import { namesIn, readFile } from './folders.ts';

const FORMAT_VERSION = 1;
const LAYOUT = { format: 'format.json', files: 'files', previous: 'previous', runs: 'runs' } as const;
const NAMES = 'NAMES';

/** Sorts by time, and is never the same in two runs. */
function uniqueName(): string {
  return `${new Date().toISOString().replaceAll(':', '-')}-${randomUUID().slice(0, 8)}`;
}

/** Whole or not at all. */
function write(file: string, bytes: Uint8Array | string): void {
  mkdirSync(path.dirname(file), { recursive: true });
  const partial = path.join(path.dirname(file), `.${uniqueName()}`);
  try {
    writeFileSync(partial, bytes, { flush: true });
    renameSync(partial, file);
  } finally {
    rmSync(partial, { force: true });
  }
}

function checkFormat(file: string): void {
  if (!existsSync(file)) write(file, `{ "version": ${FORMAT_VERSION} }\n`);
  const { version } = Object(within(file, () => parseJson(readFile(file))));
  if (version !== FORMAT_VERSION) {
    throw new InputError(`${file}: the version is ${version}, and this Crosscheck reads version ${FORMAT_VERSION}`);
  }
}

function linesOf(file: Uint8Array): string[] {
  return textOf(file).split(END_MARK)[0].split('\r\n').slice(0, -1);
}

/** A player who dropped out of NAMES would be taken for new, and given an empty score file. */
function mergeNames(theirs: Uint8Array, ours: Uint8Array): Uint8Array {
  const known = linesOf(theirs);
  const added = linesOf(ours).filter((name) => !known.includes(name));
  return appendText(theirs, added.map((name) => `${name}\r\n`).join(''));
}

/** One run's use of the data folder. Other runs may be using it too. */
export class Saves {
  /** The files that earlier runs left. */
  readonly files: Disk;
  readonly runFolder: string;
  /** Where this run has put versions that another run wrote meanwhile, by DOS name. */
  readonly displaced = new Map<string, string>();
  private readonly folder: string;
  /** Each file as this run's program last had it. */
  private readonly ours: Map<string, Uint8Array>;
  private recorded = new Map<string, Uint8Array>();

  constructor(playFolder: string, program: ProgramName) {
    checkFormat(path.join(playFolder, LAYOUT.format));
    this.folder = path.join(playFolder, program);
    this.runFolder = path.join(this.folder, LAYOUT.runs, uniqueName());
    const files = path.join(this.folder, LAYOUT.files);
    const names = existsSync(files) ? namesIn(files) : [];
    this.files = new Map(
      names
        .filter((name) => isDosName(name) && statSync(path.join(files, name)).isFile())
        .map((name) => [upperCaseName(name), readFile(path.join(files, name))]),
    );
    this.ours = new Map(this.files);
  }

  /** An emptied file is not passed on: the next run could not read it. */
  keepFile(name: string, bytes: Uint8Array): void {
    const before = this.ours.get(name);
    if (bytes.length === 0 || (before && sameBytes(before, bytes))) return;
    const file = path.join(this.folder, LAYOUT.files, name);
    const current = existsSync(file) ? readFile(file) : undefined;
    const next = current && name === NAMES ? mergeNames(current, bytes) : bytes;
    this.ours.set(name, bytes);
    if (current && sameBytes(current, next)) return;
    if (current) {
      const previous = path.join(this.folder, LAYOUT.previous, name, uniqueName());
      write(previous, current);
      if (name !== NAMES && !(before && sameBytes(before, current))) this.displaced.set(name, previous);
    }
    write(file, next);
  }

  /** Brings the run's folder up to date. It is a recording with no checks. */
  keepRun(scenario: Scenario, output: Output): void {
    const files = new Map([[RECORDING.scenario, Buffer.from(formatScenario(scenario))], ...outputFiles(output)]);
    for (const [name, bytes] of files) {
      const before = this.recorded.get(name);
      if (!before || !sameBytes(before, bytes)) write(path.join(this.runFolder, name), bytes);
    }
    for (const name of this.recorded.keys()) {
      if (!files.has(name)) rmSync(path.join(this.runFolder, name), { force: true });
    }
    this.recorded = files;
  }
}
