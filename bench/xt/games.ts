// The games that are timed, and the cutting of a game's time into turns.
import { ticksAtPause } from '../../bios/coroutine.ts';
import { TICKS_PER_SECOND } from '../../bios/services/clock.ts';
import { CRYSTAL_HERTZ, PERIODS_PER_CYCLE } from '../../cpu/timing.ts';
import { ExecutableSession } from '../../harness/8088/session.ts';
import { type InputStep, inputsOf, type Start } from '../../harness/scenario/scenario.ts';
import type { Session } from '../../harness/session.ts';

export interface Game {
  readonly start: Start<'scramble' | 'gramarcy'>;
  /** The costs are fitted to some games on the original disk, and checked on others there and on the free disk. */
  readonly use: 'fit' | 'check' | 'free';
  /** Timing begins with the last of these keys. */
  readonly keys: string;
  readonly interruption?: InputStep;
  /** The turns have these names in rotation. */
  readonly kinds: readonly string[];
}

/** The time from one poll to the next, or to the wait that ends the game. */
export interface Span {
  seconds: number;
  /** The part of a port's time that is delays, and the work that makes up the rest. */
  delaySeconds: number;
  readonly counts: Record<string, number>;
}

export const CYCLES_PER_SECOND = CRYSTAL_HERTZ / PERIODS_PER_CYCLE;
const POLLS_PER_TURN = 30;

function computers(hour: number, use: Game['use']): Game {
  const kinds = hour % 2 === 0 ? ['hard', 'easy'] : ['easy', 'hard'];
  const keys = `21{enter}${kinds.map(([initial]) => initial).join('')}`;
  return { start: { program: 'scramble', clock: `1990-12-05T${hour}:00:00` }, use, keys, kinds };
}

function search(length: number, use: Game['use'], index: number, isStopped = false): Game {
  return {
    start: { program: 'gramarcy', clock: `1990-12-05T1${index}:${10 + 4 * length}:17`, exactPolls: true },
    use,
    keys: `1Al{enter}${length}{enter} `,
    ...(isStopped && { interruption: { keys: '{esc}', poll: 1 } }),
    kinds: [isStopped ? 'Esc at once' : `${length} letters`],
  };
}

export const GAMES: readonly Game[] = [
  ...(['fit', 'fit', 'check', 'check', 'free', 'free'] as const).map((use, index) => computers(10 + index, use)),
  ...[7, 8, 9, 10, 11].flatMap((length) => [
    ...(['fit', 'fit', 'check', 'check', 'check', 'free'] as const).map((use, index) => search(length, use, index)),
    ...(['fit', 'check', 'free'] as const).map((use, index) => search(length, use, index, true)),
  ]),
];

/** An original's time is its cycles on the 8088, and a port's is what a host waits at the XT speed. */
export function spansOf(session: Session, { keys, interruption }: Game): Span[] {
  const newSpan = (): Span => ({ seconds: 0, delaySeconds: 0, counts: {} });
  const spans = [newSpan()];
  const runTo = (poll: number): void => {
    while (session.busy && session.polls < poll) {
      resume(session, spans[spans.length - 1]);
      if (session.pause?.kind === 'poll') spans.push(newSpan());
    }
  };
  for (const input of inputsOf({ keys })) session.send(input);
  for (const input of interruption ? inputsOf(interruption) : []) {
    runTo(input.poll ?? Number.POSITIVE_INFINITY);
    session.send(input);
  }
  runTo(Number.POSITIVE_INFINITY);
  return spans;
}

function resume(session: Session, span: Span): void {
  if (session instanceof ExecutableSession) {
    const before = session.seconds;
    session.resume();
    span.seconds += session.seconds - before;
    return;
  }
  session.resume();
  const { pause } = session;
  if (!pause || pause.kind === 'waiting') return;
  span.seconds += ticksAtPause(pause, true) / TICKS_PER_SECOND;
  span.delaySeconds += ticksAtPause(pause, false) / TICKS_PER_SECOND;
  addTo(span.counts, pause.work?.count() ?? {});
}

function addTo(totals: Record<string, number>, counts: Readonly<Partial<Record<string, number>>>): void {
  for (const [unit, count = 0] of Object.entries(counts)) totals[unit] = (totals[unit] ?? 0) + count;
}

function joined(spans: readonly Span[]): Span {
  const whole = { seconds: 0, delaySeconds: 0, counts: {} };
  for (const { seconds, delaySeconds, counts } of spans) {
    whole.seconds += seconds;
    whole.delaySeconds += delaySeconds;
    addTo(whole.counts, counts);
  }
  return whole;
}

/**
 * A search of Gramarcy's is one turn. One of Scramble's runs from its first poll to the next turn's first, so it has the
 * laying of its word, and the game's last turn is left out.
 */
export function turnsOf(spans: readonly Span[], { start }: Game): Span[] {
  if (start.program === 'gramarcy') return [joined(spans)];
  const turns = Math.floor((spans.length - 2) / POLLS_PER_TURN);
  const spansIn = (turn: number): Span[] => spans.slice(1 + POLLS_PER_TURN * turn).slice(0, POLLS_PER_TURN);
  return Array.from({ length: turns }, (_, turn) => joined(spansIn(turn)));
}

export function nameOf({ start, keys, interruption }: Game): string {
  return `${start.program} ${start.clock} ${keys}${interruption ? '{esc}' : ''}`;
}

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}
