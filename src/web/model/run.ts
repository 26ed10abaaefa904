import type { Note } from '../../../bios/board/speaker.ts';
import type { Definition } from '../../../harness/definition.ts';
import { LivePlay } from '../../../harness/live-play.ts';
import { compactSteps, expandSteps } from '../../../harness/scenario/format.ts';
import { type InputStep, inputsOf, type Scenario, type Step } from '../../../harness/scenario/scenario.ts';
import type { Session } from '../../../harness/session.ts';
import { NeverWaitsError } from '../../../harness/side.ts';
import { pinned, startPort } from '../../../harness/start.ts';
import type { Disk } from '../../../roms/disk.ts';
import { programNamed } from '../../catalogue.ts';
import type { DiskSource, RunStart, StoredRun } from '../storage/database.ts';
import { settings } from '../storage/settings.ts';
import { ComparisonLog } from './comparison-log.ts';
import { type FileWrite, WriteWatcher } from './file-writes.ts';
import { Paper } from './paper.ts';

export interface RunPlan extends Partial<Pick<StoredRun, 'steps' | 'position' | 'held' | 'tornOff' | 'toolPaper'>> {
  readonly start: RunStart;
  readonly source: DiskSource;
  readonly disk: Disk;
  readonly files: Disk;
}

/** What the program has done in live play that the page must pass on. Replaying a run does none of it again. */
export interface Effects {
  readonly sounds: (readonly Note[])[];
  readonly writes: FileWrite[];
}

function noEffects(): Effects {
  return { sounds: [], writes: [] };
}

function flatOut(play: () => void): void {
  try {
    play();
  } catch (error) {
    // At its own pace such a program does no harm, and the user can still press Esc.
    if (!(error instanceof NeverWaitsError)) throw error;
  }
}

let runsMade = 0;

/** One game from its start: the inputs so far, and the machine after some or all of them. */
export class Run {
  /** Views tell runs apart by this. It is not the id of the run's record in storage. */
  readonly id = ++runsMade;
  readonly program: Definition;
  readonly start: RunStart;
  readonly source: DiskSource;
  readonly disk: Disk;
  readonly files: Disk;
  /** Each step is one input or one check. */
  readonly steps: Step[];
  /** How many of them the machine has had. */
  position = 0;
  readonly paper: Paper;
  live: LivePlay;
  readonly comparisons = new ComparisonLog();
  private isPlayingLive = false;
  private effects = noEffects();
  private watcher?: WriteWatcher;

  constructor(plan: RunPlan) {
    this.program = programNamed(plan.start.program);
    this.start = plan.start;
    this.source = plan.source;
    this.disk = plan.disk;
    this.files = plan.files;
    this.steps = expandSteps(plan.steps ?? []);
    this.paper = new Paper(plan.tornOff, plan.toolPaper);
    this.live = this.boot();
    if (this.steps.length > 0) this.seek(plan.position ?? this.steps.length);
    for (const step of plan.held ?? []) this.live.enter(step);
  }

  get session(): Session {
    return this.live.session;
  }

  /** While the run is rewound, time stands still, and a new input starts another run from here. */
  get isRewound(): boolean {
    return this.position < this.steps.length;
  }

  /** What the program has printed up to here. */
  get printed(): Uint8Array {
    return this.session.machine.printer.printed;
  }

  /** What it has printed by the last step. While the run is rewound, this replays it. */
  printedByEnd(): Uint8Array {
    return this.isRewound ? new Run({ ...this.origin, steps: this.steps }).printed : this.printed;
  }

  /** Whether the user has made input that the program has yet to get. Merely moving the pointer does not count. */
  get hasHeldInput(): boolean {
    return this.live.held.some((step) => !('move' in step));
  }

  private get origin(): RunPlan {
    const { start, source, disk, files } = this;
    return { start, source, disk, files };
  }

  /** Puts the machine where it was after this many steps. `afresh` starts it again even to go forward. */
  seek(wanted: number, afresh = false): void {
    const position = Math.max(0, Math.min(wanted, this.steps.length));
    const next = this.steps.slice(this.position).find((step) => !('check' in step));
    // The machine has been run on to a wait, which is past the moment of any input that came at a poll.
    if (afresh || position < this.position || (next && 'poll' in next)) {
      this.live = this.boot();
      this.position = 0;
    }
    const steps = this.steps.slice(this.position, position);
    this.position = position;
    this.live = new LivePlay(this.session);
    flatOut(() => {
      for (const step of steps) {
        if ('check' in step) this.session.settle();
        else this.send(step);
      }
      this.session.settle();
    });
    this.watcher?.ignoreReplay();
  }

