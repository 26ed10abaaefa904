import path from 'node:path';
import { Machine } from '../../bios/machine.ts';
import { rowsOf } from '../../harness/recording/text-screen-file.ts';
import { type InputStep, inputsOf, type Scenario, setupOf } from '../../harness/scenario/scenario.ts';
import type { Session } from '../../harness/session.ts';
import { toUnicode } from '../../roms/code-page-437.ts';
import { programNamed } from '../../src/catalogue.ts';
import { filesIn, ROOT } from './needs.ts';

export function newMachine(start: Partial<Scenario> = {}, disk = new Map()) {
  return new Machine(setupOf({ clock: '1990-12-05T14:30:15', ...start }), disk);
}

/** The disk is as `npm test` builds it, and empty for a program that needs none. */
export function freeDisk(program: string) {
  if (!programNamed(program).freeDisk) return new Map<string, Uint8Array>();
  return filesIn(path.join(ROOT, 'dist/disks', program));
}

/** Plays the steps, a string standing for keys, and runs the program until it waits. */
export function play(session: Session, ...steps: (InputStep | string)[]) {
  for (const step of steps) {
    for (const input of inputsOf(typeof step === 'string' ? { keys: step } : step)) session.send(input);
  }
  session.settle();
  return session;
}

/** The text on the screen, without the blanks that end its lines. */
export function screenText(session: Session) {
  const text = session.text();
  if (!text) throw new Error('the screen is in a graphics mode');
  return rowsOf(text.characters, text.columns)
    .map((row) => toUnicode(row).trimEnd())
    .join('\n');
}
