// Starting, resuming and importing runs.

import { diskNotes } from '../../../harness/program-disk.ts';
import { completeStart } from '../../../harness/programs.ts';
import { formatClock, parseClock } from '../../../harness/scenario/notation.ts';
import type { Scenario } from '../../../harness/scenario/scenario.ts';
import { PROGRAM_NAMES, type ProgramName } from '../../../roms/release.ts';
import { attempt, messageOf, tell } from '../notices.ts';
import type { DiskSource, StoredRun } from '../storage/database.ts';
import { loadPrintouts } from '../storage/printouts.ts';
import { dropIfUnplayed, loadSavedRuns, restoreRun, runOfThisTab, savedRuns, saveRun } from '../storage/runs.ts';
import { loadSettings } from '../storage/settings.ts';
import { loadUserFiles, userFilesOf } from '../storage/user-files.ts';
import { diskFrom, hasExecutable, isComplete, loadOriginals, loadShelf, originals, sourceFor } from './disk-library.ts';
import { currentRun, play, saveWaits, setSideBySide, twin } from './playback.ts';
import { Run } from './run.ts';

/** The run of each program that this tab last left. */
const lastLeft = new Map<ProgramName, Run>();
/** Counts the runs asked for, so that one which is slow to load does not replace a later one. */
let requests = 0;

function wallClock(): string {
  const now = new Date();
  const date = { year: now.getFullYear(), month: now.getMonth() + 1, day: now.getDate() };
  return formatClock({ ...date, hour: now.getHours(), minute: now.getMinutes(), second: now.getSeconds() });
}

function programInAddress(): ProgramName | undefined {
  return PROGRAM_NAMES.find((name) => location.hash === `#${name}`);
}

/** What other tabs have stored. */
function refresh(): Promise<unknown> {
  return Promise.all([loadUserFiles(), loadPrintouts(), loadSavedRuns()]);
}

export async function openWorkbench(): Promise<void> {
  await Promise.all([loadSettings(), loadShelf(), refresh()]);
  addEventListener('focus', () => Promise.all([loadOriginals(), refresh()]));
  addEventListener('visibilitychange', saveWaits);
  addEventListener('hashchange', () => attempt(() => openProgram(programInAddress() ?? 'scramble')));
  const own = runOfThisTab();
  const program = programInAddress() ?? (own ?? savedRuns.value[0])?.start.program ?? 'scramble';
  await openProgram(program, own?.start.program === program ? own.id : undefined);
}

/** Whether the original can be run beside this. It gets input only while it waits, so it cannot follow type-ahead. */
function canRunBeside(run: Run): boolean {
  return hasExecutable(run.start.program) && !run.steps.some((step) => 'poll' in step);
}

async function show(load: () => Promise<Run>, sideBySide?: boolean): Promise<void> {
  const request = ++requests;
  const run = await load();
  if (request !== requests) return;
  const { program } = run.start;
  const leaving = currentRun.peek();
  if (leaving) lastLeft.set(leaving.start.program, leaving);
  const previous = lastLeft.get(program);
  history.replaceState(null, '', `#${program}`);
  play(run, (sideBySide ?? twin.peek() !== undefined) && canRunBeside(run));
  // Saving a run that was only opened would part it from the same run in another tab.
  if (!savedRuns.value.some(({ id }) => id === run.id)) await saveRun(run);
  if (previous && previous.id !== run.id) await dropIfUnplayed(previous);
}

/** Goes back to the program's run in this tab, or else its latest, or starts its first. */
export async function openProgram(program: ProgramName, runId = lastLeft.get(program)?.id): Promise<void> {
  if (currentRun.peek()?.start.program === program) {
    requests++;
    return;
  }
  await show(async () => {
    await loadSavedRuns();
    const runs = savedRuns.value.filter(({ start }) => start.program === program);
    const saved = runs.find(({ id }) => id === runId) ?? runs.at(0);
    try {
      if (saved) return await restoreRun(saved);
    } catch (error) {
      tell(`The last run could not be restored: ${messageOf(error)}. It is kept under Runs.`, 'problem');
    }
    return newRun(program, wallClock());
  });
}

export function resume(saved: StoredRun): Promise<void> {
  const restore = async (): Promise<Run> => {
    await loadSavedRuns();
    return restoreRun(savedRuns.value.find(({ id }) => id === saved.id) ?? saved);
  };
  return attempt(() => show(restore), 'That run could not be restored');
}

async function newRun(program: ProgramName, clock: string): Promise<Run> {
  parseClock(clock);
  await loadUserFiles();
  const source = sourceFor(program);
  const printer = currentRun.peek()?.session.machine.printer.state ?? 'online';
  const start = completeStart({ program, clock, ...(printer !== 'online' && { printer }) });
  return new Run({ start, source, disk: await diskFrom(source, program), files: userFilesOf(program) });
}

export function startGame(program: ProgramName, clock = wallClock(), sideBySide?: boolean): Promise<void> {
  return show(() => newRun(program, clock), sideBySide);
}

export async function startSideBySide(run: Run): Promise<void> {
  if (canRunBeside(run)) return setSideBySide(true);
  tell('That run has input made while the program was busy, which the original cannot follow. It is kept under Runs.');
  await startGame(run.start.program, run.start.clock, true);
}

interface Opening {
  /** Otherwise it opens at its start, to be stepped through. */
  readonly atEnd?: boolean;
  /** If the original can be run beside it. Left out, the view stays as it is. */
  readonly sideBySide?: boolean;
}

export function openScenario(scenario: Scenario, { atEnd, sideBySide }: Opening = {}): Promise<void> {
  return show(() => runOf(scenario, atEnd ? undefined : 0), sideBySide);
}

/** On whichever disk it was made with. */
async function runOf(scenario: Scenario, position?: number): Promise<Run> {
  const { steps, files = new Map(), disk: _, ...start } = scenario;
  const { program } = start;
  const others: DiskSource[] = isComplete(program, originals.value[program]) ? ['original', 'free'] : [];
  const candidates = await Promise.all(
    [sourceFor(program), ...others].map(async (source) => ({ source, disk: await diskFrom(source, program) })),
  );
  const { source, disk } = candidates.find((each) => diskNotes(scenario, each.disk).length === 0) ?? candidates[0];
  const run = new Run({
    start: completeStart(start),
    source,
    disk,
    files,
    steps,
    position,
  });
  for (const note of diskNotes(scenario, disk)) tell(`Note that ${note}. It may play differently.`, 'problem');
  return run;
}