  /** Gives false if nothing happened. With an original beside it, the run holds each input until that is ready. */
  advance(seconds: number, delaySeconds: number, original?: { readonly isReady: boolean }): boolean {
    if (this.isRewound) return false;
    // An input that is still in the live log has reached the port but not yet the original.
    const isInStep = original && ((): boolean => this.live.log.length === 0 && original.isReady);
    this.isPlayingLive = true;
    try {
      return this.live.advance(seconds, delaySeconds, isInStep);
    } finally {
      this.isPlayingLive = false;
      // Even an input that breaks the port is logged, so that the scenario shows it.
      const inputs = this.live.log.splice(0);
      this.position = this.steps.push(...inputs);
      this.noteWrites(inputs);
    }
  }

  /** Gives the program its held input now, each when it next waits, so that leaving or rewinding the run drops none. */
  deliverHeldInput(): void {
    if (!this.hasHeldInput) return;
    const held = [...this.live.held];
    const from = this.position;
    this.live = new LivePlay(this.session);
    try {
      flatOut(() => {
        this.session.settle();
        while (held.length > 0 && this.session.pause) {
          const [step] = held.splice(0, 1);
          this.position = this.steps.push(step);
          this.send(step);
          this.session.settle();
        }
      });
    } finally {
      for (const step of held) this.live.enter(step);
      this.noteWrites(this.steps.slice(from));
    }
  }

  /** The high scores that the program holds in memory alone and that have not been among the effects. */
  get unstoredScores(): FileWrite[] {
    return this.watcher?.unstoredScores ?? [];
  }

  /** Gives the effects since the last call. */
  takeEffects(): Effects {
    const { effects } = this;
    this.effects = noEffects();
    return effects;
  }

  /** A run that shares this one's past, up to where it has been rewound. */
  branch(): Run {
    const tornOff = Math.min(this.paper.tornOff, this.printed.length);
    const steps = this.steps.slice(0, this.position);
    const branch = new Run({ ...this.origin, tornOff, toolPaper: this.paper.fromTools, steps });
    branch.comparisons.inherit(this.comparisons, this.position);
    return branch;
  }

  inputsBetween(from: number, to: number): InputStep[] {
    return this.steps.slice(from, to).filter((step): step is InputStep => !('check' in step));
  }

  /** Gives the whole run, with a check at the end and after each of these numbers of steps. */
  toScenario(checkAfter: readonly number[] = []): Scenario {
    const names = new Set(this.steps.flatMap((step) => ('check' in step ? [step.check.toLowerCase()] : [])));
    const steps = [...this.steps];
    for (const count of [...new Set([...checkAfter, steps.length])].sort((a, b) => b - a)) {
      const check = checkName(count);
      if (!names.has(check) && !('check' in (steps[count - 1] ?? {}))) steps.splice(count, 0, { check });
    }
    return pinned(this.program, { ...this.start, files: this.files, steps: compactSteps(steps) }, this.disk);
  }

  /** Gives the whole run, with a check at each moment that a report on it pictures. */
  toComparedScenario(): Scenario {
    return this.toScenario(this.comparisons.pictured.map(({ position }) => position));
  }

  private send(step: InputStep): void {
    for (const input of inputsOf(step)) this.session.send(input);
  }

  private noteWrites(inputs: readonly Step[]): void {
    const hasPlayedOn = inputs.some((step) => 'keys' in step || 'click' in step);
    this.effects.writes.push(...(this.watcher?.take(hasPlayedOn) ?? []));
  }

  private boot(): LivePlay {
    const characterRom = settings.characterRom.peek() ?? undefined;
    const session = startPort(this.program, { ...this.start, files: this.files }, this.disk, characterRom);
    session.machine.speaker.listener = (notes) => {
      if (this.isPlayingLive) this.effects.sounds.push(notes);
    };
    this.watcher = new WriteWatcher(this.program, session.machine);
    return new LivePlay(session);
  }
}

export function checkName(position: number): string {
  return `after-step-${position}`;
}
