// Input that reaches the games while they are busy.
import { readFileSync } from 'node:fs';
import { describe, expect, type TestContext, test } from 'vitest';
import { ExecutableSession } from '../../harness/8088/session.ts';
import { Trials } from '../../harness/8088/trials.ts';
import { describeDifference } from '../../harness/comparison/differences.ts';
import { launchOf } from '../../harness/engines.ts';
import { formatScenario } from '../../harness/scenario/format.ts';
import type { Step } from '../../harness/scenario/scenario.ts';
import { portSide } from '../../harness/session.ts';
import { startPort, withExactPolls } from '../../harness/start.ts';
import { parseScenario, Session } from '../../index.ts';
import { hashOf } from '../../roms/disk.ts';
import { programNamed } from '../../src/catalogue.ts';
import { freeDisk, play } from '../support/machine.ts';
import { filesIn, needOriginal } from '../support/needs.ts';
import { SWEEP } from '../support/sweep.ts';

const USUAL_CLOCK = '1990-12-05T14:30:15';
/** The word of nine letters then has two A's, on both disks. */
const TWO_AS_CLOCK = '1990-12-05T00:00:07';

const parse = (text: string) => parseScenario(Buffer.from(text), () => new Uint8Array());
const upTo = (last: number) => Array.from({ length: last }, (_, index) => index + 1);

// Release 4f38e3b played these on the free disks. An outcome is the start of the hash of its last screen and its paper.
const STORED_RUNS = JSON.parse(readFileSync(new URL('runs-with-polls.json', import.meta.url), 'utf8'));

test.for(STORED_RUNS)('a stored run of $program comes back to the same game: %#', ({ outcome, ...fields }) => {
  const scenario = parse(JSON.stringify({ version: 1, ...fields }));
  const session = play(Session.of(scenario, freeDisk(scenario.program)), ...fields.steps);
  const { text, frame } = session.screen();
  const bytes = Buffer.concat([text?.characters ?? new Uint8Array(frame.buffer), session.output().printed]);
  expect(hashOf(bytes).slice(0, outcome.length)).toBe(outcome);
});

test('exactPolls is written, as version 2, only where it changes something', () => {
  const written = (program: string, step: Step) => {
    const text = formatScenario(withExactPolls(programNamed(program), { program, clock: USUAL_CLOCK, steps: [step] }));
    return [JSON.parse(text).version, parse(text).exactPolls];
  };
  expect(written('gramarcy', { keys: 'a', poll: 1 })).toEqual([2, true]);
  expect(written('gramarcy', { keys: 'a' })).toEqual([1, undefined]);
  expect(written('scramble', { keys: 'a', poll: 1 })).toEqual([1, undefined]);
});

function onOriginalDisk(context: TestContext, program: 'scramble' | 'gramarcy', clock = USUAL_CLOCK) {
  const [definition, disk] = [programNamed(program), filesIn(needOriginal(context, program))];
  const start = withExactPolls(definition, { program, clock, steps: [] });
  const launch = launchOf(definition, start, disk);
  const newPort = () => startPort(definition, start, disk);
  const trials = new Trials(
    launch,
    () => portSide(newPort()),
    async () => {},
  );
  return {
    newPort,
    newOriginal: () => new ExecutableSession(launch),
    /** Gives the differences of each scenario, with its poll. */
    async sweep(polls: readonly number[], stepsFor: (poll: number) => Step[]) {
      const found = [];
      for (const poll of polls) {
        const differences = await trials.compare(stepsFor(poll));
        found.push(...differences.map((difference) => `poll ${poll}: ${describeDifference(difference)}`));
      }
      return found;
    },
  };
}

