import path from 'node:path';
import { expect, test } from 'vitest';
import { type ExecutableOptions, ExecutableSession } from '../../../harness/8088/session.ts';
import { Trials } from '../../../harness/8088/trials.ts';
import { coverRun } from '../../../harness/coverage/run.ts';
import { launchOf } from '../../../harness/engines.ts';
import { setupOf } from '../../../harness/scenario/scenario.ts';
import { portSide } from '../../../harness/session.ts';
import { programNamed } from '../../../src/catalogue.ts';
import { readScenario } from '../../../src/cli/scenarios.ts';
import { bytesFromHex } from '../../cpu/bare.ts';
import { filesIn, needOriginal, ROOT } from '../../support/needs.ts';
import { SWEEP } from '../../support/sweep.ts';
import { JOURNAL, journalAfter, play } from '../8088/journal.ts';

function run(code: string, options: ExecutableOptions = {}, freeMemory?: number) {
  const disk = new Map([['A.COM', Uint8Array.from(bytesFromHex(code))]]);
  const setup = setupOf({ clock: '1990-12-05T14:30:00', ...(freeMemory && { freeMemory }) });
  return play(new ExecutableSession({ executable: 'A.COM', disk, setup, coverage: true, ...options }));
}

function summary(session: ExecutableSession) {
  return session.coverage?.result().executed.map(({ offset, instruction, wentOn, jumped }) => {
    return [offset, instruction.mnemonic, wentOn && 'on', jumped && 'jump'].filter((part) => part !== false).join(' ');
  });
}

const WAYS_TO_RUN = [{ compiles: false }, { visitsBeforeCompiling: 0 }, { visitsBeforeCompiling: 5 }];

test.for(WAYS_TO_RUN)('each way of a jump is marked, even where both lead to one place: %o', (options) => {
  // The loop goes round 4096 times. JZ jumps only in the last round, JC never, and JNC always.
  const session = run('b9 00 10  83 f9 01  74 00  72 00  73 00  e2 f5  c3', options);
  expect(summary(session)).toEqual([
    '0 mov on',
    '3 cmp on',
    '6 jz on jump',
    '8 jb on',
    '10 jnb jump',
    '12 loop on jump',
    '14 retn on',
  ]);
  expect(session.coverage?.branchesTaken()).toEqual([12, 13, 16, 21, 24, 25]);
  expect(session.coverage?.branchesTaken(10)).toEqual([12, 13, 16]);
});

test.for(WAYS_TO_RUN)('a new opcode makes a new instruction, and a new constant does not: %o', (options) => {
  // Each round adds to the constant of MOV AL, and turns INC DX into DEC DX or back.
  const session = run('b9 00 01  b0 00  42  fe 06 04 01  80 36 05 01 08  e2 f2  c3', options);
  expect(summary(session)).toEqual([
    '0 mov on',
    '3 mov on',
    '5 inc on',
    '6 inc on',
    '10 xor on',
    '15 loop on jump',
    '5 dec on',
    '17 retn on',
  ]);
});

test('the offsets do not depend on where the program is loaded', () => {
  const [high, low] = [100_000, 400_000].map((free) => run('b9 02 00 e2 fe c3', {}, free));
  const segments = [high, low].map((session) => session.coverage?.result().executed[0].image.segment);
  expect(segments[0]).not.toBe(segments[1]);
  expect(summary(high)).toEqual(summary(low));
});

test('code that runs outside the image is counted apart', () => {
  // It puts RETF at 0:4F0h and calls it.
  const session = run('31 c0 8e c0 26 c6 06 f0 04 cb 9a f0 04 00 00 c3');
  expect(session.coverage?.result()).toMatchObject({ outside: 1, executed: { length: 5 } });
});

test('a program gives the same coverage compiled as interpreted, and takes the same time as without it', () => {
  const [plain, ...fast] = WAYS_TO_RUN.map((options) =>
    play(new ExecutableSession({ ...JOURNAL, ...options, coverage: true }), 'abc'),
  );
  for (const session of fast) {
    expect(summary(session)).toEqual(summary(plain));
    expect(session.seconds).toBe(journalAfter('abc').seconds);
  }
  expect(journalAfter().coverage).toBeUndefined();
});

test("a trial's coverage is that of a run of its own", async () => {
  const options = { ...JOURNAL, coverage: true };
  const trials = new Trials(
    options,
    () => portSide(journalAfter()),
    async () => {},
  );
  const counts = new Set<number | undefined>();
  for (const keys of ['abc', '', 'ab', 'ab{esc}', 'a']) {
    await trials.compare(keys ? [{ keys }] : []);
    const branches = trials.coverage?.branchesTaken();
    expect(branches, keys).toEqual(play(new ExecutableSession(options), keys).coverage?.branchesTaken());
    counts.add(branches?.length);
  }
  expect(counts.size).toBeGreaterThan(1);
});

test("one session's marks are refused by another, which numbers its instructions otherwise", () => {
  expect(() => run('c3').restore(run('c3').snapshot())).toThrow('only into its own session');
});

test.for([
  ['gramarcy', 'reader'],
  ['scramble', 'seed-0'],
] as const)('the original %s gives the same coverage compiled as interpreted', SWEEP, ([game, recording], context) => {
  const scenario = readScenario(path.join(ROOT, 'test/recordings', game, recording));
  const launch = launchOf(programNamed(game), scenario, filesIn(needOriginal(context, game)));
  const [plain, fast] = [false, true].map((compiles) =>
    coverRun({ ...launch, compiles }, scenario.steps).executed.map(({ image: _, ...rest }) => rest),
  );
  expect(plain.length).toBeGreaterThan(2000);
  expect(fast).toEqual(plain);
});
