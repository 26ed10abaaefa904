// The monitors and everything that drives them.
import { computed, useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { Definition } from '../../../harness/definition.ts';
import { OriginalRun } from '../model/original-run.ts';
import { sideBySide, watchRun } from '../model/playback.ts';
import type { Run } from '../model/run.ts';
import { attempt } from '../notices.ts';
import { settings } from '../storage/settings.ts';
import { RunBezel } from './bezel.tsx';
import { RunPicture } from './monitor.tsx';
import { OnScreenKeys } from './on-screen-keys.tsx';
import { OriginalMonitor, VerdictBar } from './side-by-side.tsx';
import { Timeline } from './timeline.tsx';
import { Toolbar } from './toolbar.tsx';

const announcement = computed(() => {
  const run = watchRun();
  return run?.program.announce?.(run.session.machine) ?? '';
});

export function Stage({ run }: { run: Run }): JSX.Element {
  const showsDifference = useSignal(false);
  const { program } = run;
  const showsTerminal = settings.terminal.value && program.isTextOnly;
  return (
    <div class="stage">
      <div id="monitors">
        <RunBezel run={run}>{showsTerminal ? <TerminalView program={program} /> : <RunPicture run={run} />}</RunBezel>
        {sideBySide.value && <OriginalMonitor sideBySide={sideBySide.value} showsDifference={showsDifference.value} />}
      </div>
      {sideBySide.value && <VerdictBar sideBySide={sideBySide.value} showsDifference={showsDifference} />}
      {run instanceof OriginalRun && <Failure run={run} />}
      {settings.onScreenKeys.value && <OnScreenKeys guide={program.guide} />}
      {program.announce && !(run instanceof OriginalRun) && (
        <p class="unseen announcer" aria-live="polite">
          {announcement}
        </p>
      )}
      <Toolbar run={run} />
      <Timeline run={run} />
    </div>
  );
}

function Failure({ run }: { run: OriginalRun }): JSX.Element | undefined {
  watchRun();
  const { failure } = run.original;
  if (!failure) return undefined;
  return (
    <div class="verdict" data-state="failed" role="alert">
      <strong>The original has stopped</strong>
      <div class="details">
        <p>{failure}</p>
        <p>Step back to play on from an earlier point, or start a new game.</p>
      </div>
    </div>
  );
}

/** xterm.js is large, so it is loaded only when this is shown. */
function TerminalView({ program }: { program: Definition }): JSX.Element {
  const parent = useRef<HTMLDivElement>(null);
  useEffect(() => {
    let isWanted = true;
    let close: (() => void) | undefined;
    void attempt(async () => {
      const { openTerminal } = await import('./terminal.ts');
      if (isWanted && parent.current) close = openTerminal(parent.current, program);
    });
    return () => {
      isWanted = false;
      close?.();
    };
  }, [program]);
  return <div class="terminal-view" ref={parent} />;
}
