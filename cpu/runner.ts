// Runs the processor for a stretch of time, compiling the code that runs often. Registers, memory and time come out
// exactly as from the interpreter alone, because a block is entered only if no interrupt can fall due inside it.
import { type Block, compileBlock } from './compiler/block.ts';
import type { Exit } from './compiler/writer.ts';
import type { Cpu } from './cpu.ts';
import { physicalAddress } from './instruction.ts';
import { FLAG } from './registers.ts';

export interface RunnerOptions {
  /** With false, every instruction is interpreted. */
  readonly compiles?: boolean;
  /** An instruction is interpreted this many times before a block is compiled from it. */
  readonly visitsBeforeCompiling?: number;
}

/** A new block is slower than the interpreter until the JavaScript engine has optimised it. */
const VISITS_BEFORE_COMPILING = 500;
/** Code that has been rewritten once may well be again, so it must run this many times as often to be compiled anew. */
const PENALTY_FOR_REWRITING = 20;
/** This bounds the memory that they take. When there are more, all are dropped. */
const MOST_BLOCKS = 3000;
/** Just before a deadline the interpreter runs through the middle of blocks. Those are no places to start new ones. */
const NEAR_DEADLINE = 3000;
/** Times are kept this small, so that the engine can hold them as plain integers. */
const LONGEST_STRETCH = 2 ** 29;

export class Runner {
  private readonly memory: DataView;
  /** These two go by physical address. */
  private readonly blocks: (Block | undefined)[];
  private readonly visits: Int16Array;
  private readonly visitsBeforeCompiling: number;
  private readonly compiles: boolean;
  private blockCount = 0;

  /**
   * `memory` is plain RAM from address 0, which blocks reach without the bus.
   * `checkFetch` sees the address of each instruction before it is decoded, and may throw.
   */
  constructor(
    private readonly cpu: Cpu,
    memory: Uint8Array,
    private readonly checkFetch: (address: number) => void,
    { compiles = true, visitsBeforeCompiling = VISITS_BEFORE_COMPILING }: RunnerOptions = {},
  ) {
    this.memory = new DataView(memory.buffer, memory.byteOffset, memory.length);
    this.blocks = new Array(memory.length);
    this.visits = new Int16Array(memory.length);
    this.compiles = compiles;
    this.visitsBeforeCompiling = visitsBeforeCompiling;
  }

  /** Stops at that time, or as soon as the processor halts. A halted one is woken only by an interrupt that is due. */
  run(until: number): void {
    const { cpu } = this;
    const { core } = cpu;
    while (core.time < until) {
      if (core.isInterruptDue) cpu.step();
      else if (core.isHalted) return;
      else {
        const deadline = core.interruptsEnabled ? Math.min(until, core.interruptAt) : until;
        if (!this.compiles || core.has(FLAG.trap)) this.interpret();
        else this.runBlocks(Math.max(0, Math.min(deadline - core.time, LONGEST_STRETCH)) | 0);
        if (core.isHalted) return;
      }
    }
  }

  /** Goes from block to block within the time allowed, and then has the interpreter run one instruction. */
  private runBlocks(allowed: number): void {
    const { blocks, cpu } = this;
    const { core } = cpu;
    let spare = allowed;
    let { lead } = core.timing;
    let address: number;
    let exit: Exit | undefined;
    do {
      address = physicalAddress(core.cs, core.ip);
      const block = address < blocks.length ? blocks[address] : undefined;
      if (block === undefined || block.longest >= spare || block.lead !== lead || block.segment !== core.cs) {
        exit = undefined;
        break;
      }
      exit = block.exits[block.run()];
      spare -= exit.time;
      lead = exit.lead;
    } while (exit.instruction === undefined && !exit.isStale);
    core.time += allowed - spare;
    core.timing.lead = lead;

    if (exit?.isStale) this.discard(address);
    else if (!exit && spare > NEAR_DEADLINE && address < blocks.length && !blocks[address]) this.visit(address);
    if (exit?.instruction) cpu.execute(exit.instruction);
    else this.interpret();
  }

  private interpret(): void {
    const { core } = this.cpu;
    this.checkFetch(physicalAddress(core.cs, core.ip));
    this.cpu.step();
  }

  private visit(address: number): void {
    if (this.visits[address]++ < this.visitsBeforeCompiling) return;
    if (this.blockCount === MOST_BLOCKS) {
      this.blocks.fill(undefined);
      this.blockCount = 0;
    }
    this.visits[address] = 0;
    this.blocks[address] = compileBlock(this.cpu.core, this.memory);
    if (this.blocks[address]) this.blockCount++;
  }

  private discard(address: number): void {
    this.blocks[address] = undefined;
    this.visits[address] = -PENALTY_FOR_REWRITING * this.visitsBeforeCompiling;
    this.blockCount--;
  }
}
