import { type ExecutableOptions, ExecutableSession } from '../8088/session.ts';
import type { Launch } from '../engines.ts';
import { type Step, segmentsOf } from '../scenario/scenario.ts';
import type { CoverageRecorder, RunCoverage } from './recorder.ts';

/** Plays the steps on the 8088, and gives what the executable ran. */
export function coverRun(
  launch: Launch & ExecutableOptions,
  steps: readonly Step[],
  onProgress?: (fraction: number) => void,
): RunCoverage {
  const session = new ExecutableSession({ ...launch, coverage: true });
  const segments = [...segmentsOf(steps)];
  const total = segments.reduce((sum, { inputs }) => sum + inputs.length, 0);
  let given = 0;
  for (const { inputs } of segments) {
    for (const input of inputs) {
      onProgress?.(given++ / total);
      session.send(input);
    }
    // A check runs the program on to its wait, so a step with a poll that follows one arrives there.
    session.settle();
  }
  return (session.coverage as CoverageRecorder).result();
}
