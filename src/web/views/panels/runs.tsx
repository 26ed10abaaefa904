import type { JSX } from 'preact';
import { count } from '../../../../harness/comparison/differences.ts';
import { expandSteps } from '../../../../harness/scenario/format.ts';
import { programNamed } from '../../../catalogue.ts';
import { exportScenario } from '../../model/exports.ts';
import { importScenario } from '../../model/imports.ts';
import type { Run } from '../../model/run.ts';
import { savedIdOf } from '../../model/saved-runs.ts';
import { resume } from '../../model/workbench.ts';
import { deleteRun, savedRuns } from '../../storage/runs.ts';
import { Button, FileButton, Section, when } from '../controls.tsx';
import { diskLabel } from '../launcher.tsx';

export function RunsPanel({ run }: { run: Run | undefined }): JSX.Element {
  const others = savedRuns.value.filter(({ id, steps }) => id !== (run && savedIdOf(run)) && steps.length > 0);
  return (
    <>
      <Section title="Scenarios">
        <p>
          A scenario is a run in one file: its start and every input. Step through an imported one with the timeline.
        </p>
        <div class="row">
          <Button action={() => run && exportScenario(run)} disabled={!run}>
            Export this run
          </Button>
          <FileButton pick="several" take={importScenario}>
            Import a scenario
          </FileButton>
        </div>
      </Section>
      <Section title="Earlier runs">
        {others.length === 0 && <p class="quiet">None yet.</p>}
        <ul class="list runs">
          {others.map((saved) => (
            <li key={saved.id}>
              <span>
                {programNamed(saved.start.program).guide.title}, {when(saved.savedAt)}
                <br />
                <small>
                  {diskLabel(programNamed(saved.start.program), saved.source)},{' '}
                  {count(expandSteps(saved.steps).length, 'step')}
                </small>
              </span>
              <Button action={() => resume(saved)} resumes>
                Open
              </Button>
              <Button action={() => confirm('Delete this run for good?') && deleteRun(saved)}>Delete</Button>
            </li>
          ))}
        </ul>
      </Section>
    </>
  );
}
