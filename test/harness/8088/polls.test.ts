// Input that reaches an executable while it is busy. busy.asm describes the program.
import { describe, expect, test } from 'vitest';
import { ExecutableSession } from '../../../harness/8088/session.ts';
import { Trials } from '../../../harness/8088/trials.ts';
import type { ProbeQuirks } from '../../../harness/definition.ts';
import { openOriginal } from '../../../harness/jsdos/open-original.ts';
import { record } from '../../../harness/recording/recording.ts';
import { inputsOf, type Step } from '../../../harness/scenario/scenario.ts';
import { portSide } from '../../../harness/session.ts';
import { textOf } from '../../../roms/bytes.ts';
import { BUSY } from './busy.ts';
import { play, printedBy } from './journal.ts';

async function printedAfter(steps: readonly Step[], quirks?: ProbeQuirks) {
  const side = await openOriginal('8088', { ...BUSY, quirks });
  await record(side, steps);
  return textOf((await side.output()).printed);
}

const at = (poll: number, keys = 'x') => ({ keys, poll });

describe('with no definition, every look is a poll', () => {
  test.for([1, 2, 3, 4, 5, 6])('look %i sees a key that comes at that poll', async (poll) => {
    expect(await printedAfter([at(poll)])).toBe('123456.'.replace(`${poll}`, `${poll}x`));
  });

  test.for<[string, Step[], string]>([
    ['a poll that never comes', [at(7)], '123456.[x]123456.'],
    ['keys that come together', [at(5, 'xyz')], '12345x6y.[z]123456.'],
    ['polls that count from the input before', [at(2), at(3, 'y')], '12x345y6.'],
    ['a poll after a wait', [{ keys: 'a' }, at(1)], '123456.[a]1x23456.'],
    ['a poll after a check', [{ check: 'waiting' }, at(1)], '123456.[x]123456.'],
    ['an extended key, whose scan code is no poll', [at(3, '{f1}'), at(1)], '123;4x56.'],
  ])('%s', async ([, steps, printed]) => {
    expect(await printedAfter(steps)).toBe(printed);
  });

  test('inputs that are sent one at a time still meet their polls', async () => {
    const side = await openOriginal('8088', BUSY);
    for (const step of [at(2), at(1, 'y'), { keys: 'a' }, at(4, 'z')]) await side.send(inputsOf(step));
    expect(textOf((await side.output()).printed)).toBe('12x3y456.[a]1234z56.');
  });
});

test('with sites, only their looks count, and the others still see a key', async () => {
  const evenLooks = { pollSites: [[[6, 0x104]]] } as const;
  expect(await printedAfter([at(2, 'xy')], evenLooks)).toBe('1234x5y6.');
  expect(await printedAfter([at(4)], evenLooks)).toBe('123456.[x]123456.');
});

test('a snapshot that is made at any pause goes on to the same end', () => {
  const session = new ExecutableSession(BUSY);
  const snapshots = [];
  for (; session.polls < 5; session.resume()) snapshots.push(session.snapshot());
  for (const snapshot of snapshots) {
    session.restore(snapshot);
    expect(printedBy(play(session, at(5)))).toBe('12345x6.');
  }
});

test('js-dos refuses an input with a poll', async () => {
  const side = await openOriginal('js-dos', BUSY);
  await expect(side.send(inputsOf(at(1)))).rejects.toThrow('"poll" cannot be honoured by the original under js-dos');
});

test('trials do not go on from a snapshot that is past a poll', async () => {
  const trials = new Trials(
    BUSY,
    () => portSide(new ExecutableSession(BUSY)),
    async () => {},
  );
  const [a, check] = [{ keys: 'a' }, { check: 'waiting' }];
  const candidates = [[a, a], [a, at(2)], [a, check, at(2), a], [a, check, at(2), a, a], [a, at(2), a], [at(2)], [a]];
  for (const steps of candidates) expect(await trials.compare(steps), JSON.stringify(steps)).toEqual([]);
});

test('`laterIdlePolls` shortens each wait but the first', () => {
  const lookUntilKey = [0xb4, 0x01, 0xcd, 0x16, 0x74, 0xfa];
  const takeItAndRepeat = [0xb4, 0x00, 0xcd, 0x16, 0xeb, 0xf4];
  const disk = new Map([['BUSY.COM', Uint8Array.of(...lookUntilKey, ...takeItAndRepeat)]]);
  const session = new ExecutableSession({ ...BUSY, disk, quirks: { idlePolls: 50, laterIdlePolls: 5 } });
  const pollsBeforeEachWait = [[], [{ keys: 'a' }], [{ keys: 'b' }]].map((steps) => {
    for (const input of steps.flatMap(inputsOf)) session.send(input);
    session.settle();
    return session.polls;
  });
  expect(pollsBeforeEachWait).toEqual([49, 4, 4]);
});
