// Under Node, starts an executable on either engine.
import { ExecutableSession } from '../8088/session.ts';
import type { EngineName, Launch } from '../engines.ts';
import { portSide } from '../session.ts';
import type { Side } from '../side.ts';
import { nodeEngine } from './node-engine.ts';
import { Original } from './original.ts';

/** Resolves when the program first waits or has ended. */
export async function openOriginal(engine: EngineName, launch: Launch): Promise<Side> {
  if (engine === 'js-dos') return Original.boot({ engine: nodeEngine, ...launch });
  const session = new ExecutableSession(launch);
  session.settle();
  return portSide(session);
}
