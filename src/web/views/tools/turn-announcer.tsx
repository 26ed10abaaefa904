import { computed } from '@preact/signals';
import type { JSX } from 'preact';
import { describeStanding, describeTurns } from '../../../scramble/tools/commentary.ts';
import { rackText } from '../../../scramble/tools/notation.ts';
import { watchRun } from '../../model/playback.ts';

/** The latest round of turns and the rack, once the computers have finished. */
const announcement = computed(() => {
  const record = watchRun()?.session.views.game?.record();
  const mover = record?.players[record.current];
  if (!record || !mover || (mover.isComputer && !record.isOver)) return '';
  const latest = describeTurns(record, []).slice(-record.players.length);
  const rack = record.isOver ? [] : [`Rack: ${[...rackText(mover.rack)].join(' ')}.`];
  return [...latest, describeStanding(record), ...rack].join(' ');
});

/** Scramble is all pictures, so this tells screen readers what has happened. */
export function TurnAnnouncer(): JSX.Element {
  return (
    <p class="unseen announcer" aria-live="polite">
      {announcement}
    </p>
  );
}
