// Every comparison that a run has had with its original on one engine. It outlasts rewinding and switching off.
import { type Difference, describeDifference } from '../../../harness/comparison/differences.ts';
import { Scope, type Sides } from '../../../harness/comparison/scope.ts';
import type { Step } from '../../../harness/scenario/scenario.ts';
import type { Output, Screen } from '../../../harness/side.ts';

/** Screens are large, so only those of the first moments that differ and of the latest moments are kept. */
const PICTURES_KEPT = { differing: 10, latest: 10 } as const;

/** The two sides after some number of the run's steps. */
export interface Moment {
  readonly position: number;
  readonly screens: Sides<Screen>;
  readonly outputs: Sides<Output>;
  readonly differences: readonly Difference[];
}

export interface Stop {
  readonly side: 'original' | 'port';
  /** That side was being taken to this step. */
  readonly position: number;
  readonly cause: string;
}

/** For each number of steps from 0, this has the differences, or undefined if the sides were not compared there. */
export type Findings = readonly (readonly Difference[] | undefined)[];

export class ComparisonLog {
  /** Each compared position has its differences, and none if the sides agreed. */
  readonly differencesAt = new Map<number, readonly Difference[]>();
  readonly scope = new Scope();
  stops: readonly Stop[] = [];
  /** These are the moments whose pictures are kept, in order. */
  pictured: readonly Moment[] = [];

  constructor() {
    this.scope.note('between-checks');
  }

  add(moment: Moment): void {
    // A difference stands, even if the sides agree at a second try.
    if (this.differencesAt.get(moment.position)?.length) return;
    this.differencesAt.set(moment.position, moment.differences);
    this.scope.noteScreens(moment.screens);
    this.scope.noteOutputs(moment.outputs);
    const all = [...this.pictured.filter(({ position }) => position !== moment.position), moment];
    all.sort((a, b) => a.position - b.position);
    const differing = all.filter(({ differences }) => differences.length > 0).slice(0, PICTURES_KEPT.differing);
    this.pictured = all.filter((each, index) => differing.includes(each) || index >= all.length - PICTURES_KEPT.latest);
  }

  addStop(stop: Stop): void {
    this.stops = [...this.stops.filter(({ position }) => position !== stop.position), stop];
  }

  /** Takes over what another run's log says of the steps that the two share. */
  inherit(other: ComparisonLog, sharedSteps: number): void {
    const isShared = ({ position }: { position: number }): boolean => position <= sharedSteps;
    for (const moment of other.pictured.filter(isShared)) this.add(moment);
    for (const [position, differences] of other.differencesAt) {
      if (isShared({ position })) this.differencesAt.set(position, differences);
    }
    this.stops = other.stops.filter(isShared);
  }

  /** A check moves nothing, so what was found on one side of it holds for the other. */
  along(steps: readonly Step[]): Findings {
    const found = Array.from({ length: steps.length + 1 }, (_, position) => this.differencesAt.get(position));
    const checks = [...steps.keys()].filter((index) => 'check' in steps[index]);
    for (const index of checks) found[index + 1] ??= found[index];
    for (const index of checks.reverse()) found[index] ??= found[index + 1];
    return found;
  }
}

/** Gives undefined if the sides agreed wherever they were compared. */
export function firstDifferingStep(found: Findings): number | undefined {
  const step = found.findIndex((differences) => differences?.length);
  return step < 0 ? undefined : step;
}

/** Names the positions that were not compared, as in "the start, steps 1 to 4, step 9". */
export function describeGaps(found: Findings): string {
  const gaps = found[0] ? [] : ['the start'];
  let first: number | undefined;
  for (let step = 1; step < found.length; step++) {
    if (found[step]) continue;
    first ??= step;
    if (step + 1 < found.length && !found[step + 1]) continue;
    gaps.push(first === step ? `step ${step}` : `steps ${first} to ${step}`);
    first = undefined;
  }
  return gaps.join(', ');
}

/** The step is named elsewhere, so a screen's difference goes without its check's name. */
export function describeAtStep(difference: Difference): string {
  return difference.kind === 'screen' ? `screen: ${difference.message}` : describeDifference(difference);
}
