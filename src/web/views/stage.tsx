// The monitors and everything that drives them.
import { computed, useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { Definition } from '../../../harness/definition.ts';
import { sideBySide, watchRun } from '../model/playback.ts';
import type { Run } from '../model/run.ts';
import { attempt } from '../notices.ts';
import { settings } from '../storage/settings.ts';
import { PortBezel } from './bezel.tsx';
import { PortPicture } from './monitor.tsx';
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
        <PortBezel run={run}>{showsTerminal ? <TerminalView program={program} /> : <PortPicture />}</PortBezel>
        {sideBySide.value && <OriginalMonitor sideBySide={sideBySide.value} showsDifference={showsDifference.value} />}
      </div>
      {sideBySide.value && <VerdictBar run={run} sideBySide={sideBySide.value} showsDifference={showsDifference} />}
      {settings.onScreenKeys.value && <OnScreenKeys guide={program.guide} />}
      {program.announce && (
        <p class="unseen announcer" aria-live="polite">
          {announcement}
        </p>
      )}
      <Toolbar run={run} />
      <Timeline run={run} />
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
