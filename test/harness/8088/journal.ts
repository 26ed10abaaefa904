// Drives JOURNAL.COM, which journal.asm describes.
import { readFileSync } from 'node:fs';
import { ExecutableSession } from '../../../harness/8088/session.ts';
import { type InputStep, inputsOf, setupOf } from '../../../harness/scenario/scenario.ts';
import { bytesOf, textOf } from '../../../roms/bytes.ts';

export const JOURNAL = {
  executable: 'JOURNAL.COM',
  disk: new Map([
    ['JOURNAL.COM', new Uint8Array(readFileSync(new URL('JOURNAL.COM', import.meta.url)))],
    ['OLD.TXT', bytesOf('old')],
  ]),
  setup: setupOf({ clock: '1990-12-05T14:30:00' }),
  timeLimitSeconds: 0.025,
};

/** A string is keys. */
export function play(session: ExecutableSession, ...steps: (string | InputStep)[]) {
  for (const step of steps)
    for (const input of inputsOf(typeof step === 'string' ? { keys: step } : step)) session.send(input);
  session.settle();
  return session;
}

export const journalAfter = (...steps: (string | InputStep)[]) => play(new ExecutableSession(JOURNAL), ...steps);

export const printedBy = (session: ExecutableSession) => textOf(session.output().printed);
