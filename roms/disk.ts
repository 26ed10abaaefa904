import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';

/** The files of one DOS directory, by upper-case 8.3 name. Nobody changes the bytes in place. */
export type Disk = ReadonlyMap<string, Uint8Array>;

const NAME_CHARACTER = "[A-Z0-9!#$%&'()@^_`{}~\\x80-\\xff-]";
const DOS_NAME = new RegExp(`^${NAME_CHARACTER}{1,8}(\\.${NAME_CHARACTER}{1,3})?$`);

/** DOS folds only the letters a to z. */
export function upperCaseName(name: string): string {
  return name.replace(/[a-z]/g, (letter) => letter.toUpperCase());
}

/** Whether this is an 8.3 name, in any case. Such a name can never be a path. */
export function isDosName(name: string): boolean {
  return DOS_NAME.test(upperCaseName(name));
}

export function hashOf(bytes: Uint8Array): string {
  return bytesToHex(sha256(bytes));
}

/** DOS name to SHA-256, in order of name. */
export function hashesOf(disk: Disk): Record<string, string> {
  return Object.fromEntries(
    [...disk].sort(([a], [b]) => (a < b ? -1 : 1)).map(([name, bytes]) => [name, hashOf(bytes)]),
  );
}
