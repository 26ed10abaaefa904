import { ticksAtPause } from '../bios/coroutine.ts';
import { TICKS_PER_SECOND } from '../bios/services/clock.ts';
import { InputQueue } from './input-queue.ts';
import { type InputStep, inputsOf } from './scenario/scenario.ts';
import type { Session } from './session.ts';

/** The most of a program's delays that one call makes up for, so that a host which slept is not frozen. */
const MOST_TICKS_OWED = TICKS_PER_SECOND;
/** With this limit, a program that never pauses for long still lets its host draw. */
const MOST_PAUSES_AT_ONCE = 20_000;
const ESC = '{esc}';

/** Runs a session at its period pace for a person, logging what happens as steps that replay exactly. */
export class LivePlay {
  /** The log has one input to a step. */
  readonly log: InputStep[] = [];
  /** The port then also takes the time that its original's work took on an XT. */
  isAtXtSpeed = false;
  private readonly queue = new InputQueue();
  private ticksOwed = 0;
  private keepsInStep = false;
  /** Such an Esc hurries the program to its next wait. */
  private hasDiscardedEsc = false;
  /** The length of the present pause at an XT's speed, once it has been worked out. */
  private xtTicks?: number;

  constructor(readonly session: Session) {}

  /** The program gets the input when it next waits or polls the keyboard. */
  enter(step: InputStep): void {
    const { pause } = this.session;
    if (!pause) return;
    const isDiscarded = this.isAtXtSpeed && 'keys' in step && pause.kind === 'delay' && pause.work?.discardsKeys;
    if (isDiscarded) this.hasDiscardedEsc ||= step.keys === ESC;
    else this.queue.enter(step);
  }

  /** How long it is until the machine's clock is next due to move. */
  get secondsToNextSecond(): number {
    return this.queue.secondsToNextSecond;
  }

  /** How much more must pass for the program's delays before it goes on, unless an input comes. */
  get secondsOfDelayLeft(): number {
    return Math.max(0, this.delay - this.ticksOwed) / TICKS_PER_SECOND;
  }

  /** The inputs that the program has yet to get. */
  get held(): readonly InputStep[] {
    return this.queue.held;
  }

  /**
   * Lets time pass on the clock, and by default as much for the program's delays. Gives false if nothing happened.
   * To keep step with another side, give `otherSideIsReady`: inputs are then held until both sides wait.
   */
  advance(seconds: number, delaySeconds = seconds, otherSideIsReady?: () => boolean): boolean {
    this.keepsInStep = otherSideIsReady !== undefined;
    this.queue.letPass(seconds);
    this.ticksOwed = Math.min(this.ticksOwed + delaySeconds * TICKS_PER_SECOND, MOST_TICKS_OWED + this.delay);
    let pauses = 0;
    while (pauses < MOST_PAUSES_AT_ONCE && this.step(otherSideIsReady)) pauses++;
    return pauses > 0;
  }

  /**
   * An XT could take half a minute to look at the keyboard, and Esc should not have to wait for that. Nor should any key
   * that is held until the program waits. The key arrives at the same poll or wait either way.
   */
  private get delay(): number {
    const { pause } = this.session;
    if (!pause) return 0;
    const isHurried = this.held.some((step) => 'keys' in step && (this.keepsInStep || step.keys === ESC));
    if (!this.isAtXtSpeed || isHurried || this.hasDiscardedEsc) return ticksAtPause(pause, false);
    this.xtTicks ??= ticksAtPause(pause, true);
    return this.xtTicks;
  }

  /** Takes the program past one pause, if it can go on. */
  private step(otherSideIsReady?: () => boolean): boolean {
    const { session } = this;
    const { delay } = this;
    if (!session.pause || this.ticksOwed < delay) return false;
    this.ticksOwed -= delay;
    if (session.pause.kind === 'poll' && !otherSideIsReady) this.deliverAtPoll();
    if (session.pause.kind === 'waiting' && !session.busy) {
      this.ticksOwed = 0;
      this.hasDiscardedEsc = false;
      if (otherSideIsReady?.() === false) return false;
      const step = this.queue.takeForWait(session.pause.watchesClock);
      if (!step) return false;
      this.deliver(step);
    }
    this.xtTicks = undefined;
    session.resume();
    return true;
  }

  private deliverAtPoll(): void {
    const step = this.queue.takeForPoll();
    if (step) this.deliver({ ...step, poll: this.session.polls });
  }

  private deliver(step: InputStep): void {
    this.log.push(step);
    for (const input of inputsOf(step)) this.session.send(input);
  }
}
