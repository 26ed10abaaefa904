// The list in programs.ts, in the forms that the hosts need.
import type { Definition } from '../harness/definition.ts';
import { InputError } from '../roms/input-error.ts';
import type { Release } from '../roms/release.ts';
import * as listed from './programs.ts';

export type ProgramName = keyof typeof listed;

const BY_NAME: { readonly [Name in ProgramName]: Definition<Name> } = listed;

/** The newest comes first, and the page opens on it. */
export const PROGRAMS: readonly Definition<ProgramName>[] = Object.values(BY_NAME).sort(
  (a, b) => (b.guide.year ?? 0) - (a.guide.year ?? 0) || (a.name < b.name ? -1 : 1),
);

export const RELEASES: readonly Release<ProgramName>[] = PROGRAMS.flatMap(({ release }) => release ?? []);

export function programNamed(name: string): Definition<ProgramName> {
  const found = PROGRAMS.find((program) => program.name === name);
  if (found) return found;
  throw new InputError(
    `there is no program "${name}"; the programs are ${PROGRAMS.map(({ name }) => name).join(', ')}`,
  );
}

/** Gives "A, B or C". */
export function anyOf(names: readonly string[]): string {
  return new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(names);
}

/** Names the programs that a user's disk could hold, for a message about one that holds none. */
export function titlesWithReleases(): string {
  return anyOf(RELEASES.map(({ program }) => BY_NAME[program].guide.title));
}
