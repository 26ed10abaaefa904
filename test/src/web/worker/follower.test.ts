// The worker's side of the protocol, on a clock that only these tests move. menu.asm is the program.
import { expect, test } from 'vitest';
import { Machine } from '../../../../bios/machine.ts';
import { TICKS_PER_SECOND } from '../../../../bios/services/clock.ts';
import { ExecutableSession } from '../../../../harness/8088/session.ts';
import { launchOf } from '../../../../harness/engines.ts';
import { inputsOf, type Step, setupOf } from '../../../../harness/scenario/scenario.ts';
import { bytesOf, textOf } from '../../../../roms/bytes.ts';
import { gramarcy } from '../../../../src/gramarcy/definition.ts';
import { FileHistory } from '../../../../src/web/worker/file-history.ts';
import { Follower } from '../../../../src/web/worker/follower.ts';
import type { Report, Request } from '../../../../src/web/worker/protocol.ts';
import { standInDisk } from '../../../support/page-disks.ts';

const FLAT_OUT = Number.POSITIVE_INFINITY;
const LAUNCH = launchOf(gramarcy, { program: 'gramarcy', steps: [] }, standInDisk());

/** How long an XT takes over a key, by the 8088's own count. */
function secondsFor(keys: string) {
  const session = new ExecutableSession(LAUNCH);
  session.settle();
  const start = session.seconds;
  for (const input of inputsOf({ keys })) session.send(input);
  session.settle();
  return session.seconds - start;
}

function follow(timeLimitSeconds?: number) {
  const clock = { ms: 0, readings: 0 };
  const follower = new Follower({ ...LAUNCH, timeLimitSeconds, characterRom: undefined }, () => {
    clock.readings++;
    return clock.ms;
  });
  /** Asks as the page does, until the original is there or is paused. */
  const go = (request: Partial<Request> & Pick<Request, 'position'>) => {
    const whole = { stepsKept: 0, newSteps: [], liveFrom: 0, speed: FLAT_OUT, ...request };
    const again = { ...whole, stepsKept: whole.stepsKept + whole.newSteps.length, newSteps: [] };
    const start = { ...clock };
    const reports = [follower.answer(whole)];
    const last = () => reports.at(-1) as Report;
    while (last().state === 'playing' && whole.speed > 0) {
      clock.ms += last().restMs;
      reports.push(follower.answer(again));
    }
    const { spool, length } = last().machine.devices.printer;
    return {
      state: last().state,
      printed: textOf(spool.subarray(0, length)),
      seconds: (clock.ms - start.ms) / 1000,
      work: clock.readings - start.readings,
      notes: reports.flatMap(({ notes }) => notes).filter(({ hertz }) => hertz > 0),
    };
  };
  go({ position: 0 });
  return go;
}

const keys = (...all: string[]): Step[] => all.map((keys) => ({ keys }));
const lengthOf = (notes: Report['notes']) => notes.reduce((total, { seconds }) => total + seconds, 0);

test.for([0.5, 1, 3, 10])('at speed %s, work takes an XT’s time divided by that', (speed) => {
  const { seconds, notes } = follow()({ newSteps: keys('{home}'), position: 1, speed });
  const onXt = secondsFor('{home}');
  // The last part of a tick, in which the program comes to wait, is not waited for.
  expect(seconds * speed).toBeGreaterThan(onXt - 1 / TICKS_PER_SECOND);
  expect(seconds * speed).toBeLessThan(onXt);
  expect([...new Set(notes.map(({ hertz }) => Math.round(hertz)))]).toEqual([440]);
  expect(lengthOf(notes) * Math.min(1, speed)).toBeCloseTo(onXt, 2);
});

test('a pause holds live work but not a replay, and a replay is silent', () => {
  const go = follow();
  const newSteps = keys('{home}', 'x', 'x');
  expect(go({ newSteps, position: 3, liveFrom: 3, speed: 0 })).toMatchObject({
    state: 'playing',
    printed: '\r\nx',
    notes: [],
  });
  expect(go({ stepsKept: 3, position: 3, liveFrom: 3 })).toMatchObject({ state: 'arrived', printed: '\r\nxx' });
});

test('snapshots save the work both ways, and none of an abandoned future is used', () => {
  const go = follow();
  const tones = keys(...Array(20).fill('{home}'));
  const { work } = go({ newSteps: [...tones, { check: 'middle' }, ...keys('x'), ...tones], position: 42 });
  for (const [position, printed] of [
    [21, '\r\n'],
    [42, '\r\nx'],
  ] as const) {
    const jump = go({ stepsKept: 42, position, liveFrom: 43 });
    expect(jump).toMatchObject({ state: 'arrived', printed });
    expect(jump.work).toBeLessThan(work / 5);
  }
  expect(go({ stepsKept: 21, newSteps: [...keys('a'), ...tones], position: 42 }).printed).toBe('\r\n');
});

test('a runaway is a failure until the original is taken back', () => {
  const go = follow(0.01);
  const failed = { state: { failure: expect.stringMatching(/^GRAMARCY.EXE ran for .* without waiting/) } };
  expect(go({ newSteps: keys('x', 't'), position: 2 })).toMatchObject(failed);
  expect(go({ stepsKept: 2, newSteps: keys('x'), position: 3 })).toMatchObject(failed);
  expect(go({ stepsKept: 3, position: 1 })).toMatchObject({ state: 'arrived', printed: '\r\nx' });
});

test('a write is told with what the file last held on the way there, and never with a later version', () => {
  const disk = new Map([['SCORES', bytesOf('old')]]);
  const { files } = new Machine(setupOf({}), disk);
  const history = new FileHistory(disk);
  const writeAt = (position: number, text: string) => {
    files.write('SCORES', bytesOf(text));
    return history.note(position, files).map(({ before, after }) => `${textOf(before)} to ${textOf(after)}`);
  };
  expect([writeAt(0, ''), writeAt(1, 'new'), writeAt(2, 'new')]).toEqual([[], ['old to new'], []]);
  expect(writeAt(1, 'other')).toEqual(['old to other']);
});
