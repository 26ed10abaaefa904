import { computed } from '@preact/signals';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { differencePicture } from '../../../harness/comparison/difference-picture.ts';
import { count } from '../../../harness/comparison/differences.ts';
import { NOT_COMPARED } from '../../../harness/comparison/scope.ts';
import { describeAtStep, describeGaps, firstDifferingStep } from '../model/comparison-log.ts';
import { exportReport, exportScenario } from '../model/exports.ts';
import { watchRun } from '../model/playback.ts';
import type { Run } from '../model/run.ts';
import type { SideBySide } from '../model/side-by-side.ts';
import { Button } from './controls.tsx';
import { feedOf, Monitor } from './monitor.tsx';

export function OriginalMonitor({
  sideBySide,
  showsDifference,
}: {
  sideBySide: SideBySide;
  showsDifference: boolean;
}): JSX.Element {
  const feed = useMemo(() => {
    const difference = computed(() => {
      const screens = sideBySide.verdict.value?.screens;
      return screens && differencePicture(screens.original, screens.port);
    });
    return feedOf(showsDifference ? difference : sideBySide.frame);
  }, [sideBySide, showsDifference]);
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

function statusOf(run: Run, sideBySide: SideBySide): Status {
  const [activity, verdict] = [sideBySide.activity.value, sideBySide.verdict.value];
  if (activity === 'failed') {
    const { side, cause = '' } = sideBySide.stopped ?? {};
    return { state: 'failed', headline: `The ${side} has stopped`, details: [cause] };
  }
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
    return { state: 'different', headline: 'Different', details: verdict.differences.map(describeAtStep) };
  const found = run.comparisons.along(run.steps);
  const differing = firstDifferingStep(found);
  const gaps = describeGaps(found.slice(0, run.position + 1));
  const history = [
    differing === undefined
      ? `${count(run.comparisons.differencesAt.size, 'comparison')} so far.`
      : `They differed after step ${differing}.`,
    ...(gaps ? [`Never compared: ${gaps}.`] : []),
  ].join(' ');
  return {
    state: 'identical',
    headline: 'Identical',
    details: [`Screen, printer and files, as they now stand. ${history} ${NOT_COMPARED}`],
  };
}

interface VerdictBarProps {
  readonly run: Run;
  readonly sideBySide: SideBySide;
  readonly showsDifference: { value: boolean };
}

export function VerdictBar({ run, sideBySide, showsDifference }: VerdictBarProps): JSX.Element {
  watchRun();
  const { state, headline, details } = statusOf(run, sideBySide);
  const toggleDifference = (): void => {
    showsDifference.value = !showsDifference.value;
  };
  return (
    <div class="verdict" data-state={state} data-position={sideBySide.verdict.value?.position}>
      <strong>{headline}</strong>
      <div class="details">
        {[...details, ...sideBySide.notes.map((note) => `Note that ${note}.`)].map((detail) => (
          <p key={detail}>{detail}</p>
        ))}
      </div>
      <div class="row">
        <Button on={showsDifference.value} action={toggleDifference} resumes>
          Difference view
        </Button>
        <Button action={() => exportScenario(run, run.toComparedScenario())}>Save scenario</Button>
        <Button action={() => exportReport(run, sideBySide)} disabled={run.comparisons.pictured.length === 0}>
          Save report
        </Button>
      </div>
    </div>
  );
}
