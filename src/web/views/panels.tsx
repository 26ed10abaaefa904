import { signal } from '@preact/signals';
import type { JSX } from 'preact';
import type { Run } from '../model/run.ts';
import { attempt } from '../notices.ts';
import { Button } from './controls.tsx';
import { DisksPanel } from './panels/disks.tsx';
import { GuidePanel } from './panels/guide.tsx';
import { InsidePanel } from './panels/inside.tsx';
import { PrinterPanel } from './panels/printer.tsx';
import { RunsPanel } from './panels/runs.tsx';
import { ToolsPanel } from './panels/tools.tsx';

/** Those that can be used with no game running, to mend whatever stops one from starting. */
const ALWAYS = { Disks: DisksPanel, Runs: RunsPanel };
const WITH_A_RUN = { Guide: GuidePanel, Tools: ToolsPanel, Printer: PrinterPanel, Inside: InsidePanel };
const ORDER = ['Guide', 'Tools', 'Printer', 'Disks', 'Runs', 'Bugs', 'Inside'] as const;

type PanelName = (typeof ORDER)[number];

export const openPanel = signal<PanelName>('Guide');

const bugsPanel = signal<JSX.Element | undefined>(undefined);

async function loadBugsPanel(): Promise<void> {
  const { BugsPanel } = await import('./panels/bugs.tsx');
  bugsPanel.value = <BugsPanel />;
}

function contentsOf(name: PanelName, run: Run | undefined): JSX.Element | undefined {
  if (name === 'Bugs') return bugsPanel.value;
  if (name === 'Disks' || name === 'Runs') {
    const Panel = ALWAYS[name];
    return <Panel run={run} />;
  }
  const Panel = WITH_A_RUN[name];
  return run && <Panel run={run} />;
}

export function Panels({ run }: { run: Run | undefined }): JSX.Element {
  const open = (name: PanelName): void => {
    openPanel.value = name;
    if (name === 'Bugs') void attempt(loadBugsPanel, 'The list of bugs could not be loaded');
  };
  return (
    <aside>
      <nav class="tabs" aria-label="Panels">
        {ORDER.map((name) => (
          <Button key={name} on={openPanel.value === name} action={() => open(name)} resumes>
            {name}
          </Button>
        ))}
      </nav>
      <div class="panel">{contentsOf(openPanel.value, run)}</div>
    </aside>
  );
}
