import { type Step, segmentsOf } from '../scenario/scenario.ts';
import type { Output, Screen, Side } from '../side.ts';
import { compareOutputs, compareScreens, type Difference } from './differences.ts';

export const NOT_COMPARED = 'Sound, border colour and timing are not compared.';

export interface Sides<Each> {
  readonly original: Each;
  readonly port: Each;
}

export interface Comparison {
  readonly checks: number;
  /** Screens in the order of their checks, then the printer, the transcript and files. None means identical. */
  readonly differences: readonly Difference[];
  readonly outputs: Sides<Output>;
}

/** Sees each pair of screens. They are large, so the comparison itself keeps none. */
export type CheckObserver = (check: string, screens: Sides<Screen>) => void;

export async function compareSides(
  { original, port }: Sides<Side>,
  steps: readonly Step[],
  observe?: CheckObserver,
): Promise<Comparison> {
  const differences: Difference[] = [];
  let checks = 0;
  for (const { inputs, check } of segmentsOf(steps)) {
    await port.send(inputs);
    await original.send(inputs);
    if (check === undefined) continue;
    const screens = { port: await port.screen(check), original: await original.screen(check) };
    const mismatch = compareScreens(screens.original, screens.port);
    if (mismatch) differences.push({ kind: 'screen', name: check, ...mismatch });
    observe?.(check, screens);
    checks++;
  }
  const outputs = { port: await port.output(), original: await original.output() };
  return { checks, differences: [...differences, ...compareOutputs(outputs.original, outputs.port)], outputs };
}

export function describeDifference({ kind, name, message }: Difference): string {
  const subject = { screen: `check ${name}`, printer: 'printer', transcript: 'transcript', file: `file ${name}` }[kind];
  return `${subject}: ${message}`;
}
