// A claim on a file that the operating system holds, and so drops the moment that its process ends, however it ends.
import { once } from 'node:events';
import { closeSync, constants, openSync, statSync } from 'node:fs';
import { createServer } from 'node:net';

/** macOS and the BSDs lock a file as they open it. Node passes this flag on, but has no name for it. */
const O_EXLOCK = 0x20;
const HELD_BY_ANOTHER = ['EADDRINUSE', 'EAGAIN'];

export type Unlock = () => void;

/** Gives nothing if another process has the file, under any of its names. */
export async function lockFile(file: string): Promise<Unlock | undefined> {
  const { dev, ino } = statSync(file, { bigint: true });
  const name = `crosscheck-lock-${dev}-${ino}`;
  try {
    if (process.platform === 'linux') return await holdName(`\0${name}`);
    if (process.platform === 'win32') return await holdName(`\\\\.\\pipe\\${name}`);
    const descriptor = openSync(file, constants.O_RDONLY | constants.O_NONBLOCK | O_EXLOCK);
    return () => closeSync(descriptor);
  } catch (error) {
    // A system that offers no lock must not stop the work.
    return HELD_BY_ANOTHER.includes((error as NodeJS.ErrnoException).code ?? '') ? undefined : () => {};
  }
}

/** Only one process can listen on a name. These names are in no folder and on no network. */
async function holdName(name: string): Promise<Unlock> {
  const server = createServer((connection) => connection.destroy());
  await once(server.listen(name).unref(), 'listening');
  return () => void server.close();
}
