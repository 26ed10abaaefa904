import type { JSX } from 'preact';
import { PROGRAM_NAMES, type ProgramName } from '../../../roms/release.ts';
import { sourceFor } from '../model/disk-library.ts';
import { currentRun } from '../model/playback.ts';
import { openProgram } from '../model/workbench.ts';
import { PROGRAMS } from '../programs.ts';
import type { DiskSource } from '../storage/database.ts';
import { savedRuns } from '../storage/runs.ts';
import { Button } from './controls.tsx';

export function diskLabel(program: ProgramName, source: DiskSource): string {
  if (program === 'bag') return 'No DOS original';
  return source === 'free' ? 'Free disk' : 'Original disk';
}

export function Launcher(): JSX.Element {
  const run = currentRun.value;
  return (
    <nav class="launcher" aria-label="Programs">
      {PROGRAM_NAMES.map((program) => {
        const isCurrent = run?.start.program === program;
        const latest = isCurrent ? run : savedRuns.value.find(({ start }) => start.program === program);
        const source = latest?.source ?? sourceFor(program);
        return (
          <Button key={program} on={isCurrent} action={() => openProgram(program)} resumes>
            <strong>{PROGRAMS[program].title}</strong>
            <span class="badge" data-source={source}>
              {diskLabel(program, source)}
            </span>
            <small>{PROGRAMS[program].credit}</small>
          </Button>
        );
      })}
    </nav>
  );
}
