// Works out where a call comes back to. Most routines return to the next instruction, but some end the program, and some
// read data that follows the call and return past it. A BASIC run-time also takes the targets of GOSUB and ON GOTO from
// there. To decode such data as code would fill the total with branches that do not exist.
//
// So every path through the routine is followed, keeping track of what it does with its return address.
import { offsetAfter, signed } from '../../cpu/instruction.ts';
import { isConditional } from '../../cpu/operations/control.ts';
import { REGISTER } from '../../cpu/registers.ts';
import {
  type Address,
  addressAfter,
  codeAt,
  endsProgram,
  identityOf,
  inSameSegment,
  isCall,
  isJump,
  isReturn,
  offsetOf,
  targetOf,
  wordAt,
} from './code.ts';
import { byteAt } from './image.ts';
import { AH, ENTRY_SP, type Known, KnownValues, register } from './known-values.ts';
import type { Located } from './recorder.ts';

/** This bounds the work on one routine, not counting those that it calls. */
const MOST_STEPS = 10_000;
/** A routine that seems to return to more places than this has a loop over its data whose end could not be told. */
const MOST_RETURNS = 3;
/** Routines that call each other more deeply than this are taken to return in the plain way. */
const MOST_DEPTH = 200;

const MOST_OPEN_CALLS = 2;
/** Paths that differ only in SP are followed this often, since one that has lost track of SP may come first. */
const MOST_STACK_DEPTHS = 3;

const CX = register(REGISTER.cx);

type Popped = number | 'varies' | 'its return address';

/** What a routine does, as its caller sees it. */
interface Behaviour {
  /** It returns past each of these numbers of bytes. There are none if it never returns. */
  readonly skips: readonly number[];
  /** It goes to these offsets in the caller's segment, which it reads from those bytes. */
  readonly targets: readonly number[];
  /** It takes this many bytes off the stack, its return address among them. */
  readonly popped: Popped;
  /** It pops or writes these places on the stack, counted from its return address. */
  readonly touched: ReadonlySet<number>;
}

const PLAIN: Behaviour = { skips: [0], targets: [], popped: 'its return address', touched: new Set() };

export class Returns {
  /** These are the routines whose behaviour does not depend on the call, by their first instruction. */
  private readonly settled = new Map<string, Behaviour>();
  /** These are the calls to the other routines. */
  private readonly settledCalls = new Map<string, Behaviour>();
  private depth = 0;

  /** These are the offsets of the routines after a call to which the next instruction has run. */
  constructor(readonly seenToReturn: ReadonlySet<number>) {}

  /** Gives the places at which the caller's code goes on. */
  after(call: Located): Address[] {
    const { skips, targets } = this.behaviourOf(call);
    const next = offsetAfter(call.instruction);
    return [...skips.map((skip) => next + skip), ...targets].map((ip) => inSameSegment(call, ip));
  }

  /** A routine that is called through a pointer, or by itself, is taken to be plain. */
  behaviourOf(call: Located): Behaviour {
    const target = targetOf(call);
    const entry = target && codeAt(target);
    if (!entry || this.depth === MOST_DEPTH) return PLAIN;
    const { settled } = this;
    const routine = identityOf(entry);
    const known = settled.get(routine) ?? this.settledCalls.get(identityOf(call));
    if (known) return known;

    settled.set(routine, PLAIN);
    this.depth++;
    const walk = new Walk(call, target, this);
    const behaviour = walk.finish();
    this.depth--;
    settled.delete(routine);
    if (walk.readsInlineData) this.settledCalls.set(identityOf(call), behaviour);
    else settled.set(routine, behaviour);
    return behaviour;
  }
}

/** Follows all paths through the routine of one call. */
class Walk {
  readsInlineData = false;
  private readonly touched = new Set<number>();
  private readonly paths: [Address, KnownValues][] = [];
  private readonly seen = new Map<string, number[]>();
  /** For each number of bytes that a return skips, what it takes off the stack. */
  private readonly returns = new Map<number, Popped>();
  /** Some path has thrown the return address away, and returned to another. */
  private returnsElsewhere = false;
  /** A path that leaves by a jump which cannot be followed will presumably use the return address on its stack. */
  private readonly presumedSkips = new Set<number>();
  private readonly targets = new Set<number>();
  private readonly tables = new Set<number>();

  constructor(
    private readonly call: Located,
    private readonly start: Address,
    private readonly others: Returns,
  ) {}

  finish(): Behaviour {
    const { call, start, paths, touched } = this;
    const inlineByte = (distance: number): number => {
      this.readsInlineData = true;
      return byteAt(call.image, call.offset + call.instruction.length + signed(distance, 16));
    };
    this.goTo(start, KnownValues.atEntry({ inlineByte, touched }));
    // The paths are taken in turn, so that an endless one cannot use up all the steps.
    for (let index = 0; index < Math.min(paths.length, MOST_STEPS); index++) {
      const [address, values] = paths[index];
      const code = codeAt(address);
      if (code) this.step(code, values);
    }

    const found = [...(this.returns.size > 0 || this.returnsElsewhere ? this.returns.keys() : this.presumedSkips)];
    const skips = found.length > MOST_RETURNS ? [] : found;
    const popped = this.returns.get(found[0]) ?? PLAIN.popped;
    return { skips, targets: [...this.targets, ...this.tableEntries(Math.max(0, ...skips))], popped, touched };
  }

  /** A table reaches to the end of the inline data. */
  private tableEntries(end: number): number[] {
    const data = offsetAfter(this.call.instruction);
    return [...this.tables].flatMap((start) => {
      this.readsInlineData = true;
      const length = Math.max(0, Math.floor((end - start) / 2));
      return Array.from({ length }, (_, index) => wordAt(inSameSegment(this.call, data + start + 2 * index)));
    });
  }

