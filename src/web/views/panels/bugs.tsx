// The catalogue of bugs. It is loaded when its tab is first opened.
import type { JSX } from 'preact';
import { BUGS } from '../../../../harness/bugs/catalogue.ts';
import { type Bug, scenarioOf, titleOf } from '../../../../harness/bugs.ts';
import { withDiskHashes } from '../../../../harness/program-disk.ts';
import { PROGRAM_NAMES } from '../../../../roms/release.ts';
import { diskFrom } from '../../model/disk-library.ts';
import { openScenario } from '../../model/workbench.ts';
import { tell } from '../../notices.ts';
import { PROGRAMS } from '../../programs.ts';
import { Button, Section } from '../controls.tsx';

async function show(bug: Bug): Promise<void> {
  const scenario = scenarioOf(bug);
  // The hashes choose the free disk, even if the user's own is loaded.
  const onFreeDisk = withDiskHashes(scenario, await diskFrom('free', scenario.program));
  await openScenario(onFreeDisk, { atEnd: true, sideBySide: true });
  tell(`${titleOf(bug)}. ${bug.look}`);
  scrollTo({ top: 0 });
}

export function BugsPanel(): JSX.Element {
  return (
    <>
      <p>
        The port keeps these bugs of the originals. Show opens one on the free disk as it happens, beside the original
        if you have loaded it. The timeline steps back through how it came about.
      </p>
      {PROGRAM_NAMES.map((program) => (
        <Section key={program} title={PROGRAMS[program].title}>
          <ul class="list bugs">
            {BUGS[program].map((bug) => (
              <Entry key={bug.name} bug={bug} />
            ))}
          </ul>
        </Section>
      ))}
    </>
  );
}

function Entry({ bug }: { bug: Bug }): JSX.Element {
  const { proof } = bug.shownBy;
  return (
    <li>
      <span>
        <strong>{titleOf(bug)}.</strong> {bug.effect}
        <br />
        <small>
          {bug.look} {'whyNone' in proof && <em>Not recorded from the original. {proof.whyNone}</em>}
        </small>
      </span>
      <Button label={`Show ${bug.name}`} action={() => show(bug)}>
        Show
      </Button>
    </li>
  );
}
