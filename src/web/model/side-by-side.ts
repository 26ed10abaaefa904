// The original, running under js-dos in step with the port.
import { signal } from '@preact/signals';
import type { Frame } from '../../../ega/frame.ts';
import { compareMoment } from '../../../harness/comparison/compare.ts';
import { bootRelease } from '../../../harness/jsdos/boot-release.ts';
import { inputsOf } from '../../../harness/scenario/scenario.ts';
import type { Output, Screen, Side } from '../../../harness/side.ts';
import type { Disk } from '../../../roms/disk.ts';
import { executableNotes, withOriginalProgram } from '../../../roms/release.ts';
import { workerEngine } from '../devices/js-dos.ts';
import { messageOf } from '../notices.ts';
import type { Moment, Stop } from './comparison-log.ts';
import { checkName, type Run } from './run.ts';

/** A whole game between computers is one input, and takes the original minutes on a slow machine. */
const TIME_LIMIT_SECONDS = 900;

export class SideBySide {
  readonly activity = signal<'starting' | 'thinking' | 'waiting' | 'failed'>('starting');
  readonly verdict = signal<Moment | undefined>(undefined);
  readonly frame = signal<Frame | undefined>(undefined);
  /** What to know before trusting a verdict. */
  notes: readonly string[] = [];
  /** Once this is set, nothing more is compared. */
  stopped?: Stop;
  /** These are the files that the original was started on. */
  disk: Disk = new Map();
  private readonly original: Promise<Side>;
  /** What the original showed after the steps that it has had. */
  private state?: { readonly position: number; readonly screen: Screen; readonly output: Output };
  private isWorking = false;
  private readonly closing = new AbortController();

  /** `onReady` is called each time that the original comes to wait. */
  constructor(
    private readonly run: Run,
    originalDisk: Disk,
    private readonly onReady: () => void,
  ) {
    this.original = this.boot(originalDisk);
    void this.catchUp();
  }

  /** Whether the two have been compared as they now stand, so that the next input may go to both. */
  get isReady(): boolean {
    return this.activity.peek() === 'failed' || this.verdict.peek()?.position === this.run.position;
  }

  /** Passes on the inputs that the port has had, and compares the two if both are waiting. */
  keepInStep(): void {
    if (this.isWorking || this.isReady) return;
    try {
      if (this.state?.position !== this.run.position) void this.catchUp();
      else if (!this.run.session.busy) this.compare(this.state.screen, this.state.output);
    } catch (error) {
      this.stop('port', error);
    }
  }

  close(): void {
    this.closing.abort();
    this.original.then((original) => original.close()).catch(() => {});
  }

  private async boot(originalDisk: Disk): Promise<Side> {
    const { program, start, source, files, steps, disk: own } = this.run;
    const disk =
      source === 'free' ? withOriginalProgram(own, program.release, originalDisk) : new Map([...originalDisk, ...own]);
    this.disk = new Map([...disk, ...files]);
    this.notes = executableNotes(program.release, this.disk);
    const engine = workerEngine((frame) => {
      this.frame.value = frame;
    }, this.closing.signal);
    return bootRelease(engine, program, { ...start, files, steps }, disk, TIME_LIMIT_SECONDS);
  }

  private async catchUp(): Promise<void> {
    this.isWorking = true;
    try {
      const original = await this.original;
      const { position } = this.run;
      this.activity.value = 'thinking';
      await original.send(this.run.inputsBetween(this.state?.position ?? 0, position).flatMap(inputsOf));
      this.state = { position, screen: await original.screen(''), output: await original.output() };
      this.frame.value = this.state.screen.frame;
      this.activity.value = 'waiting';
    } catch (error) {
      if (!this.closing.signal.aborted) this.stop('original', error);
    }
    this.isWorking = false;
    if (!this.closing.signal.aborted) this.onReady();
  }

  private stop(side: Stop['side'], error: unknown): void {
    this.stopped = { side, position: this.run.position, cause: messageOf(error) };
    this.run.comparisons.addStop(this.stopped);
    this.activity.value = 'failed';
  }

  private compare(screen: Screen, output: Output): void {
    const { session, position } = this.run;
    const screens = { original: screen, port: session.screen() };
    const outputs = { original: output, port: session.output() };
    const moment = { position, screens, outputs, differences: compareMoment(checkName(position), screens, outputs) };
    this.run.comparisons.add(moment);
    this.verdict.value = moment;
  }
}
