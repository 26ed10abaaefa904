import { createRequire } from 'node:module';
import path from 'node:path';
import type { Emulator, Engine } from './engine.ts';
import { NodeRuntime, type Runtime } from './node-runtime.ts';

const require = createRequire(import.meta.url);

export function emulatorVersion(): string {
  return (require('emulators/package.json') as { version: string }).version;
}

interface Emulators {
  pathPrefix: string;
  dosboxNode: Engine;
  /** `dosboxNode` calls this between loading DOSBox and starting it. */
  backend(init: Parameters<Engine>[0], transport: { readonly module: Runtime }): Promise<Emulator>;
}

let loaded: Emulators | undefined;

/** The package exports nothing: loading it sets a global. That is left as it is, for whoever else may use it. */
function loadEmulators(): Emulators {
  require('emulators');
  const { emulators } = globalThis as unknown as { emulators: Emulators };
  const ours: Emulators = Object.create(emulators);
  ours.pathPrefix = `${path.dirname(require.resolve('emulators'))}/`;
  ours.backend = async (init, transport): Promise<Emulator> => {
    const runtime = new NodeRuntime(transport.module);
    return Object.assign(await emulators.backend(init, transport), {
      runSeconds: () => runtime.runSeconds,
      endTurn: () => runtime.endTurn(),
    });
  };
  return ours;
}

/** Runs js-dos on this thread. */
export const nodeEngine: Engine = (init) => {
  loaded ??= loadEmulators();
  return loaded.dosboxNode(init);
};
