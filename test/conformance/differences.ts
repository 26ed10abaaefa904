import { FRAME_WIDTH, type Frame } from '../../ega/frame.ts';
import { PORT } from '../../ega/registers.ts';
import { firstDifference, hex } from '../../roms/bytes.ts';
import { type Outcome, type Registers, type Step, serviceOf } from './steps.ts';

function sameFrame(a: Frame, b: Frame) {
  return Buffer.from(a.buffer).equals(Buffer.from(b.buffer));
}

export function distinctFrames(frames: readonly Frame[]) {
  return frames.filter((frame, index) => frames.findIndex((other) => sameFrame(frame, other)) === index);
}

const COMPARED = ['ah', 'al', 'bh', 'bl', 'ch', 'cl', 'dh', 'dl', 'carry', 'zero'] as const;

/** Every register must be the same after a step, whether it was set or kept, except for these. */
const NOT_COMPARED: Record<string, (keyof Registers)[]> = {
  // These tell of the equipment, which is among the departures.
  'INT 10h AH=12h': ['ch'],
  'INT 33h AX=0000h': ['bl'],
  'INT 33h AX=0021h': ['bl'],
  // The machine's clock has no hundredths.
  'INT 21h AH=2Ch': ['dl'],
  // DOSBox clears AH, which the call does not define.
  'INT 21h AH=2Ah': ['ah'],
};
const PEEKS_AT_KEY = ['INT 16h AH=01h', 'INT 16h AH=11h'];

function notCompared(step: Step, { zero }: Registers) {
  // The status port tells where the beam is, which is a matter of timing.
  if (step.kind === 'in' && step.dx === PORT.inputStatus) return ['al'];
  // A look for a key defines the zero flag, and AX only if there is a key.
  if (PEEKS_AT_KEY.includes(serviceOf(step))) return zero ? ['carry', 'ah', 'al'] : ['carry'];
  return NOT_COMPARED[serviceOf(step)] ?? [];
}

/** What the machine is compared with. */
export interface Witness {
  readonly phrase: string;
  readonly notCompared: (step: Step, ours: Registers) => string[];
}

const JS_DOS: Witness = { phrase: 'under js-dos', notCompared };

function registerDifference(
  { registers: ours }: Outcome,
  { registers: theirs }: Outcome,
  witness: Witness,
  step: Step,
) {
  const name = COMPARED.find((key) => ours?.[key] !== theirs?.[key] && !witness.notCompared(step, ours).includes(key));
  return name && `${name} is ${hex(ours?.[name] ?? 0)}h, and ${hex(theirs?.[name] ?? 0)}h ${witness.phrase}`;
}

function memoryDifference(
  { bytes: ours = new Uint8Array() }: Outcome,
  { bytes: theirs = new Uint8Array() }: Outcome,
  witness: Witness,
) {
  const at = firstDifference(ours, theirs);
  if (at === undefined) return undefined;
  return `byte ${hex(at)}h is ${hex(ours[at] ?? 0)}h, and ${hex(theirs[at] ?? 0)}h ${witness.phrase}`;
}

/** The two sides blink out of step, so the order of the pictures does not count. */
function pictureDifference({ frames: ours = [] }: Outcome, { frames: theirs = [] }: Outcome, witness: Witness) {
  if (ours.length !== theirs.length) return `there are ${ours.length} pictures, and ${theirs.length} ${witness.phrase}`;
  const [extra] = ours.filter((frame) => !theirs.some((other) => sameFrame(frame, other)));
  const [missing] = theirs.filter((frame) => !ours.some((other) => sameFrame(frame, other)));
  if (!extra) return undefined;
  const at = extra.findIndex((pixel, index) => pixel !== missing[index]);
  const where = `${at % FRAME_WIDTH},${Math.floor(at / FRAME_WIDTH)}`;
  return `pixel ${where} is ${hex(extra[at])}h, and ${hex(missing[at])}h ${witness.phrase}`;
}

function describe(step: Step) {
  const words = [step.ax, step.bx, step.cx, step.dx].map((word) => hex(word, 4)).join(' ');
  return `${step.kind === 'interrupt' ? serviceOf(step) : step.kind} at ${hex(step.segment, 4)} with ${words}`;
}

/** A line for each step on which the machine and the witness disagree. */
export function differences(
  steps: readonly Step[],
  ours: readonly Outcome[],
  theirs: readonly Outcome[],
  witness = JS_DOS,
) {
  return steps.flatMap((step, index) =>
    [registerDifference, memoryDifference, pictureDifference]
      .flatMap((compare) => compare(ours[index], theirs[index], witness, step) ?? [])
      .map((difference) => `step ${index}, ${describe(step)}: ${difference}`),
  );
}
