// A game in the terminal, from its start until it ends or is stopped.
import type { Definition } from '../../harness/definition.ts';
import { LivePlay } from '../../harness/live-play.ts';
import { compactSteps } from '../../harness/scenario/format.ts';
import { formatKey } from '../../harness/scenario/notation.ts';
import type { Start } from '../../harness/scenario/scenario.ts';
import type { Session } from '../../harness/session.ts';
import { Terminal } from './terminal.ts';
import type { Saves } from './terminal-saves.ts';

/** These are milliseconds. A program that waits for a key alone has no timer at all. */
const INTERVAL = { busy: 16, watchingClock: 250, saving: 3000 } as const;
const SIGNALS = ['SIGHUP', 'SIGINT', 'SIGQUIT', 'SIGTERM'] as const;

export interface Ending {
  readonly signal?: NodeJS.Signals;
  readonly error?: unknown;
  readonly terminalIsGone?: boolean;
}

export class TerminalGame {
  private readonly live: LivePlay;
  private readonly terminal: Terminal;
  /** The files that the program has begun to write. */
  private readonly touched = new Set<string>();
  private lastTime = 0;
  private playTimer?: NodeJS.Timeout;
  private saveTimer?: NodeJS.Timeout;
  private finish?: (ending: Ending) => void;

  constructor(
    private readonly program: Definition,
    private readonly session: Session,
    private readonly start: Start,
    private readonly saves: Saves,
    isAtXtSpeed: boolean,
  ) {
    this.live = new LivePlay(session);
    this.live.isAtXtSpeed = isAtXtSpeed;
    this.terminal = new Terminal(program.characters, {
      keys: (keys) => this.type(keys),
      quit: () => this.stop({}),
      hangUp: () => this.stop({ signal: 'SIGHUP' }),
    });
    // Several versions of a file can come and go between two frames.
    session.machine.files.beforeWrite = (name, previous) => {
      if (previous && this.touched.has(name)) saves.keepFile(name, previous);
      this.touched.add(name);
    };
  }

  run(): Promise<Ending> {
    // A folder that cannot be written to is found out before the game begins.
    this.saveRun();
    return new Promise((resolve) => {
      this.finish = resolve;
      for (const signal of SIGNALS) process.on(signal, this.onSignal);
      process.on('uncaughtException', this.onError);
      this.lastTime = performance.now();
      this.terminal.open();
      this.playTimer = setTimeout(this.advance);
    });
  }

  private readonly onSignal = (signal: NodeJS.Signals): void => this.stop({ signal });
  private readonly onError = (error: unknown): void => this.stop({ error });

  private type(keys: readonly number[]): void {
    for (const key of keys) this.live.enter({ keys: formatKey(key) });
    this.advance();
  }

  private readonly advance = (): void => {
    clearTimeout(this.playTimer);
    const now = performance.now();
    const hasRun = this.live.advance((now - this.lastTime) / 1000);
    this.lastTime = now;
    if (hasRun) {
      this.terminal.show(this.session.text());
      this.saveFiles();
      this.saveTimer ??= setTimeout(() => this.saveRun(), INTERVAL.saving);
    }
    const { pause, busy } = this.session;
    if (!pause) this.stop({});
    else if (hasRun || busy) {
      this.playTimer = setTimeout(this.advance, Math.max(INTERVAL.busy, 1000 * this.live.secondsOfDelayLeft));
    } else if (pause.kind === 'waiting' && pause.watchesClock) {
      this.playTimer = setTimeout(this.advance, INTERVAL.watchingClock);
    }
  };

  private saveFiles(): void {
    for (const name of this.touched) {
      const bytes = this.session.machine.files.peek(name);
      if (bytes) this.saves.keepFile(name, bytes);
    }
  }

  private saveRun(): void {
    this.saveTimer = undefined;
    this.saves.keepRun({ ...this.start, steps: compactSteps(this.live.log) }, this.session.output());
  }

  private finishWriting(): void {
    for (const step of this.program.finishWriting?.(this.session.machine) ?? []) {
      this.live.enter(step);
      this.live.advance(0);
    }
  }

  private stop(ending: Ending): void {
    const { finish } = this;
    if (!finish) return;
    this.finish = undefined;
    clearTimeout(this.playTimer);
    clearTimeout(this.saveTimer);
    let { error } = ending;
    const terminalIsGone = !this.terminal.close();
    for (const task of [this.finishWriting, this.saveFiles, this.saveRun]) {
      try {
        task.call(this);
      } catch (failure) {
        error ??= failure;
      }
    }
    for (const signal of SIGNALS) process.off(signal, this.onSignal);
    process.off('uncaughtException', this.onError);
    finish({ ...ending, error, terminalIsGone });
  }
}
