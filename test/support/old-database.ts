// test/src/web/database-1.json is a dump of what release 0.1.0's page stored while it was played, so it is never edited.
// To keep it small, bytes are `{ pieces }`, each a string or a range of a free disk's file: `["PROGRAM/NAME", from, to]`.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import type { Page } from 'puppeteer-core';
import type { Start, Step } from '../../harness/scenario/scenario.ts';
import { textOf } from '../../roms/bytes.ts';
import type { ProgramName } from '../../src/catalogue.ts';
import { freeDisk } from './machine.ts';
import { ROOT } from './needs.ts';

type Piece = string | [file: string, from: number, to: number];

interface Dump<Bytes> {
  disks: Record<string, Record<string, Bytes>>;
  runs: { id: string; savedAt: number; start: Start; steps: Step[]; position: number; disk: string; files: string }[];
  files: { program: string; name: string; versions: (Bytes | null)[] }[];
  printouts: { id: string; bytes: Bytes }[];
  settings: Record<string, unknown>;
}

function textOfPiece(piece: Piece): string {
  if (typeof piece === 'string') return piece;
  const [program, name] = piece[0].split('/');
  const file = freeDisk(program as ProgramName).get(name) ?? new Uint8Array();
  return textOf(file.subarray(piece[1], piece[2]));
}

/** `wrap` is given each run of bytes as a string. */
export function oldDatabase<Bytes>(wrap: (text: string) => Bytes): Dump<Bytes> {
  const json = readFileSync(path.join(ROOT, 'test/src/web/database-1.json'), 'utf8');
  return JSON.parse(json, (_, value) => (value?.pieces ? wrap(value.pieces.map(textOfPiece).join('')) : value));
}

/** The page must be at the site's origin, and not running the workbench. */
export function writeOldDatabase(page: Page) {
  const json = JSON.stringify(oldDatabase((text) => ({ base64: btoa(text) })));
  return page.evaluate(async (json) => {
    const dump: Dump<Uint8Array> = JSON.parse(json, (_, value) =>
      value?.base64 === undefined ? value : Uint8Array.from(atob(value.base64), (byte) => byte.charCodeAt(0)),
    );
    const opening = indexedDB.open('crosscheck', 1);
    opening.onupgradeneeded = () => {
      const database = opening.result;
      const disks = database.createObjectStore('disks');
      for (const [key, files] of Object.entries(dump.disks)) disks.put(new Map(Object.entries(files)), key);
      const settings = database.createObjectStore('settings');
      for (const [key, value] of Object.entries(dump.settings)) settings.put(value, key);
      for (const name of ['runs', 'files', 'printouts'] as const) {
        const store = database.createObjectStore(name, { keyPath: name === 'files' ? ['program', 'name'] : 'id' });
        for (const record of dump[name]) store.put(record);
      }
    };
    await new Promise((resolve) => opening.addEventListener('success', resolve));
    opening.result.close();
  }, json);
}
