// A port is a generator. It runs until it must hand control to its host, and yields the reason.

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

/** Runs a coroutine to its end at once. It must be one that never waits for input. */
export function withoutPausing<Result>(coroutine: Coroutine<Result>): Result {
  for (;;) {
    const { done, value } = coroutine.next();
    if (done) return value;
  }
}
