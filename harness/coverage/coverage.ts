// Adds up the runs of one executable, and counts what they covered.
import { isConditional } from '../../cpu/operations/control.ts';
import { identityOf } from './code.ts';
import { follow } from './follow.ts';
import type { Executed, Located, RunCoverage } from './recorder.ts';

/** The two ways that a conditional jump can go, as users see them named. */
export const WAYS = ['jump', 'fall'] as const;
export type Way = (typeof WAYS)[number];

/** For each thing that an instruction has done, the name of the first run in which it did. */
interface Firsts {
  readonly ran?: string;
  readonly jump?: string;
  readonly fall?: string;
}

export interface Line extends Located {
  readonly first: Firsts;
  readonly isOwn: boolean;
  /** It jumps or calls through a pointer, and so may lead to code that was not found. */
  readonly isUntold: boolean;
}

export interface Branch {
  readonly line: Line;
  readonly way: Way;
}

export interface Totals {
  readonly instructions: { readonly executed: number; readonly total: number };
  /** A conditional jump counts as two branches. */
  readonly branches: { readonly taken: number; readonly total: number };
}

export interface CoverageSummary {
  /** This is the program's own code. */
  readonly own: Totals;
  /** This takes in its libraries too. */
  readonly all: Totals;
  /** Every instruction that ran or can be reached from one that did, in order of offset. */
  readonly lines: readonly Line[];
  /** The most instructions that any one run executed outside the image. They are not counted. */
  readonly outside: number;
  readonly ownCodeEnd: number | undefined;
}

export class Coverage {
  private readonly executed = new Map<string, Executed & { readonly first: Firsts }>();
  private outside = 0;

  /** With no offset at which the program's own code ends, all of it is its own. */
  constructor(private readonly ownCodeEnd?: number) {}

  add(name: string, { executed, outside }: RunCoverage): void {
    this.outside = Math.max(this.outside, outside);
    for (const code of executed) {
      const identity = identityOf(code);
      const earlier = this.executed.get(identity);
      const ways = isConditional(code.instruction.mnemonic) && {
        ...(code.jumped && { jump: name }),
        ...(code.wentOn && { fall: name }),
      };
      this.executed.set(identity, {
        ...(earlier ?? code),
        wentOn: code.wentOn || earlier?.wentOn === true,
        jumped: code.jumped || earlier?.jumped === true,
        first: { ran: name, ...ways, ...earlier?.first },
      });
    }
  }

  /** Following the code takes a second or so for a large program. */
  summary(): CoverageSummary {
    const { ownCodeEnd, outside } = this;
    const executed = [...this.executed.values()];
    const { unrun, untold } = follow(executed);
    const lines = [...executed, ...unrun.map((code) => ({ ...code, first: {} }))]
      .map((code): Line => {
        const { offset, segment, instruction, image, first } = code;
        const isOwn = ownCodeEnd === undefined || offset < ownCodeEnd;
        return { offset, segment, instruction, image, first, isOwn, isUntold: untold.has(identityOf(code)) };
      })
      .sort((one, other) => one.offset - other.offset);
    return { own: totalsOf(lines.filter(({ isOwn }) => isOwn)), all: totalsOf(lines), lines, outside, ownCodeEnd };
  }
}

export function branchesOf(lines: readonly Line[]): Branch[] {
  return lines.flatMap((line) => (isConditional(line.instruction.mnemonic) ? WAYS.map((way) => ({ line, way })) : []));
}

export function isTaken({ line, way }: Branch): boolean {
  return line.first[way] !== undefined;
}

export function hasRun({ first }: Line): boolean {
  return first.ran !== undefined;
}

export function totalsOf(lines: readonly Line[]): Totals {
  const branches = branchesOf(lines);
  return {
    instructions: { executed: lines.filter(hasRun).length, total: lines.length },
    branches: { taken: branches.filter(isTaken).length, total: branches.length },
  };
}
