// Making a recording: a folder with a scenario and what a program did with it.
// docs/scenarios.md defines the format.
import { strToU8 } from 'fflate';
import { checksOf, type Step, segmentsOf } from '../scenario/scenario.ts';
import type { Output, Side } from '../side.ts';
import { encodeFrame } from './png.ts';
import { formatProvenance, type Maker } from './provenance.ts';
import { formatTextScreen } from './text-screen-file.ts';

export const RECORDING = {
  scenario: 'scenario.json',
  provenance: 'provenance.json',
  printed: 'lpt1.prn',
  /** Windows keeps the name above for a device, so either may hold the printer's bytes. */
  printedPortably: 'printer.prn',
  written: 'written',
  transcript: 'transcript.txt',
} as const;

/** Plays the steps on a side and gives the files that record what it did, by path. The scenario is not among them. */
export async function record(side: Side, steps: readonly Step[], maker: Maker = {}): Promise<Map<string, Uint8Array>> {
  const files = new Map<string, Uint8Array>();
  const modes: (number | null)[] = [];
  for (const { inputs, check } of segmentsOf(steps)) {
    await side.send(inputs);
    if (check === undefined) continue;
    const { frame, text, mode } = await side.screen(check);
    files.set(`${check}.png`, encodeFrame(frame));
    if (text) files.set(`${check}.json`, strToU8(formatTextScreen(text)));
    modes.push(mode ?? null);
  }
  const output = await side.output();
  const provenance = formatProvenance({
    ...maker,
    checks: checksOf(steps),
    modes,
    printed: output.printed.length > 0,
    transcript: output.transcript !== undefined,
    written: [...output.written.keys()].sort(),
    deleted: output.deleted && [...output.deleted],
    ended: output.hasEnded,
  });
  return new Map([...files, ...outputFiles(output), [RECORDING.provenance, provenance]]);
}

/** The part of a recording that does not come from checks, by path. */
export function outputFiles({ printed, written, transcript }: Output): Map<string, Uint8Array> {
  const files = new Map<string, Uint8Array>();
  if (transcript) files.set(RECORDING.transcript, transcript);
  if (printed.length > 0) files.set(RECORDING.printed, printed);
  for (const [name, bytes] of written) files.set(`${RECORDING.written}/${name}`, bytes);
  return files;
}
