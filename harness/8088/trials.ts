// Shrinking compares many scenarios that begin alike. On the 8088 each goes on from a snapshot, so the original does not
// boot and play their common inputs again.
//
// A snapshot is kept only where the sides had agreed after every earlier input. Both sides are deterministic, so they
// would agree there again, and the differences are just those that a comparison from the start would give.
import { resumeComparison } from '../comparison/compare.ts';
import type { Difference } from '../comparison/differences.ts';
import type { CoverageRecorder } from '../coverage/recorder.ts';
import type { Launch } from '../engines.ts';
import { expandSteps } from '../scenario/format.ts';
import { pollOfStep, type Step } from '../scenario/scenario.ts';
import type { Side } from '../side.ts';
import { type ExecutableOptions, ExecutableSession } from './session.ts';
import { ExecutableSide, type GiveWay } from './side.ts';
import { Snapshots } from './snapshots.ts';

interface TrialInput {
  readonly json: string;
  /** It may arrive before the program has come to wait. */
  readonly interrupts: boolean;
}

/** Compares one original with one port, on any number of scenarios that have the same start. */
export class Trials {
  private readonly session: ExecutableSession;
  /** A position is a number of inputs. */
  private readonly snapshots: Snapshots;
  /** The snapshots lie along these inputs. */
  private inputs: readonly TrialInput[] = [];

  /** A port has no snapshots, so `openPort` must give a new one each time. */
  constructor(
    launch: Launch & ExecutableOptions,
    private readonly openPort: () => Side,
    private readonly giveWay: GiveWay,
  ) {
    this.session = new ExecutableSession(launch);
    this.session.logPictures();
    this.snapshots = new Snapshots(this.session);
  }

  /** With the `coverage` option, this is what the latest trial ran from its start, and nothing of any other. */
  get coverage(): CoverageRecorder | undefined {
    return this.session.coverage;
  }

  async compare(steps: readonly Step[]): Promise<readonly Difference[]> {
    const inputsGiven = this.goBackFor(steps);
    const sides = { port: this.openPort(), original: await ExecutableSide.open(this.session, this.giveWay) };
    return resumeComparison(sides, steps, { inputsGiven, onLook: (inputs) => this.snapshots.keep(inputs) });
  }

  /** Restores the latest snapshot that these steps pass through, and gives its position. */
  private goBackFor(steps: readonly Step[]): number {
    const inputs = inputsIn(steps);
    let shared = 0;
    while (shared < inputs.length && isSame(inputs[shared], this.inputs[shared])) shared++;
    this.inputs = inputs;
    // A snapshot is made at a wait, which is too late for an input that is to come before it.
    const latest = inputs[shared]?.interrupts ? shared - 1 : shared;
    this.snapshots.dropAfter(latest);
    return this.snapshots.restore(latest);
  }
}

function inputsIn(steps: readonly Step[]): TrialInput[] {
  return expandSteps(steps).flatMap((step, index, all) =>
    'check' in step ? [] : [{ json: JSON.stringify(step), interrupts: pollOfStep(all, index) !== undefined }],
  );
}

function isSame(one: TrialInput, other: TrialInput | undefined): boolean {
  return one.json === other?.json && one.interrupts === other.interrupts;
}
