// A port is a generator. It runs until it must hand control to its host, and yields the reason.

/** Why a program has handed control to its host. */
export type Pause =
  /** It can do nothing until an input arrives. If it watches the clock, a passing second is such an input. */
  | { readonly kind: 'waiting'; readonly watchesClock: boolean }
  /** It is busy, and about to look at the keyboard. */
  | { readonly kind: 'poll'; readonly work?: Work }
  /** It wants this many timer ticks (fractions too) to pass on the wall. The machine's clock does not move. */
  | { readonly kind: 'delay'; readonly ticks: number; readonly work?: Work };

/**
 * What the original did on its way to a pause, where the port takes no time. A host that keeps an XT's speed stays at the
 * pause for that long. Counting can cost more than the port's own work, so it is done only for such a host, at the pause.
 */
export interface Work<Unit extends string = string> {
  /** The 8088's cycles for one of each unit. `npm run bench:xt` fits these. */
  readonly cyclesPer: Readonly<Record<Unit, number>>;
  count(): Readonly<Partial<Record<Unit, number>>>;
  /** The original throws away the keys that are typed during this work, so the host must not hold them for later. */
  readonly discardsKeys?: boolean;
}

/** The timer counts to 65,536 for a tick, at a quarter of the processor's rate. */
export const CYCLES_PER_TICK = 4 * 65_536;

export type Coroutine<Result = void> = Generator<Pause, Result, void>;

export const WAITING: Pause = { kind: 'waiting', watchesClock: false };
export const WATCHING_CLOCK: Pause = { kind: 'waiting', watchesClock: true };
export const POLL: Pause = { kind: 'poll' };

export function delay(ticks: number): Pause {
  return { kind: 'delay', ticks };
}

/** How long a host stays at a pause, at the usual speed or an XT's. */
export function ticksAtPause(pause: Pause, isAtXtSpeed: boolean): number {
  if (pause.kind === 'waiting') return 0;
  const ticks = pause.kind === 'delay' ? pause.ticks : 0;
  if (!isAtXtSpeed || !pause.work) return ticks;
  const { cyclesPer } = pause.work;
  const cycles = Object.entries(pause.work.count()).reduce(
    (sum, [unit, count = 0]) => sum + count * cyclesPer[unit],
    0,
  );
  return ticks + cycles / CYCLES_PER_TICK;
}

/** Runs a coroutine to its end at once. It must be one that never waits for input. */
export function withoutPausing<Result>(coroutine: Coroutine<Result>): Result {
  for (;;) {
    const { done, value } = coroutine.next();
    if (done) return value;
  }
}
