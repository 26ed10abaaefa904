// Writes the code of one block, and keeps count of the time that each way out of it takes.
import {
  type FarPointer,
  type Instruction,
  type MemoryOperand,
  type Operand,
  offsetAfter,
  type Width,
} from '../instruction.ts';
import { MARKS_PER_SITE, WAY } from '../marks.ts';
import type { Mnemonic } from '../opcodes.ts';
import { isConditional } from '../operations/control.ts';
import { LAST_OFFSET, NO_REGISTER, REGISTER } from '../registers.ts';
import { Timing } from '../timing.ts';
import { byteRegister, LAYOUT, LEAD, type Place, SPARE, wordRegister } from './state.ts';
import {
  add,
  and,
  type Code,
  doWhile,
  equal,
  forever,
  greater,
  isZero,
  less,
  load,
  local,
  notEqual,
  or,
  returning,
  setLocal,
  shiftLeft,
  store,
  subtract,
  type Value,
  when,
} from './wasm.ts';

/** Writes the code for one instruction. It must match its namesake in operations/, flag for flag and cycle for cycle. */
export type Translation = (writer: Writer, instruction: Instruction) => void;
export type Translations = Partial<Record<Mnemonic, Translation>>;

/** A block gives this when it has set CS:IP, the time and the queue for the next block. */
export const CARRY_ON = 2 ** 30;

/** A place where a block may stop short of an instruction. */
export interface HandOver {
  readonly offset: number;
  /** The time from the start of the block, without that which depends on data. */
  readonly time: number;
  readonly lead: number;
  /** It is undefined if the program has changed the instruction's bytes. */
  readonly instruction: Instruction | undefined;
}

export interface Start {
  readonly segment: number;
  readonly offset: number;
  readonly lead: number;
}

/** No instruction that is compiled takes as long as this, in periods of the crystal. */
const LONGEST_INSTRUCTION = 500;
/** A block looks at its deadline once in about four instructions. */
const BETWEEN_LOOKS = 300;
/** When a deadline is this near, blocks leave the rest to the interpreter. */
export const NEAR_DEADLINE = BETWEEN_LOOKS + LONGEST_INSTRUCTION;

const [CS, IP] = [REGISTER.cs, REGISTER.ip].map(wordRegister);

export class Writer {
  /** The block goes on from here, and has ended if the offset is undefined. */
  segment: number;
  offset: number | undefined;
  readonly timing = new Timing();
  locals = 0;
  /** Where each call that the block has followed should come back to. */
  readonly returns: FarPointer[] = [];
  /** The present instruction has jumped more often than not. */
  isLikelyToJump = false;
  /** With coverage on, this is the number of the present instruction's site. */
  site: number | undefined = undefined;
  private pieces: Code[] = [];
  private localsInUse = 0;
  /** An instruction that starts before this time in the block is known to end before the deadline. */
  private safeUntil = 0;
  /** This leaves the block with the present instruction not begun. */
  private handOver: Code = [];

  /** `numberOf` gives what the block is to return at a hand-over. */
  constructor(
    private readonly ram: DataView,
    { segment, offset, lead }: Start,
    private readonly numberOf: (handOver: HandOver) => number,
  ) {
    this.segment = segment;
    this.offset = offset;
    this.timing.lead = lead;
  }

  get code(): Code {
    return ([] as Code).concat(...this.pieces);
  }

  write(...pieces: Code[]): void {
    this.pieces.push(...pieces);
  }

  /** Gives what `work` writes, for the caller to wrap and write. */
  capture(work: () => void): Code {
    const outer = this.pieces;
    this.pieces = [];
    work();
    const { code } = this;
    this.pieces = outer;
    return code;
  }

  /** Works out a value now, for use later in the same instruction. */
  hold(value: Value): Value {
    if (typeof value === 'number') return value;
    const index = this.localsInUse++;
    this.locals = Math.max(this.locals, this.localsInUse);
    this.write(setLocal(index, value));
    return local(index);
  }

  /**
   * Each instruction first checks that its bytes are still those that were compiled. So nobody who writes to memory
   * need tell the compiler, be it the program, DOS or a snapshot.
   */
  begin(instruction: Instruction): void {
    const { timing } = this;
    const { offset, length } = instruction;
    const address = (this.segment << 4) + offset;
    const stale = this.stopShort(offset, undefined);
    for (let at = 0; at < length; at += 4) {
      const mask = -1 >>> (8 * Math.max(0, at + 4 - length));
      const compiled = this.ram.getInt32(address + at, true) & mask;
      this.write(when(notEqual(and(load(32, LAYOUT.ram + address + at), mask | 0), compiled), stale));
    }
    this.handOver = this.stopShort(offset, instruction);
    if (timing.time >= this.safeUntil) {
      this.interpretIf(less(SPARE.get(), timing.time + NEAR_DEADLINE));
      this.safeUntil = timing.time + BETWEEN_LOOKS;
    }
    if (!isConditional(instruction.mnemonic)) this.write(this.mark(WAY.on));
    this.localsInUse = 0;
    this.offset = offsetAfter(instruction);
    timing.begin(length);
    timing.spend(instruction.cycles);
  }

  /** Leaves the instruction to the interpreter if the condition holds. Nothing must have been changed yet. */
  interpretIf(condition: Value): void {
    this.write(when(condition, this.handOver));
  }

