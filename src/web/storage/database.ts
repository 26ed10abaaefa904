// What the page keeps in IndexedDB. docs/storage.md defines the format; a change to it needs a new version and a migration.
import { type DBSchema, type IDBPDatabase, type IDBPTransaction, openDB, type StoreNames } from 'idb';
import type { Start, Step } from '../../../harness/scenario/scenario.ts';
import type { Disk } from '../../../roms/disk.ts';
import { messageOf, tell } from '../notices.ts';

const NAME = 'crosscheck';
const VERSION = 1;

export type DiskSource = 'free' | 'original';
/** A run's disk and files are kept apart from the rest of its start. */
export type RunStart = Omit<Start, 'files' | 'disk'>;

export interface StoredRun {
  readonly id: string;
  /** This goes up with each save, so that a tab can tell when another has saved the same run. */
  readonly revision: number;
  readonly savedAt: number;
  readonly start: RunStart;
  readonly source: DiskSource;
  /** Keys in `disks`: the disk, and the files laid over it at the start. */
  readonly disk: string;
  readonly files: string;
  readonly steps: readonly Step[];
  /** How many inputs and checks of `steps` have been played. */
  readonly position: number;
  /** How many printed bytes have been torn off. */
  readonly tornOff: number;
  /** What the tools have printed, if anything. On the paper it follows what the program has. */
  readonly toolPaper?: Uint8Array;
}

export interface StoredFile {
  readonly program: string;
  readonly name: string;
  /** The newest comes first. `null` is a deletion. */
  readonly versions: readonly (Uint8Array | null)[];
}

export interface Printout {
  readonly id: string;
  readonly savedAt: number;
  readonly program: string;
  readonly bytes: Uint8Array;
}

interface Schema extends DBSchema {
  disks: { key: string; value: Disk };
  runs: { key: string; value: StoredRun };
  files: { key: [string, string]; value: StoredFile };
  printouts: { key: string; value: Printout };
  settings: { key: string; value: unknown };
}

type Database = IDBPDatabase<Schema>;
export type Transaction = IDBPTransaction<Schema, StoreNames<Schema>[], 'readwrite'>;

let opening: Promise<Database> | undefined;
let hasFailed = false;

function open(): Promise<Database> {
  return openDB<Schema>(NAME, VERSION, {
    upgrade(database) {
      database.createObjectStore('disks');
      database.createObjectStore('runs', { keyPath: 'id' });
      database.createObjectStore('files', { keyPath: ['program', 'name'] });
      database.createObjectStore('printouts', { keyPath: 'id' });
      database.createObjectStore('settings');
    },
    // A later release in another tab wants to migrate.
    blocking: () => void opening?.then((database) => database.close()),
  });
}

/** Gives undefined if storage fails. Everything is in memory too, so play goes on. */
export async function stored<Result>(work: (database: Database) => Promise<Result>): Promise<Result | undefined> {
  try {
    opening ??= open();
    return await work(await opening);
  } catch (error) {
    const advice = 'You can go on playing, but download your files, printouts and scenario before you leave.';
    if (!hasFailed) tell(`This browser's storage is failing (${messageOf(error)}). ${advice}`, 'problem');
    hasFailed = true;
    return undefined;
  }
}

/** All of `work` is stored, or none of it. It may await nothing but the transaction's requests. */
export function storedTogether<Result>(
  work: (transaction: Transaction) => Promise<Result>,
): Promise<Result | undefined> {
  return stored(async (database) => {
    const transaction = database.transaction([...database.objectStoreNames], 'readwrite');
    const working = work(transaction).catch((error) => {
      // A request that failed has aborted it already.
      if (!transaction.error) transaction.abort();
      throw error;
    });
    return (await Promise.all([working, transaction.done]))[0];
  });
}

/** Once storage has failed it may lack something that is in memory, and must not replace what is there. */
export function isUpToDate(): boolean {
  return !hasFailed;
}

export function newId(): string {
  return crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
}
