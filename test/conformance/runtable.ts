// The files by which RUNTABLE.COM takes a table and gives its results. They are the same on both sides.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import type { Frame } from '../../ega/frame.ts';
import { KINDS, type Outcome, registersOf, type Step, serviceOf } from './steps.ts';

export const PROGRAM = 'RUNTABLE.COM';
/** The program's status counts its meetings with the host, until it is this. */
export const FINISHED = 0xffff;
export const STEP_SIZE = 16;
/** DOS has five files open, and the program opens three. */
export const STEPS_HANDLE = 5;
export const FIRST_FREE_HANDLE = 8;

const RESULT_WORDS = 5;
const GIVES_SEGMENT = ['INT 21h AH=48h', 'INT 21h AH=4Ah'];

export function wordsAsBytes(words: number[]) {
  return new Uint8Array(Uint16Array.from(words).buffer);
}

export function bytesAsWords(bytes: Uint8Array) {
  return new Uint16Array(Uint8Array.from(bytes).buffer);
}

export function startingFiles(steps: readonly Step[]) {
  const table = steps.flatMap(({ kind, interrupt, inArena, segment, ax, bx, cx, dx }) =>
    [KINDS.indexOf(kind), interrupt, Number(inArena), segment].concat(ax, bx, cx, dx),
  );
  return new Map([
    [PROGRAM, new Uint8Array(readFileSync(path.join(import.meta.dirname, PROGRAM)))],
    ['STEPS.BIN', wordsAsBytes(table)],
    ['RESULTS.BIN', new Uint8Array()],
    ['MEMORY.BIN', new Uint8Array()],
    ['STATUS.BIN', wordsAsBytes([0])],
    ['ANSWER.BIN', wordsAsBytes([0])],
  ]);
}

/** `frames` has the pictures that the host took, by step number. */
export function outcomesOf(
  steps: readonly Step[],
  resultsFile: Uint8Array,
  memoryFile: Uint8Array,
  frames: ReadonlyMap<number, Frame[]>,
): Outcome[] {
  const [arena, ...results] = bytesAsWords(resultsFile);
  if (results.length !== RESULT_WORDS * steps.length) throw new Error(`${PROGRAM} did not report every step`);
  let saved = 0;
  return steps.map((step, index) => {
    if (step.kind === 'look') return { frames: frames.get(index) };
    if (step.kind === 'save') {
      saved += step.cx;
      return { bytes: memoryFile.slice(saved - step.cx, saved) };
    }
    const [ax, bx, cx, dx, flags] = results.slice(RESULT_WORDS * index, RESULT_WORDS * (index + 1));
    const gaveSegment = GIVES_SEGMENT.includes(serviceOf(step)) && (flags & 1) === 0;
    return { registers: registersOf({ ax: gaveSegment ? ax - arena : ax, bx, cx, dx }, flags) };
  });
}
