// A recording: a folder with a scenario and what a program did with it. docs/scenarios.md defines the format.
import { strToU8 } from 'fflate';
import type { Frame } from '../../ega/frame.ts';
import { sameBytes } from '../../roms/bytes.ts';
import { upperCaseName } from '../../roms/disk.ts';
import { InputError, within } from '../../roms/input-error.ts';
import { type Step, segmentsOf } from '../scenario/scenario.ts';
import type { Output, Screen, Side } from '../side.ts';
import { decodeFrame, encodeFrame } from './png.ts';
import { formatTextScreen, parseTextScreen } from './text-screen-file.ts';

export const RECORDING = {
  scenario: 'scenario.json',
  provenance: 'provenance.json',
  printed: 'lpt1.prn',
  /** Windows keeps the name above for a device, so either may hold the printer's bytes. */
  printedPortably: 'printer.prn',
  written: 'written',
  transcript: 'transcript.txt',
} as const;

/** A recording's folder, wherever the host keeps it. Paths use `/`. */
export interface RecordingFolder {
  read(path: string): Uint8Array | undefined;
  /** The names of the files in a subfolder; none if it does not exist. */
  list(subfolder: string): string[];
}

/** Plays the steps on a side and gives the files that record what it did, by path. */
export async function record(side: Side, steps: readonly Step[]): Promise<Map<string, Uint8Array>> {
  const files = new Map<string, Uint8Array>();
  for (const { inputs, check } of segmentsOf(steps)) {
    await side.send(inputs);
    if (check === undefined) continue;
    const { frame, text } = await side.screen(check);
    files.set(`${check}.png`, encodeFrame(frame));
    if (text) files.set(`${check}.json`, strToU8(formatTextScreen(text)));
  }
  return new Map([...files, ...outputFiles(await side.output())]);
}

/** The part of a recording that does not come from checks, by path. */
export function outputFiles({ printed, written, transcript }: Output): Map<string, Uint8Array> {
  const files = new Map<string, Uint8Array>();
  if (transcript) files.set(RECORDING.transcript, transcript);
  if (printed.length > 0) files.set(RECORDING.printed, printed);
  for (const [name, bytes] of written) files.set(`${RECORDING.written}/${name}`, bytes);
  return files;
}

/** Stands in for the program that was recorded. */
export function recordedSide(folder: RecordingFolder): Side {
  return {
    send: async () => {},
    screen: async (check) => recordedScreen(folder, check),
    output: async () => ({
      printed: recordedPrinting(folder),
      transcript: folder.read(RECORDING.transcript),
      written: new Map(
        folder
          .list(RECORDING.written)
          .map((name) => [upperCaseName(name), required(folder, `${RECORDING.written}/${name}`)]),
      ),
    }),
    close: async () => {},
  };
}

function recordedPrinting(folder: RecordingFolder): Uint8Array {
  const names = [RECORDING.printed, RECORDING.printedPortably];
  const [first, second] = names.map((name) => folder.read(name));
  if (first && second && !sameBytes(first, second)) {
    throw new InputError(`the recording has both ${names.join(' and ')}, and they differ; remove the wrong one`);
  }
  return first ?? second ?? new Uint8Array();
}

function required(folder: RecordingFolder, path: string): Uint8Array {
  const bytes = folder.read(path);
  if (!bytes) throw new InputError(`the recording has no ${path}`);
  return bytes;
}

function recordedScreen(folder: RecordingFolder, check: string): Screen {
  const json = folder.read(`${check}.json`);
  const png = required(folder, `${check}.png`);
  let frame: Frame | undefined;
  return {
    text: json && within(`${check}.json`, () => parseTextScreen(json)),
    // Decoding is most of the work of comparing, and text screens do without it.
    get frame(): Frame {
      frame ??= within(`${check}.png`, () => decodeFrame(png));
      return frame;
    },
  };
}