  private goTo(address: Address, values: KnownValues): void {
    const key = `${offsetOf(address)} ${values.key}`;
    const depths = this.seen.get(key) ?? [];
    if (depths.includes(values.sp) || depths.length === MOST_STACK_DEPTHS) return;
    this.seen.set(key, [...depths, values.sp]);
    this.paths.push([address, values]);
  }

  private step(code: Located, values: KnownValues): void {
    const { instruction } = code;
    const target = targetOf(code);
    if (isCall(instruction)) this.followCall(code, values);
    else if (isReturn(instruction)) this.leave(code, values);
    else if (target && isConditional(instruction.mnemonic)) this.branch(code, target, values);
    else if (target) this.goTo(target, values);
    else if (isJump(instruction)) this.jumpThroughPointer(code, values);
    else if (!endsProgram(instruction, values.get(AH)?.value)) {
      if (instruction.mnemonic === 'int') values.forgetAfterCall();
      else values.apply(instruction);
      this.goTo(addressAfter(code), values);
    }
  }

  private branch(code: Located, target: Address, values: KnownValues): void {
    const { mnemonic } = code.instruction;
    const count = values.get(CX);
    const cx = count?.origin === 'inline' ? count.value : undefined;
    if (mnemonic.startsWith('loop')) values.put(CX, cx === undefined ? undefined : { origin: 'inline', value: cx - 1 });
    const { flags } = values;
    const decided: Partial<Record<string, boolean>> = {
      ...(flags && { jz: flags.zero, jnz: !flags.zero, js: flags.sign, jns: !flags.sign }),
      ...(cx !== undefined && { jcxz: cx === 0, loop: cx !== 1 }),
    };
    if (decided[mnemonic] !== false) this.goTo(target, values.copy());
    if (decided[mnemonic] !== true) this.goTo(addressAfter(code), values);
  }

  private followCall(call: Located, values: KnownValues): void {
    const target = targetOf(call);
    const pointer = target ? undefined : values.get(call.instruction.operands[0]);
    const behaviour = this.others.behaviourOf(call);
    // A routine may save registers and then call the rest of its caller, so as to put them back afterwards.
    if (pointer?.origin === 'return') this.noteReturn(pointer.value, undefined);
    else if (pointer?.origin === 'call') this.enter(call, inSameSegment(call, pointer.value), values);
    else if (target && isHelper(behaviour, sizeOfReturnAddress(call), values)) this.enter(call, target, values);
    else this.stepOver(call, behaviour, values);
  }

  private stepOver(call: Located, { popped, skips }: Behaviour, values: KnownValues): void {
    values.forgetAfterCall();
    if (typeof popped === 'number') values.sp += popped - sizeOfReturnAddress(call);
    for (const skip of skips) this.goTo(inSameSegment(call, offsetAfter(call.instruction) + skip), values.copy());
  }

  private enter({ segment, instruction }: Located, target: Address, values: KnownValues): void {
    if (instruction.mnemonic === 'callf') values.push({ origin: 'segment', value: segment });
    values.push({ origin: 'call', value: offsetAfter(instruction) });
    this.goTo(target, values);
  }

  /** A far jump to an unknown place is as likely to end the program as to go on with the routine. */
  private jumpThroughPointer(jump: Located, values: KnownValues): void {
    const { mnemonic, operands } = jump.instruction;
    const ip = values.get(operands[0]);
    if (ip || mnemonic === 'jmp' || this.others.seenToReturn.has(offsetOf(this.start))) this.transfer(jump, ip, values);
  }

  private leave(code: Located, values: KnownValues): void {
    const { mnemonic, operands } = code.instruction;
    const ip = values.pop();
    const cs = mnemonic === 'retn' ? undefined : values.pop();
    if (mnemonic === 'iret') values.pop();
    values.sp += operands.length > 0 ? (values.get(operands[0])?.value ?? 0) : 0;
    if (!ip && values.hasOwnStack && values.returnOnStack === undefined) this.returnsElsewhere = true;
    this.transfer(cs?.origin === 'segment' ? { ...code, segment: signed(cs.value, 16) } : code, ip, values);
  }

  /** Control goes to an offset that came from the stack, a register or a variable. */
  private transfer(from: Located, ip: Known | undefined, values: KnownValues): void {
    if (ip?.origin === 'call') this.goTo(inSameSegment(from, ip.value), values);
    else if (ip?.origin === 'return') this.noteReturn(signed(ip.value, 16), values);
    else {
      if (ip?.origin === 'inline') this.targets.add(ip.value);
      if (ip?.origin === 'table') this.tables.add(ip.value);
      const skip = values.returnOnStack;
      if (skip === undefined) return;
      // A subroutine that the data names will come back to what was left on the stack for it.
      if (ip?.origin === 'inline' || ip?.origin === 'table') this.noteReturn(skip, values);
      else this.presumedSkips.add(skip);
    }
  }

  private noteReturn(skip: number, values: KnownValues | undefined): void {
    if (!this.returns.has(skip)) this.returns.set(skip, values?.hasOwnStack ? values.sp - ENTRY_SP : 'varies');
  }
}

function sizeOfReturnAddress({ instruction }: Located): number {
  return instruction.mnemonic === 'callf' ? 4 : 2;
}

/** A routine that moves the stack, or may work on its caller's return address, is followed as part of its caller. */
function isHelper({ popped, touched }: Behaviour, pushed: number, values: KnownValues): boolean {
  if (values.openCalls >= MOST_OPEN_CALLS) return false;
  if (popped === 'varies' || values.hasReturnOnlyInRegisters) return true;
  return [...touched].some((place) => values.onStack(place - pushed)?.origin === 'return');
}
