import type { JSX } from 'preact';
import type { Run } from '../model/run.ts';
import { startGameOnDiskOf } from '../model/workbench.ts';
import { Button } from '../views/controls.tsx';

/** What a tool has just done to the user's files, if anything. */
export function FileChange({ run, lines }: { run: Run; lines: readonly string[] }): JSX.Element {
  return (
    <div class="file-change" role="status">
      {lines.map((line) => (
        <p key={line}>{line}</p>
      ))}
      {lines.length > 0 && (
        <p class="hint">
          Changes count from the next game on this disk, and can be undone under Disks.{' '}
          <Button action={() => startGameOnDiskOf(run)} resumes>
            Start one now
          </Button>
        </p>
      )}
    </div>
  );
}
