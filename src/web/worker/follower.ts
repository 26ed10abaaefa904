import { TICKS_PER_SECOND } from '../../../bios/services/clock.ts';
import { ExecutableSession } from '../../../harness/8088/session.ts';
import { Snapshots } from '../../../harness/8088/snapshots.ts';
import { inputsOf, type Step } from '../../../harness/scenario/scenario.ts';
import type { FileWrite } from '../model/file-writes.ts';
import { FileHistory } from './file-history.ts';
import { NoteTaker } from './note-taker.ts';
import { failureOf, type Opening, type Report, type Request } from './protocol.ts';

/** The page hears from a busy original this often, and its next request waits no longer. */
const WORK_MS = 20;
/** The original makes up for this much delay by its host. More would show as a spurt, as after a pause. */
const MOST_MS_OWED = 100;

/** Takes an original through a run's steps, forward and back, a moment's work at a time. */
export class Follower {
  private readonly session: ExecutableSession;
  private readonly snapshots: Snapshots;
  private readonly files: FileHistory;
  private readonly notes: NoteTaker;
  private steps: readonly Step[] = [];
  /** How many of the steps the original has had. */
  private position = 0;
  /** At its chosen speed, the original would come to where it stands at this time. */
  private dueAt: number;
  private failure?: Report['state'];
  private writes: FileWrite[] = [];

  /** `now` gives the time in milliseconds. */
  constructor(
    opening: Opening,
    private readonly now: () => number,
  ) {
    this.session = new ExecutableSession(opening);
    this.snapshots = new Snapshots(this.session);
    this.files = new FileHistory(opening.disk);
    this.notes = new NoteTaker(this.session);
    this.dueAt = now();
  }

  answer(request: Request): Report {
    const { session } = this;
    this.setOutFor(request);
    try {
      if (!this.failure) this.work(request);
    } catch (error) {
      this.failure = failureOf(error);
    }
    const state = this.failure ?? this.stateOf(request);
    return {
      state,
      restMs: state === 'playing' ? Math.max(0, this.dueAt - this.now()) : 0,
      pause: session.pause,
      machine: session.machine.snapshot(),
      notes: this.notes.take(request.speed),
      writes: this.writes.splice(0),
    };
  }

  /** Takes the new steps, and goes to a snapshot if the original is too far on, or if one saves work. */
  private setOutFor({ stepsKept, newSteps, position }: Request): void {
    const { snapshots } = this;
    if (stepsKept < this.steps.length) snapshots.dropAfter(stepsKept);
    if (stepsKept < this.steps.length || newSteps.length > 0)
      this.steps = this.steps.slice(0, stepsKept).concat(newSteps);
    if (this.position <= Math.min(position, stepsKept) && this.position >= snapshots.latestUpTo(position)) return;
    this.notes.isListening = false;
    this.position = snapshots.restore(position);
    this.failure = undefined;
  }

  private work(request: Request): void {
    const { session } = this;
    const { liveFrom, speed } = request;
    const start = this.now();
    this.dueAt = Math.max(this.dueAt, start - MOST_MS_OWED);
    for (let now = start; now < start + WORK_MS && this.stateOf(request) !== 'arrived'; now = this.now()) {
      if (!session.busy) {
        this.giveStep();
        this.dueAt = now;
      } else if (this.position < liveFrom) this.run(false);
      else if (speed === 0 || this.dueAt > now) return;
      else this.dueAt += (1000 * this.run(true)) / speed;
      if (!session.busy) this.noteWait(this.position >= liveFrom);
    }
  }

  private giveStep(): void {
    const step = this.steps[this.position++];
    if (!('check' in step)) for (const input of inputsOf(step)) this.session.send(input);
  }

  /** Runs the original to its next pause, and gives the seconds that an XT would have taken. */
  private run(isLive: boolean): number {
    const { session } = this;
    this.notes.isListening = isLive;
    session.resume();
    return session.pause?.kind === 'delay' ? session.pause.ticks / TICKS_PER_SECOND : 0;
  }

  private noteWait(isLive: boolean): void {
    this.snapshots.keep(this.position);
    const writes = this.files.note(this.position, this.session.machine.files);
    if (isLive) this.writes.push(...writes);
  }

  private stateOf({ position, liveFrom }: Request): Report['state'] {
    if (this.position === position && !this.session.busy) return 'arrived';
    return this.position + (this.session.busy ? 0 : 1) < liveFrom ? 'replaying' : 'playing';
  }
}
