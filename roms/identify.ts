// Which releases a disk holds, by their hashes.
import { type Disk, hashOf } from './disk.ts';
import type { Release } from './release.ts';

export interface Identification {
  readonly program: string;
  readonly title: string;
  readonly executable: 'original' | 'unknown' | 'missing';
  /** The port cannot start without these data files. */
  readonly missing: string[];
  /** These data files are not as published. */
  readonly altered: string[];
  readonly summary: string;
}

/** Gives one for each release of which the disk has any file. */
export function identify(disk: Disk, releases: readonly Release[]): Identification[] {
  return releases.flatMap((release) => {
    const stateOf = (name: string, hash: string): Identification['executable'] => {
      const bytes = disk.get(name);
      if (!bytes) return 'missing';
      return hashOf(bytes) === hash ? 'original' : 'unknown';
    };
    const data = Object.entries(release.dataFiles).map(([name, hash]) => ({ name, state: stateOf(name, hash) }));
    const namesThatAre = (wanted: string): string[] =>
      data.filter(({ state }) => state === wanted).map(({ name }) => name);
    const found = {
      executable: stateOf(release.executable, release.executableHash),
      missing: namesThatAre('missing'),
      altered: namesThatAre('unknown'),
    };
    if (found.executable === 'missing' && found.missing.length === data.length) return [];
    return [{ program: release.program, title: release.title, ...found, summary: summarise(release, found) }];
  });
}

function summarise(
  release: Release,
  { executable, missing, altered }: Pick<Identification, 'executable' | 'missing' | 'altered'>,
): string {
  const are = (names: string[]): string => `${names.join(', ')} ${names.length === 1 ? 'is' : 'are'}`;
  const remarks = [
    missing.length > 0 && `${are(missing)} missing, so it cannot be played`,
    altered.length > 0 && `${are(altered)} altered`,
    executable === 'missing' && `${release.executable} is missing, so the original cannot be run`,
    executable === 'unknown' && `${release.executable} is an unknown version, which the port may not match`,
  ].filter(Boolean);
  return `${release.title}: ${remarks.join('; ') || 'complete and unaltered'}.`;
}
