import type { JSX } from 'preact';
import type { Run } from '../../model/run.ts';
import { GramarcyTools } from '../../tools/gramarcy/panel.tsx';
import { ScrambleTools } from '../../tools/scramble/panel.tsx';

export function ToolsPanel({ run }: { run: Run }): JSX.Element {
  const { program } = run.start;
  if (program === 'scramble') return <ScrambleTools run={run} />;
  return program === 'gramarcy' ? (
    <GramarcyTools run={run} />
  ) : (
    <p class="quiet">The tools are for Scramble and Gramarcy.</p>
  );
}
