// Git for Windows cannot check out a repository that holds one of these paths.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from './support/needs.ts';

const DEVICE = /^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\.|$)/i;
const BAD_CHARACTER = /[<>:"\\|?*\p{Cc}]|[. ]$/u;

function isRefused(file: string) {
  return file.split('/').some((name) => DEVICE.test(name) || BAD_CHARACTER.test(name));
}

test('the rule knows the names that Windows refuses', () => {
  expect(['a/lpt1.prn', 'AUX/b', 'nul', 'a:b', 'a./b', 'a '].filter((file) => !isRefused(file))).toEqual([]);
  expect(['a/printer.prn', 'console.ts', '.ci/run', '&10'].filter(isRefused)).toEqual([]);
});

test('Windows takes every committed path, and no two differ only in case', (context) => {
  if (!existsSync(path.join(ROOT, '.git'))) context.skip('this copy is not a Git clone');
  const files = execFileSync('git', ['ls-files', '-z'], { cwd: ROOT, encoding: 'utf8' }).split('\0');
  expect(files.filter(isRefused), 'rename lpt1.prn to printer.prn').toEqual([]);
  expect(new Set(files.map((file) => file.toLowerCase())).size).toBe(new Set(files).size);
});
