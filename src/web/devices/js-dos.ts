// js-dos in a worker. None of it is loaded until an original is run.
import type { Frame } from '../../../ega/frame.ts';
import { type Engine, pictureOf } from '../../../harness/jsdos/engine.ts';

interface Emulators {
  pathPrefix: string;
  dosboxWorker: Engine;
}

let loading: Promise<Emulators> | undefined;

async function loadEmulators(): Promise<Emulators> {
  const folder = new URL('js-dos/', document.baseURI).href;
  await new Promise((onload, reject) => {
    const onerror = (): void => {
      loading = undefined;
      reject(new Error('js-dos could not be loaded. It is kept for offline use once it has run.'));
    };
    document.head.append(
      Object.assign(document.createElement('script'), { src: `${folder}emulators.js`, onload, onerror }),
    );
  });
  void navigator.serviceWorker?.ready.then(({ active }) => active?.postMessage('keep js-dos'));
  return Object.assign((window as unknown as { emulators: Emulators }).emulators, { pathPrefix: folder });
}

/**
 * `show` is given the original's picture as it changes, so that it can be watched at work. `closing` stops js-dos even
 * before the original has come to wait.
 */
export function workerEngine(show: (frame: Frame) => void, closing: AbortSignal): Engine {
  return async (init) => {
    loading ??= loadEmulators();
    const emulators = await loading;
    closing.throwIfAborted();
    const emulator = await emulators.dosboxWorker(init);
    if (closing.aborted) await emulator.exit();
    closing.throwIfAborted();
    closing.addEventListener('abort', () => emulator.exit());
    let request = 0;
    emulator.events().onFrame(() => {
      cancelAnimationFrame(request);
      request = requestAnimationFrame(() => show(pictureOf(emulator)));
    });
    return emulator;
  };
}