  /** Ends the block by leaving the instruction to the interpreter. */
  interpret(): void {
    this.write(this.handOver);
    this.offset = undefined;
  }

  /** Spends a time that depends on data, in periods of the crystal. */
  spendVariable(time: Value): void {
    this.write(SPARE.put(subtract(SPARE.get(), time)));
    this.safeUntil = 0;
    this.timing.fillQueue();
  }

  /**
   * Repeats what `work` writes while the condition holds after it. Before any round the rest may be left to the
   * interpreter, which is then the one to spend the instruction's fixed time. So the block must end after this.
   */
  repeat(work: () => void, condition: Value): Code {
    const { timing } = this;
    const start = timing.time;
    const round = this.capture(work);
    const time = timing.time - start;
    const isNearDeadline = less(SPARE.get(), timing.time + 1);
    timing.time = start;
    const body = this.capture(() => {
      this.interpretIf(isNearDeadline);
      this.write(round);
      this.spendVariable(time);
    });
    return doWhile(body, condition);
  }

  /** Call this for every operand before changing anything. */
  place(operand: Operand): Place {
    if (operand.kind === 'memory') return this.placeInRam(operand.segment, this.offsetOf(operand), operand.width);
    if (operand.kind === 'register') return (operand.width === 16 ? wordRegister : byteRegister)(operand.register);
    return { get: () => (operand.kind === 'pointer' ? operand.offset : operand.value), put: () => [] };
  }

  offsetOf({ base, index, displacement }: MemoryOperand): Value {
    const registers = [base, index].filter((register) => register !== NO_REGISTER);
    const offset = this.hold(
      and(add(displacement, ...registers.map((register) => wordRegister(register).get())), 0xffff),
    );
    this.write(wordRegister(LAST_OFFSET).put(offset));
    return offset;
  }

  /** Devices, and words that wrap round their segment, are left to the interpreter. Each use of the place takes time. */
  placeInRam(segmentRegister: number, offset: Value, width: Width): Place {
    const address = this.hold(add(shiftLeft(wordRegister(segmentRegister).get(), 4), offset));
    this.interpretIf(greater(address, this.ram.byteLength - width / 8));
    if (width === 16) this.interpretIf(equal(offset, 0xffff));
    const timed = (transfer: Code): Code => {
      this.timing.transfer(width);
      return transfer;
    };
    return {
      get: () => timed(load(width, LAYOUT.ram, address)),
      put: (value) => timed(store(width, LAYOUT.ram, address, value)),
    };
  }

  /** The block goes on at the jump's target. */
  follow(offset: number, segment = this.segment): void {
    if (segment !== this.segment) this.write(CS.put(segment));
    this.timing.discardQueue();
    this.segment = segment;
    this.offset = offset;
  }

  /** The block goes the likelier way, and ends if the program goes the other. */
  jumpIf(condition: Value, target: number, extraCycles: number): void {
    const { timing, offset = 0 } = this;
    const unlikely = timing.copy();
    const taken = this.isLikelyToJump ? timing : unlikely;
    taken.spend(extraCycles);
    taken.discardQueue();
    unlikely.end();
    this.write(
      this.isLikelyToJump
        ? when(isZero(condition), this.mark(WAY.on), this.exit(offset, unlikely))
        : when(condition, this.mark(WAY.jump), this.exit(target, unlikely)),
      this.mark(this.isLikelyToJump ? WAY.jump : WAY.on),
    );
    if (this.isLikelyToJump) this.offset = target;
  }

  /** A return is followed if the block has seen its call, for as long as it does go back there. */
  return(offset: Value): void {
    const expected = this.returns.pop();
    if (expected) this.followReturn(this.hold(offset), expected);
    else this.jump(offset);
  }

  private followReturn(actual: Value, expected: FarPointer): void {
    this.timing.discardQueue();
    const elsewhere = this.timing.copy();
    elsewhere.end();
    const isElsewhere = or(notEqual(actual, expected.offset), notEqual(CS.get(), expected.segment));
    this.write(when(isElsewhere, this.exit(actual, elsewhere)));
    this.segment = expected.segment;
    this.offset = expected.offset;
  }

  /** Ends the block with a jump whose target is known only as it runs. */
  jump(offset: Value): void {
    this.timing.discardQueue();
    this.stop(offset);
  }

  /** Ends the block after the present instruction. */
  stop(offset: Value): void {
    this.timing.end();
    this.write(this.exit(offset, this.timing));
    this.offset = undefined;
  }

  /** Ends a block that has come back to its own start. */
  goRound(): void {
    const round = this.code.concat(SPARE.put(subtract(SPARE.get(), this.timing.time)));
    this.pieces = [forever(round)];
    this.offset = undefined;
  }

  private mark(way: number): Code {
    return this.site === undefined ? [] : store(8, LAYOUT.marks + MARKS_PER_SITE * this.site + way, 0, 1);
  }

  private exit(offset: Value, { time, lead }: Timing): Code {
    return IP.put(offset).concat(LEAD.put(lead), SPARE.put(subtract(SPARE.get(), time)), returning(CARRY_ON));
  }

  private stopShort(offset: number, instruction: Instruction | undefined): Code {
    const { time, lead } = this.timing;
    return returning(this.numberOf({ offset, time, lead, instruction }));
  }
}
