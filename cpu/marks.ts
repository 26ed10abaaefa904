// Marks each instruction in RAM that runs, and each way that a conditional jump goes. Coverage is made from these.
//
// One address can hold several instructions in turn, as when a program unpacks itself. So the marks belong to sites, and
// a site is one instruction at one address. The interpreter numbers each site as it first runs. The compiler takes only
// instructions that have a number, and a block then sets their marks with one store each.
import type { Core } from './core.ts';
import { type Instruction, type Operand, offsetAfter, physicalAddress } from './instruction.ts';
import { isConditional, willJump } from './operations/control.ts';

/** A site has two marks. The first says that it ran without jumping, and only a conditional jump has the second. */
export const WAY = { on: 0, jump: 1 } as const;
export const MARKS_PER_SITE = 2;
export const MOST_SITES = 0x40000;

export interface Site {
  /** This is CS as it was when the site first ran. */
  readonly segment: number;
  readonly instruction: Instruction;
}

export interface MarksSnapshot {
  readonly sites: readonly Site[];
  readonly marks: Uint8Array;
}

/** So many of an instruction's bytes can be compared at once, as two 32-bit numbers. */
const QUICK_BYTES = 8;

/** Gives the offset that a relative jump or call leads to. */
export function nearTargetOf({ mnemonic, operands: [target] }: Instruction): number | undefined {
  const isTransfer = mnemonic === 'jmp' || mnemonic === 'call' || isConditional(mnemonic);
  return isTransfer && target.kind === 'immediate' ? target.value : undefined;
}

function operandShape(operand: Operand): string {
  const { kind, width } = operand;
  if (kind === 'register') return `${kind} ${width} ${operand.register}`;
  return kind === 'memory' ? `${kind} ${width} ${operand.segment} ${operand.base} ${operand.index}` : kind;
}

/**
 * Two instructions at one address are the same if their shapes are. A shape leaves out constants, because the loader and
 * programs patch those. It keeps the distance of a jump, which decides where the code goes.
 */
export function shapeOf(instruction: Instruction): string {
  const { mnemonic, length, repeat, operands } = instruction;
  const target = nearTargetOf(instruction);
  const distance = target === undefined ? '' : (target - offsetAfter(instruction)) & 0xffff;
  return [mnemonic, length, repeat, distance, ...operands.map(operandShape)].join();
}

export class Marks {
  /** A site's number is its index here. */
  readonly sites: Site[] = [];
  private readonly numbers = new Map<string, number>();
  /** For each address, one more than the number of the site that was last seen there. */
  private readonly latest: Int32Array;
  /** For each site, its bytes as they were last seen. */
  private readonly lowBytes: number[] = [];
  private readonly highBytes: number[] = [];

  /** `onNewSite` is called before a site first runs. It must throw rather than let there be over MOST_SITES. */
  constructor(
    private readonly ram: DataView,
    private readonly marks: Uint8Array,
    private readonly onNewSite: (site: Site) => void,
  ) {
    this.latest = new Int32Array(ram.byteLength);
  }

  /** Call this just before the instruction at CS:IP is interpreted. */
  mark(core: Core, instruction: Instruction): void {
    const address = physicalAddress(core.cs, core.ip);
    if (address >= this.latest.length) return;
    const site = this.numberAt(address, instruction) ?? this.add(address, { segment: core.cs, instruction });
    this.marks[MARKS_PER_SITE * site + (willJump(core, instruction) ? WAY.jump : WAY.on)] = 1;
  }

  /** The instruction must be the one that is at that address now. Gives undefined if it has never run there. */
  numberAt(address: number, instruction: Instruction): number | undefined {
    const { length } = instruction;
    if (length > QUICK_BYTES || address + QUICK_BYTES > this.latest.length) return this.lookUp(address, instruction);
    const low = this.ram.getInt32(address, true) << (8 * Math.max(0, 4 - length));
    const high = length > 4 ? this.ram.getInt32(address + 4, true) << (8 * (QUICK_BYTES - length)) : 0;
    const latest = this.latest[address] - 1;
    const isUnchanged = latest >= 0 && this.lowBytes[latest] === low && this.highBytes[latest] === high;
    if (isUnchanged && this.sites[latest].instruction.length === length) return latest;

    const site = this.lookUp(address, instruction);
    if (site === undefined) return undefined;
    this.latest[address] = site + 1;
    this.lowBytes[site] = low;
    this.highBytes[site] = high;
    return site;
  }

  has(site: number, way: number): boolean {
    return this.marks[MARKS_PER_SITE * site + way] !== 0;
  }

  snapshot(): MarksSnapshot {
    return { sites: this.sites, marks: this.marks.slice(0, MARKS_PER_SITE * this.sites.length) };
  }

  /** Sites keep their numbers, since blocks hold them. Those that came after the snapshot are left unmarked. */
  restore({ sites, marks }: MarksSnapshot): void {
    if (sites !== this.sites) throw new Error('a snapshot with coverage can go back only into its own session');
    this.marks.fill(0, marks.length, MARKS_PER_SITE * this.sites.length).set(marks);
  }

  private lookUp(address: number, instruction: Instruction): number | undefined {
    return this.numbers.get(`${address} ${shapeOf(instruction)}`);
  }

  private add(address: number, site: Site): number {
    this.onNewSite(site);
    const number = this.sites.push(site) - 1;
    this.numbers.set(`${address} ${shapeOf(site.instruction)}`, number);
    this.lowBytes.push(0);
    this.highBytes.push(0);
    return number;
  }
}
