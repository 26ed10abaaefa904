import type { JSX } from 'preact';
import { OriginalRun } from '../model/original-run.ts';
import type { Run } from '../model/run.ts';

/** Stands in for a tool that reads the port's own variables, and says so if there is no port to read. */
export function PortOnly({ run, children }: { run: Run; children: string }): JSX.Element {
  if (!(run instanceof OriginalRun)) return <p class="quiet">{children}</p>;
  return (
    <p class="hint">
      This tool can follow only the port’s game, and the original is playing alone. With the port: “{children}”
    </p>
  );
}
