import type { Block } from './dos/allocator.ts';
import type { Machine } from './machine.ts';

/** Why a program has handed control to its host. */
export type Pause =
  /** It can do nothing until an input arrives. If it watches the clock, a passing second is such an input. */
  | { readonly kind: 'waiting'; readonly watchesClock: boolean }
  /** It is busy, and about to look at the keyboard. */
  | { readonly kind: 'poll' }
  /** It wants this many timer ticks (fractions too) to pass on the wall. The machine's clock does not move. */
  | { readonly kind: 'delay'; readonly ticks: number };

export type Coroutine<Result = void> = Generator<Pause, Result, void>;

export const WAITING: Pause = { kind: 'waiting', watchesClock: false };
export const WATCHING_CLOCK: Pause = { kind: 'waiting', watchesClock: true };
export const POLL: Pause = { kind: 'poll' };

export function delay(ticks: number): Pause {
  return { kind: 'delay', ticks };
}

export interface Program {
  /** The bytes that DOS must find for it, and the most that it takes if they are free. */
  readonly memory: { readonly minimum: number; readonly maximum: number };
  run(machine: Machine, block: Block): Coroutine;
}
