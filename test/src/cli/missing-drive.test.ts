import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { isInside, realPath, requireWritableFolder } from '../../../src/cli/folders.ts';
import { replaceBuiltIns } from '../../support/built-ins.ts';

/** Works by Windows's rules for paths, on a computer whose only drive is an empty C:. */
function onWindows<Result>(work: () => Result) {
  let lookups = 0;
  const exists = (file: string) => {
    if (++lookups > 100) throw new Error('the search does not end');
    return file === 'C:\\';
  };
  const restores = [
    replaceBuiltIns(path, path.win32),
    replaceBuiltIns(fs, {
      existsSync: exists,
      lstatSync: (file: string) => (exists(file) ? {} : undefined),
      realpathSync: (file: string) => file,
      accessSync: () => {},
    }),
  ];
  try {
    return work();
  } finally {
    for (const restore of restores) restore();
  }
}

test.each([
  ['Q:\\games\\out', 'Q:\\'],
  ['Q:\\', 'Q:\\'],
  ['\\\\server\\share\\out', '\\\\server\\share\\'],
])('%s is on a missing drive', (folder, drive) => {
  expect(onWindows(() => realPath(folder))).toBe(folder);
  expect(onWindows(() => isInside('C:\\disk', folder))).toBe(false);
  expect(() => onWindows(() => requireWritableFolder(folder))).toThrow(`${folder}: there is no drive ${drive}`);
});

test('a new folder on a drive that exists is accepted', () => {
  expect(onWindows(() => realPath('C:\\games\\out'))).toBe('C:\\games\\out');
  expect(() => onWindows(() => requireWritableFolder('C:\\games\\out'))).not.toThrow();
});
