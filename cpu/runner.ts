// Runs the processor for a stretch of time.
import type { Cpu } from './cpu.ts';
import { physicalAddress } from './instruction.ts';

export interface RunnerOptions {
  /** With false, every instruction is interpreted. */
  readonly compiles?: boolean;
}

export class Runner {
  constructor(
    private readonly cpu: Cpu,
    _memory: Uint8Array,
    private readonly checkFetch: (address: number) => void,
    _options: RunnerOptions = {},
  ) {}

  /** Stops at that time, or as soon as the processor halts. A halted one is woken only by an interrupt that is due. */
  run(until: number): void {
    const { core } = this.cpu;
    if (core.isHalted && !core.isInterruptDue) return;
    while (core.time < until) {
      if (!core.isInterruptDue) this.checkFetch(physicalAddress(core.cs, core.ip));
      this.cpu.step();
      if (core.isHalted) return;
    }
  }
}
