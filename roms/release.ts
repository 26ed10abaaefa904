// The known releases: which files each program needs, and their SHA-256 as published.

import { HAND_NAME } from '../src/scramble/formats/artwork.ts';
import { refuseDamaged } from './damage.ts';
import type { Disk } from './disk.ts';
import { InputError } from './input-error.ts';

export const PROGRAM_NAMES = ['scramble', 'gramarcy', 'bag'] as const;
export type ProgramName = (typeof PROGRAM_NAMES)[number];

/** The origin of PCjs's copy of the PC-SIG library. */
export const PUBLIC_COPIES = 'https://pcsigdisks.pcjs.org';

export interface Release {
  readonly title: string;
  /** Its floppy image under `PUBLIC_COPIES`, starting with `/`. */
  readonly publicPath: string;
  readonly executable: string;
  readonly executableHash: string;
  /** With the free disk's artwork put into it. */
  readonly freeExecutableHash?: string;
  /** The files that the port and the original both read. */
  readonly dataFiles: Readonly<Record<string, string>>;
}

/** BAG was a printed listing, and has no disk. */
export const RELEASES: Readonly<Partial<Record<ProgramName, Release>>> = {
  scramble: {
    title: 'Scramble 1.0 (PC-SIG disk 2448)',
    publicPath: '/pcx86/sw/misc/pcsig/2000-2999/DISK2448/DISK2448.json',
    executable: 'SCRAMBLE.EXE',
    executableHash: '49468bd5343392114bc36d086635fcd98903ad914fdc091360df0929a9ee969f',
    freeExecutableHash: '9ee4c054255443aafe251aca2ef83b6c1f33f802bc77e0649f54232378d73681',
    dataFiles: {
      'SCRAMBLE.PBM': '6f2ce6e7a11c4c99d57c07e7336bfe7a7c410528706c162236b842ba462786e1',
      'FONT.BIN': 'db89dfaab963d862ac55c4053b339d3bdeaa876374b8ef3a4fd9f6bca759ab20',
      'SCRAMDIC.DCT': '78dec07bfe99ebd731fcbc912985a39085570c4446ffbc95fe8dc6bfe46528fc',
    },
  },
  gramarcy: {
    title: 'Gramarcy (PC-SIG disk 1158)',
    publicPath: '/pcx86/sw/misc/pcsig/1000-1999/DISK1158/DISK1158.json',
    executable: 'GRAMARCY.EXE',
    executableHash: '3417d03b75ed7eee048bb315ff48164e12e144ef7621012d2c023789f575bbbc',
    dataFiles: {
      '&4': '9c1aff4de0524633a68d4781e720d7ac321f8b9dd5cfa2c6ea0fe71d76f567a4',
      '&5': '073b7013662b0e2f3ef384b615e0b00d35084fb200d69cbafd8c05b5a6b6c114',
      '&6': 'f67a07e4bee71208fe94d6df1fe0f0b4d7dba1d9a8290c842c5bfcf558a7a24a',
      '&7': 'c4f52238148887488d3e7913063dd78d904c1c0012a85416395ddc8d94c74611',
      '&8': '981294f6aca680010981d7108a1999b5194b783ba21ff610fc9d09ec6df7de12',
      '&9': '67ffd1bcd622d2a1efe96372dd09749eb815e14e28390e1069ef8a23ab9b9c41',
      '&10': '1415689e4e03fdce4a8ab2206d6fc3b10c83cac857d5a26b0bb330397799e24f',
      '&11': '63856c7db39b067cbb07ba359945cca12a9ab1dffa4022ad224cf3f39ce043d9',
      'GRAMARCY.URN': '73ad43c7154f34ebded4a766634e6455e9a496e134bdd4e2e5b017800f6d37f5',
    },
  },
};

export const PUBLISHED_PROGRAMS: readonly ProgramName[] = PROGRAM_NAMES.filter((program) => RELEASES[program]);

export function dataFileNames(program: ProgramName): string[] {
  return Object.keys(RELEASES[program]?.dataFiles ?? {});
}

/** The executable and the data files, with their hashes. */
export function releaseFiles(program: ProgramName): Record<string, string> {
  const release = RELEASES[program];
  return release ? { [release.executable]: release.executableHash, ...release.dataFiles } : {};
}

const RELEASE_FILE_NAMES = new Set(PUBLISHED_PROGRAMS.flatMap((program) => Object.keys(releaseFiles(program))));

export function isReleaseFile(name: string): boolean {
  return RELEASE_FILE_NAMES.has(name);
}

/** Refuses a disk on which a file that the program reads is missing or damaged. */
export function requireDataFiles(program: ProgramName, disk: Disk): void {
  const missing = dataFileNames(program).filter((name) => !disk.has(name));
  if (missing.length > 0) throw new InputError(`the disk lacks ${missing.join(', ')}, which ${program} needs`);
  for (const name of [...dataFileNames(program), ...(program === 'scramble' ? [HAND_NAME] : [])]) {
    const bytes = disk.get(name);
    if (bytes) refuseDamaged(name, bytes);
  }
}
