import { LivePlay } from '../../../harness/live-play.ts';
import { withDiskHashes } from '../../../harness/program-disk.ts';
import { compactSteps, expandSteps } from '../../../harness/scenario/format.ts';
import { type InputStep, inputsOf, type Scenario, type Step } from '../../../harness/scenario/scenario.ts';
import { Session } from '../../../harness/session.ts';
import { NeverWaitsError } from '../../../harness/side.ts';
import { concatenate } from '../../../roms/bytes.ts';
import type { Disk } from '../../../roms/disk.ts';
import { type DiskSource, newId, type Start, type StoredRun } from '../storage/database.ts';
import { settings } from '../storage/settings.ts';

export interface RunPlan
  extends Partial<Pick<StoredRun, 'id' | 'revision' | 'steps' | 'position' | 'tornOff' | 'toolPaper'>> {
  readonly start: Start;
  readonly source: DiskSource;
  readonly disk: Disk;
  readonly files: Disk;
}

/** One game from its start: the inputs so far, and the machine after some or all of them. */
export class Run {
  id: string;
  revision: number;
  readonly start: Start;
  readonly source: DiskSource;
  readonly disk: Disk;
  readonly files: Disk;
  /** An input or a check to each. */
  readonly steps: Step[];
  /** How many of them the machine has had. */
  position = 0;
  tornOff: number;
  /** What the tools have printed. It is kept out of the machine, whose spool is compared with the original's. */
  toolPaper: Uint8Array;
  live: LivePlay;

  constructor(plan: RunPlan) {
    this.id = plan.id ?? newId();
    this.revision = plan.revision ?? 0;
    this.start = plan.start;
    this.source = plan.source;
    this.disk = plan.disk;
    this.files = plan.files;
    this.steps = expandSteps(plan.steps ?? []);
    this.tornOff = plan.tornOff ?? 0;
    this.toolPaper = plan.toolPaper ?? new Uint8Array();
    this.live = this.boot();
    if (this.steps.length > 0) this.seek(plan.position ?? this.steps.length);
  }

  get session(): Session {
    return this.live.session;
  }

  /** While it is, time stands still, and a new input starts another run from here. */
  get isRewound(): boolean {
    return this.position < this.steps.length;
  }

  /** What has been printed since the paper was last torn off. */
  get paper(): Uint8Array {
    const { printed } = this.session.machine.printer;
    return (this.toolPaper.length > 0 ? concatenate([printed, this.toolPaper]) : printed).subarray(this.tornOff);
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
    try {
      for (const step of steps) {
        if ('check' in step) this.session.settle();
        else for (const input of inputsOf(step)) this.session.send(input);
      }
      this.session.settle();
    } catch (error) {
      // At its own pace such a program does no harm, and the user can still press Esc.
      if (!(error instanceof NeverWaitsError)) throw error;
    }
  }

  /** False if nothing happened. */
  advance(seconds: number, delaySeconds: number): boolean {
    if (this.isRewound) return false;
    try {
      return this.live.advance(seconds, delaySeconds);
    } finally {
      // Even an input that breaks the port is logged, so that the scenario shows it.
      this.steps.push(...this.live.log.splice(0));
      this.position = this.steps.length;
    }
  }

  /** A run that shares this one's past, up to where it has been rewound. */
  branch(): Run {
    const { start, source, disk, files } = this;
    const tornOff = Math.min(this.tornOff, this.session.machine.printer.printed.length);
    return new Run({ start, source, disk, files, tornOff, steps: this.steps.slice(0, this.position) });
  }

  inputsBetween(from: number, to: number): InputStep[] {
    return this.steps.slice(from, to).filter((step): step is InputStep => !('check' in step));
  }

  /** All of it, with a check at the end and after each of these numbers of steps. */
  toScenario(checkAfter: readonly number[] = []): Scenario {
    const names = new Set(this.steps.flatMap((step) => ('check' in step ? [step.check.toLowerCase()] : [])));
    const steps = [...this.steps];
    for (const count of [...new Set([...checkAfter, steps.length])].sort((a, b) => b - a)) {
      const check = checkName(count);
      if (!names.has(check) && !('check' in (steps[count - 1] ?? {}))) steps.splice(count, 0, { check });
    }
    return withDiskHashes({ ...this.start, files: this.files, steps: compactSteps(steps) }, this.disk);
  }

  private boot(): LivePlay {
    return new LivePlay(
      Session.of({ ...this.start, files: this.files }, this.disk, settings.characterRom.peek() ?? undefined),
    );
  }
}

export function checkName(position: number): string {
  return `after-step-${position}`;
}
