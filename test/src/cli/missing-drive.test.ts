// Windows's rules for paths, on a computer whose only drive is an empty C:.
import { beforeEach, expect, test, vi } from 'vitest';
import { isInside, realPath, requireWritableFolder } from '../../../src/cli/folders.ts';

const drives = vi.hoisted(() => ({
  lookups: 0,
  has(file: string) {
    if (++this.lookups > 100) throw new Error('the search does not end');
    return file === 'C:\\';
  },
}));

vi.mock('node:path', async (original) => ({ default: (await original<typeof import('node:path')>()).win32 }));
vi.mock('node:fs', async (original) => ({
  ...(await original<typeof import('node:fs')>()),
  existsSync: (file: string) => drives.has(file),
  lstatSync: (file: string) => (drives.has(file) ? {} : undefined),
  realpathSync: (file: string) => file,
  accessSync: () => {},
}));

beforeEach(() => {
  drives.lookups = 0;
});

test.each([
  ['Q:\\games\\out', 'Q:\\'],
  ['Q:\\', 'Q:\\'],
  ['\\\\server\\share\\out', '\\\\server\\share\\'],
])('%s is on a missing drive', (folder, drive) => {
  expect(realPath(folder)).toBe(folder);
  expect(isInside('C:\\disk', folder)).toBe(false);
  expect(() => requireWritableFolder(folder)).toThrow(`${folder}: there is no drive ${drive}`);
});

test('a new folder on a drive that exists is accepted', () => {
  expect(realPath('C:\\games\\out')).toBe('C:\\games\\out');
  expect(() => requireWritableFolder('C:\\games\\out')).not.toThrow();
});
