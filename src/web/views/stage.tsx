// The monitors and everything that drives them.
import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { twin } from '../model/playback.ts';
import type { Run } from '../model/run.ts';
import { PROGRAMS } from '../programs.ts';
import { settings } from '../storage/settings.ts';
import { PortBezel } from './bezel.tsx';
import { PortPicture } from './monitor.tsx';
import { OnScreenKeys } from './on-screen-keys.tsx';
import { OriginalMonitor, VerdictBar } from './side-by-side.tsx';
import { TerminalView } from './terminal-view.tsx';
import { Timeline } from './timeline.tsx';
import { Toolbar } from './toolbar.tsx';
import { TurnAnnouncer } from './tools/turn-announcer.tsx';

export function Stage({ run }: { run: Run }): JSX.Element {
  const showsDifference = useSignal(false);
  const { program } = run.start;
  const showsTerminal = settings.terminal.value && PROGRAMS[program].isTextOnly;
  return (
    <div class="stage">
      <div id="monitors">
        <PortBezel run={run}>{showsTerminal ? <TerminalView program={program} /> : <PortPicture />}</PortBezel>
        {twin.value && <OriginalMonitor twin={twin.value} showsDifference={showsDifference.value} />}
      </div>
      {twin.value && <VerdictBar run={run} twin={twin.value} showsDifference={showsDifference} />}
      {settings.onScreenKeys.value && <OnScreenKeys program={program} />}
      {program === 'scramble' && <TurnAnnouncer />}
      <Toolbar run={run} />
      <Timeline run={run} />
    </div>
  );
}
