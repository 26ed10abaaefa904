// Runs the current game against the wall clock. It sleeps whenever the program has nothing to do.
import { batch, signal } from '@preact/signals';
import type { InputStep } from '../../../harness/scenario/scenario.ts';
import { sound } from '../devices/speaker.ts';
import { attempt } from '../notices.ts';
import { PROGRAMS } from '../programs.ts';
import { rememberForThisTab, saveRun } from '../storage/runs.ts';
import { settings } from '../storage/settings.ts';
import { saveWrittenFile } from '../storage/user-files.ts';
import { originals } from './disk-library.ts';
import type { Run } from './run.ts';
import { Twin } from './side-by-side.ts';

const FRAME_MS = 16;
/** Seconds that merely pass are saved this often, and with any input. */
const WAITS_PER_SAVE = 15;

export const currentRun = signal<Run | undefined>(undefined);
export const twin = signal<Twin | undefined>(undefined);
export const paused = signal(false);
/** Goes up whenever the machine may have changed. */
export const changes = signal(0);

let lastTime = 0;
let unsavedWaits = 0;
let timer: ReturnType<typeof setTimeout> | undefined;
/** What each file held before the program's writes since the last tick. */
const overwritten = new Map<string, Uint8Array | null>();

/** The run, for a view that must follow every change in it. */
export function watchRun(): Run | undefined {
  void changes.value;
  return currentRun.value;
}

export function play(run: Run, sideBySide = false): void {
  saveWaits();
  rememberForThisTab(run);
  batch(() => {
    currentRun.value = run;
    paused.value = false;
    setSideBySide(sideBySide);
  });
}

export function setSideBySide(on: boolean): void {
  const run = currentRun.peek();
  if (!run) return;
  twin.peek()?.close();
  twin.value = on ? new Twin(run, originals.peek()[run.start.program] ?? new Map(), tick) : undefined;
  connect(run);
}

export function seek(position: number, afresh = false): void {
  const run = currentRun.peek();
  if (!run) return;
  const isBackwards = position < run.position;
  // What was heard and written the first time is not to be heard and written again.
  run.session.machine.speaker.listener = undefined;
  run.session.machine.files.beforeWrite = undefined;
  try {
    run.seek(position, afresh);
  } finally {
    if (isBackwards && twin.peek()) setSideBySide(true);
    else connect(run);
  }
  void saveRun(run);
}

export function setPaused(on: boolean): void {
  tick();
  paused.value = on;
  lastTime = performance.now();
  tick();
}

export function enter(...steps: InputStep[]): void {
  const run = currentRun.peek();
  if (!run || paused.peek()) return;
  // The pointer crosses the screen on its way to the timeline, and that is not playing on.
  if (run.isRewound && steps.every((step) => 'move' in step)) return;
  if (run.isRewound) play(run.branch(), twin.peek() !== undefined);
  for (const step of steps) currentRun.peek()?.live.enter(step);
  tick(true);
}

function connect(run: Run): void {
  const { speaker, files } = run.session.machine;
  const other = twin.peek();
  speaker.listener = sound;
  files.beforeWrite = (name, previous) => {
    if (!overwritten.has(name)) overwritten.set(name, previous ?? null);
  };
  // An input that is still in the live log has reached the port but not yet the original.
  run.live.otherSideIsReady = other && (() => run.live.log.length === 0 && other.isReady);
  lastTime = performance.now();
  tick(true);
}

function tick(hasChanged = false): void {
  clearTimeout(timer);
  const run = currentRun.peek();
  if (!run) return;
  if (paused.peek()) {
    twin.peek()?.keepInStep();
    changes.value = changes.peek() + 1;
  } else void attempt(() => advance(run, hasChanged));
}

function advance(run: Run, hasChanged: boolean): void {
  const now = performance.now();
  const seconds = (now - lastTime) / 1000;
  lastTime = now;
  const { position, session } = run;
  const wasBusy = session.busy;
  // Time spent on the original is not charged to input that is held for it. The clock's own steps would starve it.
  const isHolding = run.live.held.length > 0 && twin.peek()?.isReady === false;
  const clockRuns = PROGRAMS[run.start.program].watchesClock && !isHolding;
  twin.peek()?.keepInStep();
  const ran = run.advance(clockRuns ? seconds : 0, seconds * settings.speed.peek());
  twin.peek()?.keepInStep();
  saveWrites(run);
  const hasInput = run.steps.slice(position, run.position).some((step) => !('wait' in step));
  unsavedWaits += run.position - position;
  if (hasInput || unsavedWaits >= WAITS_PER_SAVE || (wasBusy && !session.busy && run.position > 0)) save(run);
  if (ran || hasChanged) changes.value = changes.peek() + 1;

  if (run.isRewound) return;
  const canTakeInput = run.live.held.length > 0 && session.pause && twin.peek()?.isReady;
  if (session.busy || canTakeInput) timer = setTimeout(tick, FRAME_MS);
  else if (session.pause?.kind === 'waiting' && session.pause.watchesClock)
    timer = setTimeout(tick, Math.ceil(1000 * run.live.secondsToNextSecond));
}

function save(run: Run): void {
  unsavedWaits = 0;
  void saveRun(run);
}

/** For when the page or the run is about to be left. */
export function saveWaits(): void {
  const run = currentRun.peek();
  if (run && unsavedWaits > 0) save(run);
}

function saveWrites({ session, start, files, disk }: Run): void {
  for (const [name, before] of overwritten) {
    const after = session.machine.files.written.get(name) ?? files.get(name) ?? disk.get(name);
    if (after) void saveWrittenFile(start.program, name, before, after);
  }
  overwritten.clear();
}
