// An account says why each branch of a program's own code that no scenario takes is left so. docs/coverage.md defines
// its file.
import { z } from 'zod';
import { InputError, within } from '../../roms/input-error.ts';
import { parseJson, validate } from '../validate.ts';
import { type Branch, branchesOf, type CoverageSummary, isTaken, WAYS } from './coverage.ts';
import { formatBranch, formatOffset } from './notation.ts';

const ACCOUNT_VERSION = 1;

/** The kinds of reason, each with its meaning. */
export const KINDS = {
  impossible: 'no input or disk can lead there',
  departure: 'the port departs from the original there on purpose',
  'dos-failure': 'it needs a failure of DOS that the machine does not model',
} as const;
export type Kind = keyof typeof KINDS;
const KIND_NAMES = Object.keys(KINDS) as Kind[];

export interface AccountEntry {
  /** Each is written as `formatBranch` does it. */
  readonly branches: readonly string[];
  readonly kind: Kind;
  readonly reason: string;
}

export interface Account {
  /** This is a program's name, or an executable's. */
  readonly program: string;
  readonly entries: readonly AccountEntry[];
}

export interface StaleBranch {
  readonly branch: string;
  readonly why: string;
}

export interface AccountCheck {
  readonly account: Account;
  /** The entry for each untaken branch that has one, by the branch's name. */
  readonly explained: ReadonlyMap<string, AccountEntry>;
  readonly unexplained: readonly Branch[];
  /** The account lists these, and they are not untaken branches of the program's own code. */
  readonly stale: readonly StaleBranch[];
}

const text = z.string('must be text');
const BRANCH = /^([0-9a-f]{1,5}) (jump|fall|both)$/i;

const FILE = z.strictObject(
  {
    version: z.literal(ACCOUNT_VERSION, `must be ${ACCOUNT_VERSION}`),
    program: text,
    entries: z.array(z.unknown(), 'must be a list'),
  },
  'must be an object with "version", "program" and "entries"',
);

const ENTRY = z.strictObject(
  {
    branches: z
      .array(
        text.regex(BRANCH, 'must be an offset in hexadecimal and jump, fall or both, as in "1A2B fall"'),
        'must be a list',
      )
      .min(1, 'must name at least one branch'),
    kind: z.enum(KIND_NAMES, `must be one of ${KIND_NAMES.join(', ')}`),
    reason: text.trim().min(1, 'must give the reason'),
  },
  'must be an object with "branches", "kind" and "reason"',
);

function branchesNamed(name: string): string[] {
  const [offset, way] = name.toLowerCase().split(' ');
  return (way === 'both' ? WAYS : [way]).map((each) => `${formatOffset(Number.parseInt(offset, 16))} ${each}`);
}

/** Throws an InputError that names the entry and field at fault. */
export function parseAccount(bytes: Uint8Array): Account {
  const { program, entries } = validate(FILE, parseJson(bytes));
  const listed = new Set<string>();
  const parseEntry = (value: unknown): AccountEntry => {
    const entry = validate(ENTRY, value);
    const branches = entry.branches.flatMap(branchesNamed);
    for (const branch of branches) {
      if (listed.has(branch)) throw new InputError(`${branch} is listed twice`);
      listed.add(branch);
    }
    return { ...entry, branches };
  };
  return { program, entries: entries.map((value, index) => within(`entry ${index + 1}`, () => parseEntry(value))) };
}

export function untakenBranches({ lines }: CoverageSummary): Branch[] {
  return branchesOf(lines).filter((branch) => branch.line.isOwn && !isTaken(branch));
}

export function checkAccount(account: Account, summary: CoverageSummary): AccountCheck {
  const listed = new Map(account.entries.flatMap((entry) => entry.branches.map((name) => [name, entry] as const)));
  const all = new Map(branchesOf(summary.lines).map((branch) => [formatBranch(branch), branch]));
  const untaken = untakenBranches(summary);
  const untakenNames = new Set(untaken.map(formatBranch));
  return {
    account,
    explained: new Map([...listed].filter(([name]) => untakenNames.has(name))),
    unexplained: untaken.filter((branch) => !listed.has(formatBranch(branch))),
    stale: [...listed.keys()]
      .filter((name) => !untakenNames.has(name))
      .map((name) => ({ branch: name, why: whyStale(all.get(name)) })),
  };
}

function whyStale(branch: Branch | undefined): string {
  if (!branch) return 'no conditional jump was found there';
  return branch.line.isOwn ? `${branch.line.first[branch.way]} takes it` : "it is outside the program's own code";
}

export function isSettled({ unexplained, stale }: AccountCheck): boolean {
  return unexplained.length === 0 && stale.length === 0;
}

export function countByKind({ explained }: AccountCheck): Record<Kind, number> {
  const kinds = Array.from(explained.values(), ({ kind }) => kind);
  return Object.fromEntries(KIND_NAMES.map((kind) => [kind, kinds.filter((each) => each === kind).length])) as Record<
    Kind,
    number
  >;
}

export function describeCheck(check: AccountCheck): string {
  const kinds = Object.entries(countByKind(check)).map(([kind, number]) => `${number} ${kind}`);
  return `${check.explained.size} explained (${kinds.join(', ')}), ${check.unexplained.length} unexplained, ${check.stale.length} stale`;
}
