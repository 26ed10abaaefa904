import fc from 'fast-check';
import { expect, test } from 'vitest';
import { delay, POLL, WATCHING_CLOCK } from '../../bios/coroutine.ts';
import type { Program } from '../../bios/machine.ts';
import { LivePlay } from '../../harness/live-play.ts';
import { compactSteps } from '../../harness/scenario/format.ts';
import { type InputStep, setupOf } from '../../harness/scenario/scenario.ts';
import { Session } from '../../harness/session.ts';
import { NeverWaitsError } from '../../harness/side.ts';
import { play } from '../support/machine.ts';

const start = (run: Program['run']) =>
  new Session({ memory: { minimum: 16, maximum: 16 }, run }, setupOf({}), new Map());

/** Polls five times and then waits, over and over, noting each change that it sees and when. */
function witness() {
  const seen: string[] = [];
  const session = start(function* ({ keyboard, mouse, clock }) {
    function look(moment: string) {
      for (let key = keyboard.take(); key; key = keyboard.take())
        seen.push(`${String.fromCharCode(key & 0xff)} ${moment}`);
      if (mouse.presses('left').count) seen.push(`press ${moment}`);
      if (mouse.releases('left').count) seen.push(`release ${moment}`);
      if (keyboard.capsLock) seen.push(`second ${clock.time().second}, x ${mouse.status().x}`);
    }
    for (;;) {
      for (let poll = 1; poll <= 5; poll++) {
        yield delay(1);
        yield POLL;
        look(`at poll ${poll}`);
      }
      yield WATCHING_CLOCK;
      look('waiting');
    }
  });
  return { session, seen };
}

test.for<[InputStep[], string[]]>([
  [[{ keys: 'ab' }], ['a waiting', 'b waiting']],
  [
    [
      { keys: 'ab', poll: 2 },
      { keys: 'c', poll: 1 },
    ],
    ['a at poll 2', 'b at poll 2', 'c at poll 3'],
  ],
  [[{ keys: 'a', poll: 6 }], ['a waiting']],
  [[{ click: 'left' }], ['press waiting', 'release waiting']],
  [[{ click: 'left', poll: 4 }], ['press at poll 4', 'release at poll 4']],
  [
    [{ click: 'left' }, { keys: 'a', poll: 1 }],
    ['press waiting', 'a at poll 1', 'release at poll 1'],
  ],
])('%j arrives as %j', ([steps, expected]) => {
  const { session, seen } = witness();
  play(session, ...steps);
  expect(seen).toEqual(expected);
});

test('a program that never waits is stopped', () => {
  const session = start(function* () {
    for (;;) yield POLL;
  });
  expect(() => session.settle()).toThrow(NeverWaitsError);
});

test('live play keeps the pace of delays, and logs each second that a program watches', () => {
  const live = new LivePlay(witness().session);
  live.advance(0.12);
  expect(live.session.polls).toBe(2);
  for (let frame = 0; frame < 25; frame++) live.advance(0.1);
  expect(live.log).toEqual([{ wait: 1 }, { wait: 1 }]);
});

test('the log of any live play replays to the same state', () => {
  const steps = fc.constantFrom<InputStep>(
    { keys: 'a' },
    { click: 'left' },
    { move: [80, 8] },
    { capsLock: true },
    { capsLock: false },
  );
  const events = fc.array(fc.oneof(steps, fc.constantFrom(0.02, 0.1, 0.4, 3)), { maxLength: 40, size: 'max' });
  const replays = fc.property(events, (happenings) => {
    const [first, second] = [witness(), witness()];
    const live = new LivePlay(first.session);
    for (const event of happenings) {
      if (typeof event === 'number') live.advance(event);
      else live.enter(event);
    }
    first.session.settle();
    play(second.session, ...(compactSteps(live.log) as InputStep[]));
    expect(second.seen).toEqual(first.seen);
    expect(second.session.machine.clock.time()).toEqual(first.session.machine.clock.time());
  });
  fc.assert(replays, { seed: 1, numRuns: 100 });
});
