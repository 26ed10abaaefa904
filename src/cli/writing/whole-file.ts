// The one way in which a file is written: under a temporary name, which it leaves only when it is complete.
import { chmodSync, renameSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { naming } from '../messages.ts';
import { discard, temporaryPathIn } from './temporary.ts';

const STOP_SIGNALS = ['SIGHUP', 'SIGINT', 'SIGTERM'] as const;

/** A failure leaves what was there. The new file gets the permissions in `mode`, if that is given. */
export function writeWhole(file: string, bytes: Uint8Array | string, mode?: number): void {
  const partial = temporaryPathIn(path.dirname(file));
  try {
    naming(file, () => {
      // Some file systems report a full device only when they flush.
      writeFileSync(partial, bytes, { flag: 'wx', flush: true });
      if (mode !== undefined) chmodSync(partial, mode);
      renameSync(partial, file);
    });
  } catch (error) {
    discard(partial);
    throw error;
  }
}

/** Lets synchronous writing finish before a signal such as Ctrl+C ends the process. */
export async function uninterrupted(write: () => void): Promise<void> {
  let received: NodeJS.Signals | undefined;
  const hold = (signal: NodeJS.Signals): void => {
    received ??= signal;
  };
  for (const signal of STOP_SIGNALS) process.on(signal, hold);
  try {
    write();
  } finally {
    // Node hears of signals when it polls, which it is sure to do between two turns.
    await nextTurn();
    await nextTurn();
    for (const signal of STOP_SIGNALS) process.off(signal, hold);
    if (received) process.kill(process.pid, received);
  }
}