describe('Scramble and its original agree', SWEEP, () => {
  test('on keys at each poll of the intro, and beyond it', async (context) => {
    const keys = ['é13', ' 2', '{f1}4{enter}', '{ctrl+pgup}{esc}'];
    const steps = (poll: number) => [{ keys: keys[poll % keys.length], poll }];
    expect(await onOriginalDisk(context, 'scramble').sweep(upTo(80), steps)).toEqual([]);
  });

  test.for<[string, (poll: number) => Step[]]>([
    ['Esc and yes', (poll) => [{ keys: '{esc}', poll }, { keys: 'y{enter}' }]],
    ['Esc and no, with keys behind them', (poll) => [{ keys: '{esc}n{up}{left}{f4}{down}{enter}', poll }]],
    [
      'clicks',
      (poll) => [
        { move: [540, 130], poll },
        { click: 'left', poll: 1 },
        { click: 'right', poll: 1 },
        { keys: '{esc}' },
      ],
    ],
  ])('on %s at each poll of a search, and beyond it', async ([, interruption], context) => {
    const steps = (poll: number) => [{ keys: '2{enter}{f5}e{f2}{f2}' }, ...interruption(poll)];
    expect(await onOriginalDisk(context, 'scramble').sweep(upTo(32), steps)).toEqual([]);
  });

  test('on polls that count through several turns', async (context) => {
    const steps = (poll: number) => [{ keys: '21{enter}ee' }, { keys: '{esc}', poll }, { keys: 'y{f4}' }];
    expect(await onOriginalDisk(context, 'scramble').sweep([30, 31, 60, 61, 155], steps)).toEqual([]);
  });
});

describe('Gramarcy and its original agree', SWEEP, () => {
  const round = (length: number) => `1Al{enter}${length}{enter} `;

  test.for([7, 8, 9, 10, 11])('on the number of polls in searches of %i letters', (length, context) => {
    for (const clock of [USUAL_CLOCK, TWO_AS_CLOCK]) {
      const { newPort, newOriginal } = onOriginalDisk(context, 'gramarcy', clock);
      const { polls } = play(newOriginal(), round(length));
      expect(polls).toBeGreaterThan(0);
      expect(play(newPort(), round(length)).polls).toBe(polls);
    }
  });

  test('on Esc in a search, at each side of every poll at which its effect changes', async (context) => {
    const { newPort, sweep } = onOriginalDisk(context, 'gramarcy', TWO_AS_CLOCK);
    const effectAt = (poll: number) => hashOf(play(newPort(), round(9), { keys: '{esc}', poll }).output().printed);
    const turningPoints = (from: number, to: number): number[] => {
      if (effectAt(from) === effectAt(to)) return [];
      const middle = (from + to) >> 1;
      return middle === from ? [from, to] : [...turningPoints(from, middle), ...turningPoints(middle, to)];
    };
    const last = play(newPort(), round(9)).polls;
    const changes = turningPoints(1, last);
    expect(changes).not.toEqual([]);
    const polls = [1, 2, ...changes, ...upTo(10).map((each) => 283 * each), last, last + 1];
    expect(await sweep(polls, (poll) => [{ keys: round(9) }, { keys: '{esc}', poll }])).toEqual([]);
  });

  test('on entries, a deletion and keys behind Esc, early and late in a search', async (context) => {
    const { newPort, sweep } = onOriginalDisk(context, 'gramarcy');
    const last = play(newPort(), round(7)).polls;
    const polls = [...upTo(8), ...upTo(8).map((each) => 131 * each), ...upTo(8).map((each) => last + 2 - each)];
    const steps = (poll: number) => [
      { keys: round(7) },
      { keys: 'a{enter}b{enter}{tab}', poll },
      { keys: '1{enter}' },
      { keys: 'c{enter}{esc}   ', poll: 1 + (poll % 3) },
    ];
    expect(await sweep(polls, steps)).toEqual([]);
  });

  test('on keys while the manual is printed', async (context) => {
    const polls = [...upTo(10), ...upTo(12).map((each) => 29 * each), 368, 369, 370, 371];
    const steps = (poll: number) => [{ keys: '2  {alt+p}' }, { keys: 'x{esc}{pgdn}', poll }];
    expect(await onOriginalDisk(context, 'gramarcy').sweep(polls, steps)).toEqual([]);
  });
});
