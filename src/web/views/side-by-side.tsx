import { computed } from '@preact/signals';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { NOT_COMPARED } from '../../../harness/comparison/compare.ts';
import { differencePicture } from '../../../harness/comparison/difference-picture.ts';
import { count } from '../../../harness/comparison/differences.ts';
import { exportReport, exportScenario } from '../model/exports.ts';
import { watchRun } from '../model/playback.ts';
import type { Run } from '../model/run.ts';
import { describeVerdict, type Twin } from '../model/side-by-side.ts';
import { Button } from './controls.tsx';
import { feedOf, Monitor } from './monitor.tsx';

export function OriginalMonitor({ twin, showsDifference }: { twin: Twin; showsDifference: boolean }): JSX.Element {
  const feed = useMemo(() => {
    const difference = computed(() => {
      const screens = twin.verdict.value?.screens;
      return screens && differencePicture(screens.original, screens.port);
    });
    return feedOf(showsDifference ? difference : twin.frame);
  }, [twin, showsDifference]);
  return (
    <Monitor
      id="original"
      caption={showsDifference ? 'The difference, in red' : 'The original, under js-dos'}
      feed={feed}
    />
  );
}

interface Status {
  readonly state: 'busy' | 'identical' | 'different' | 'failed';
  readonly headline: string;
  readonly details: readonly string[];
}

function statusOf(run: Run, twin: Twin): Status {
  const [activity, verdict] = [twin.activity.value, twin.verdict.value];
  if (activity === 'failed') return { state: 'failed', headline: 'The original has stopped', details: [twin.failure] };
  if (verdict?.position !== run.position) {
    const { length } = run.live.held;
    const headline = {
      starting: 'The original is starting',
      thinking: 'The original is thinking',
      waiting: 'The port is working',
    }[activity];
    return {
      state: 'busy',
      headline,
      details: [`Input is held until both sides wait${length > 0 ? ` (${length} held)` : ''}.`],
    };
  }
  if (verdict.differences.length > 0)
    return { state: 'different', headline: 'Different', details: describeVerdict(verdict) };
  const [earlier] = twin.differing;
  const history = earlier
    ? `They differed after step ${earlier.position}.`
    : `${count(twin.comparisons, 'comparison')} so far.`;
  return {
    state: 'identical',
    headline: 'Identical',
    details: [`Screen, printer and files. ${history} ${NOT_COMPARED}`],
  };
}

interface VerdictBarProps {
  readonly run: Run;
  readonly twin: Twin;
  readonly showsDifference: { value: boolean };
}

export function VerdictBar({ run, twin, showsDifference }: VerdictBarProps): JSX.Element {
  watchRun();
  const { state, headline, details } = statusOf(run, twin);
  const toggleDifference = (): void => {
    showsDifference.value = !showsDifference.value;
  };
  return (
    <div class="verdict" data-state={state} data-position={twin.verdict.value?.position}>
      <strong>{headline}</strong>
      <div class="details">
        {[...details, ...twin.notes.map((note) => `Note that ${note}.`)].map((detail) => (
          <p key={detail}>{detail}</p>
        ))}
      </div>
      <div class="row">
        <Button on={showsDifference.value} action={toggleDifference} resumes>
          Difference view
        </Button>
        <Button action={() => exportScenario(run, twin)}>Save scenario</Button>
        <Button action={() => exportReport(run, twin)} disabled={!twin.verdict.value}>
          Save report
        </Button>
      </div>
    </div>
  );
}
