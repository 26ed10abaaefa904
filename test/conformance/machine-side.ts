// Runs a table on our machine: RUNTABLE.COM on the 8088, over the BIOS and DOS that are shipped.
import { PARAGRAPH, paragraphsFor } from '../../bios/dos/allocator.ts';
import { readExecutable } from '../../bios/dos/executable.ts';
import type { Machine } from '../../bios/machine.ts';
import { Pc } from '../../bios/pc.ts';
import { installVideoRom } from '../../bios/video-rom.ts';
import { CRYSTAL_HERTZ } from '../../cpu/timing.ts';
import type { Frame } from '../../ega/frame.ts';
import { FIELDS_PER_BLINK, FIELDS_PER_SECOND, scanOut } from '../../ega/scan-out.ts';
import type { VideoRom } from '../../roms/video-rom.ts';
import { newMachine } from '../support/machine.ts';
import { distinctFrames } from './differences.ts';
import {
  bytesAsWords,
  FINISHED,
  outcomesOf,
  PROGRAM,
  STEP_SIZE,
  STEPS_HANDLE,
  startingFiles,
  wordsAsBytes,
} from './runtable.ts';
import { ARENA_PARAGRAPHS, type Outcome, type Step } from './steps.ts';

/** RUNTABLE.COM keeps this much for itself, below the arena. */
const PROGRAM_BYTES = 0x1000;
const FREE_MEMORY = ARENA_PARAGRAPHS * PARAGRAPH + PROGRAM_BYTES;
const FIELD = Math.round(CRYSTAL_HERTZ / FIELDS_PER_SECOND);
const TIME_LIMIT = 3600 * CRYSTAL_HERTZ;

export interface Watcher {
  /** This runs in place of our INT 10h. */
  readonly videoRom?: VideoRom;
  /** Sees the machine before the program starts, and may put a fault into it. */
  readonly prepare?: (machine: Machine) => void;
  readonly beforeStep?: (step: Step, machine: Machine) => void;
}

function boot(steps: readonly Step[], { videoRom, prepare, beforeStep }: Watcher) {
  const disk = startingFiles(steps);
  const machine = newMachine({ freeMemory: FREE_MEMORY, mouse: true }, disk);
  const pc = new Pc(machine);
  const block = machine.allocator.allocate(paragraphsFor(FREE_MEMORY));
  if ('error' in block) throw new Error(`${PROGRAM} does not fit`);
  pc.dos.load(readExecutable(PROGRAM, disk.get(PROGRAM)), block, pc.core);
  if (videoRom) installVideoRom(pc, videoRom);
  prepare?.(machine);
  let next = 0;
  pc.intercept = ({ vector, core }) => {
    const readsStep = vector === 0x21 && core.ah === 0x3f && core.bx === STEPS_HANDLE && core.cx === STEP_SIZE;
    if (readsStep && next < steps.length) beforeStep?.(steps[next++], machine);
    return undefined;
  };
  return pc;
}

/** Runs the program a field at a time until it reports this status. */
function awaitStatus(pc: Pc, status: number, afterField = () => {}) {
  while (bytesAsWords(pc.machine.files.peek('STATUS.BIN'))[0] !== status) {
    const state = pc.run(pc.core.time + FIELD);
    if (state === 'blocked') throw new Error('the table asks for a key that it has not typed');
    const isOver = state === 'ended' ? status !== FINISHED : pc.core.time > TIME_LIMIT;
    if (isOver) throw new Error(`${PROGRAM} never reported status ${status}`);
    afterField();
  }
}

export function runOnMachine(steps: readonly Step[], watcher: Watcher = {}): Outcome[] {
  const pc = boot(steps, watcher);
  const { ega, files, mouse } = pc.machine;
  const frames = new Map<number, Frame[]>();
  let meetings = 0;
  const meet = (business = () => {}, afterField?: () => void) => {
    awaitStatus(pc, ++meetings, afterField);
    business();
    files.write('ANSWER.BIN', wordsAsBytes([meetings]));
  };

  meet();
  for (const [index, { kind, bx }] of steps.entries()) {
    if (kind === 'look') {
      // The program only waits between the two meetings, so one picture does for each phase of the blink.
      const phases = new Set<number>();
      meet();
      meet(undefined, () => phases.add(Math.floor(pc.core.time / FIELD / FIELDS_PER_BLINK)));
      frames.set(index, distinctFrames([...phases].map((phase) => scanOut(ega, phase * FIELDS_PER_BLINK))));
    } else if (kind === 'buttons') {
      meet(() => {
        mouse.setButton('left', (bx & 1) !== 0);
        mouse.setButton('right', (bx & 2) !== 0);
      });
    }
  }
  awaitStatus(pc, FINISHED);
  return outcomesOf(steps, files.peek('RESULTS.BIN'), files.peek('MEMORY.BIN'), frames);
}
