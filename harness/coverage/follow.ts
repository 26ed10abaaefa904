// Finds the code that did not run, by following it from all that did: both ways of each jump, calls and what they come
// back to, and jump tables. docs/coverage.md says what this cannot find.
import { isConditional } from '../../cpu/operations/control.ts';
import {
  type Address,
  addressAfter,
  codeAt,
  endsProgram,
  identityOf,
  isCall,
  isJump,
  isReturn,
  offsetOf,
  targetOf,
} from './code.ts';
import { tableTargets } from './jump-tables.ts';
import { AH, KnownValues } from './known-values.ts';
import type { Executed, Located } from './recorder.ts';
import { Returns } from './returns.ts';

/** A table's limit and a DOS function's number are looked for this many instructions back. */
const LONGEST_TRAIL = 8;

export interface Followed {
  /** These instructions never ran. */
  readonly unrun: readonly Located[];
  /** These jumps and calls go through a pointer, and may lead to code that was not found. */
  readonly untold: ReadonlySet<string>;
}

export function follow(executed: readonly Executed[]): Followed {
  return new Follower(executed).followAll();
}

class Follower {
  private readonly returns: Returns;
  private readonly found: Map<string, Located>;
  private readonly offsetsRun: ReadonlySet<number>;
  /** For each instruction, one that leads to it. */
  private readonly predecessors = new Map<Located, Located>();
  private readonly unrun: Located[] = [];
  private readonly untold = new Set<string>();

  /** Each run's instructions come in the order in which they first ran, so a trail is known before it is needed. */
  constructor(private readonly executed: readonly Executed[]) {
    this.found = new Map(executed.map((code) => [identityOf(code), code]));
    this.offsetsRun = new Set(executed.map(({ offset }) => offset));
    const returned = executed.filter(
      (code) => isCall(code.instruction) && this.offsetsRun.has(offsetOf(addressAfter(code))),
    );
    this.returns = new Returns(new Set(returned.flatMap((call) => targetOf(call) ?? []).map(offsetOf)));
  }

  followAll(): Followed {
    const { unrun, untold } = this;
    for (const code of this.executed)
      for (const address of this.successorsOf(code)) this.reach(address, code, this.hasGone(code, address));
    // This list grows as it is read.
    for (const code of unrun) for (const address of this.successorsOf(code)) this.reach(address, code, false);
    return { unrun, untold };
  }

  /** Where the program has gone, what it ran is known. The image may be from before it wrote that code. */
  private hasGone(from: Executed, address: Address): boolean {
    if (!isConditional(from.instruction.mnemonic)) return this.offsetsRun.has(offsetOf(address));
    return address.ip === addressAfter(from).ip ? from.wentOn : from.jumped;
  }

  private reach(address: Address, from: Located, hasGone: boolean): void {
    const code = codeAt(address);
    if (!code) return;
    const known = this.found.get(identityOf(code));
    if (!known && hasGone) return;
    if (!known) {
      this.found.set(identityOf(code), code);
      this.unrun.push(code);
    }
    if (!this.predecessors.has(known ?? code)) this.predecessors.set(known ?? code, from);
  }

  private successorsOf(code: Located): Address[] {
    const { instruction } = code;
    if (isReturn(instruction)) return [];
    if (isCall(instruction)) return [...this.targetsOf(code), ...this.returns.after(code)];
    if (isJump(instruction)) return this.targetsOf(code);
    if (isConditional(instruction.mnemonic)) return [addressAfter(code), ...this.targetsOf(code)];
    return instruction.mnemonic === 'int' && endsProgram(instruction, this.ahBefore(code)) ? [] : [addressAfter(code)];
  }

  private targetsOf(code: Located): Address[] {
    const target = targetOf(code);
    const targets = target ? [target] : tableTargets(this.trailOf(code));
    if (!targets) this.untold.add(identityOf(code));
    return targets ?? [];
  }

  private trailOf(code: Located): Located[] {
    const trail: Located[] = [];
    for (let at: Located | undefined = code; at && trail.length < LONGEST_TRAIL; at = this.predecessors.get(at))
      trail.push(at);
    return trail;
  }

  private ahBefore(code: Located): number | undefined {
    const values = KnownValues.atEntry({ inlineByte: () => 0, touched: new Set() });
    for (const { instruction } of this.trailOf(code).slice(1).reverse()) {
      if (isCall(instruction) || instruction.mnemonic === 'int') values.forgetAfterCall();
      else if (!isJump(instruction) && !isConditional(instruction.mnemonic)) values.apply(instruction);
    }
    const ah = values.get(AH);
    return ah?.origin === 'constant' ? ah.value : undefined;
  }
}
