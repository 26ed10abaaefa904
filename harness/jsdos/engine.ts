// The part of js-dos that the harness uses. Its `dosboxNode` and `dosboxWorker` both fit `Engine`.
import { createFrame, FRAME_HEIGHT, FRAME_WIDTH, type Frame, pixelOf } from '../../ega/frame.ts';

export interface EngineFile {
  readonly path: string;
  /** js-dos sends the whole backing buffer, and a worker takes it away: this must be a copy. */
  readonly contents: Uint8Array;
}

export interface EngineConfiguration {
  readonly dosboxConf: string;
  readonly jsdosConf: { readonly version: string };
}

export interface FileNode {
  readonly name: string;
  /** Null for a file. */
  readonly nodes: readonly FileNode[] | null;
}

export interface EmulatorEvents {
  /** js-dos calls the consumer only when the picture changes. */
  onFrame(consumer: () => void): void;
  onMessage(consumer: (type: string, ...details: unknown[]) => void): void;
}

export interface Emulator {
  /**
   * The picture. js-dos calls it private, but `screenshot` needs a browser, and a still screen's only `onFrame` can come
   * before anyone is able to listen.
   */
  readonly rgb: Uint8Array | null;
  width(): number;
  height(): number;
  events(): EmulatorEvents;
  pause(): void;
  resume(): void;
  exit(): Promise<void>;
  sendBackendEvent(event: { readonly type: 'wc-trigger-event'; readonly event: string }): void;
  /** The processor time that js-dos has had. Only `nodeEngine` can tell. */
  runSeconds?(): number;
  /** Has a js-dos that shares the caller's thread give it up soon. */
  endTurn?(): void;
  fsTree(): Promise<FileNode>;
  /** The file must exist, and no other read of it may be under way. */
  fsReadFile(path: string): Promise<Uint8Array>;
  fsWriteFile(path: string, contents: Uint8Array): Promise<void>;
}

/** Starts DOSBox with these files. */
export type Engine = (init: (EngineConfiguration | EngineFile)[]) => Promise<Emulator>;

/** A copy of what js-dos shows. A mode with fewer dots, such as 40-column text, is stretched to fill the frame. */
export function pictureOf(emulator: Emulator): Frame {
  const { rgb } = emulator;
  if (!rgb) throw new Error('js-dos has shown no frame');
  const [width, height] = [emulator.width(), emulator.height()];
  const frame = createFrame();
  const columns = Uint16Array.from({ length: FRAME_WIDTH }, (_, x) => 3 * Math.floor((x * width) / FRAME_WIDTH));
  for (let y = 0, pixel = 0; y < FRAME_HEIGHT; y++) {
    const row = 3 * Math.floor((y * height) / FRAME_HEIGHT) * width;
    for (let x = 0; x < columns.length; x++) {
      const at = row + columns[x];
      frame[pixel++] = pixelOf(rgb[at], rgb[at + 1], rgb[at + 2]);
    }
  }
  return frame;
}
