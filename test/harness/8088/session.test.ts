// Snapshots of the whole machine. A session that has been put back must be just like one that never went on.
import { expect, test } from 'vitest';
import { ExecutableSession } from '../../../harness/8088/session.ts';
import { NeverWaitsError } from '../../../harness/side.ts';
import { textOf } from '../../../roms/bytes.ts';
import { hashOf } from '../../../roms/disk.ts';
import { JOURNAL, journalAfter, play, printedBy } from './journal.ts';

/** Large arrays are hashed, since they take seconds to compare. */
function stateOf(session: ExecutableSession) {
  const whole = { screen: session.screen(), output: session.output(), snapshot: session.snapshot() };
  const json = JSON.stringify(whole, (_, value) => {
    if (ArrayBuffer.isView(value)) return hashOf(new Uint8Array(value.buffer, value.byteOffset, value.byteLength));
    return value instanceof Map || value instanceof Set ? [...value] : value;
  });
  return JSON.parse(json);
}

test('the program leaves its mark on the screen, the printer and the disk', () => {
  const session = journalAfter('a', { wait: 5 }, 'dm{esc}');
  const { printed, written, deleted, hasEnded } = session.output();
  const marks = [session.text()?.characters.subarray(0, 9), printed, written.get('JOURNAL.TXT')];
  expect(marks.map((bytes) => bytes && textOf(bytes))).toEqual(Array(3).fill('a00d50m51'));
  expect({ deleted, hasEnded }).toEqual({ deleted: ['OLD.TXT'], hasEnded: true });
});

test.for([
  ['writing, printing and showing', ['bc']],
  ['a deletion', ['d']],
  ['a change of mode', ['g']],
  ['the passing of time', [{ wait: 86_399 }, 'b']],
  ["the user's other inputs", [{ printer: 'offline' }, { capsLock: true }, { move: [9, 9] }, { click: 'left' }]],
  ['a change to compiled code', ['mb']],
  ['the end of the program', ['{esc}']],
] as const)('going back undoes %s, and going forward brings it back', ([, steps]) => {
  const session = journalAfter('a');
  const [before, stateBefore] = [session.snapshot(), stateOf(session)];
  play(session, ...steps);
  const [after, stateAfter] = [session.snapshot(), stateOf(session)];
  expect(stateAfter).not.toEqual(stateBefore);

  session.restore(before);
  expect(stateOf(session)).toEqual(stateBefore);
  expect(stateOf(play(session, 'z'))).toEqual(stateOf(journalAfter('az')));
  session.restore(after);
  expect(stateOf(session)).toEqual(stateAfter);
  expect(stateOf(play(session, 'z'))).toEqual(stateOf(journalAfter('a', ...steps, 'z')));
});

test('a snapshot of a busy program can be used again, in another session too, and runs to the same end', () => {
  const session = journalAfter();
  session.send({ kind: 'key', key: 0x61 });
  session.resume();
  const snapshot = session.snapshot();
  const expected = stateOf(play(session, 'b{esc}'));
  for (const other of [session, session, new ExecutableSession(JOURNAL)]) {
    other.restore(snapshot);
    expect([other.busy, printedBy(other)]).toEqual([true, '']);
    expect(stateOf(play(other, 'b{esc}'))).toEqual(expected);
  }
});

test('a runaway is stopped at the same cycle every time, and going back revives it', () => {
  const session = journalAfter('a');
  const snapshot = session.snapshot();
  const start = session.seconds;
  const message = "JOURNAL.COM ran for 10 seconds of an XT's time without waiting for the user or the clock";
  const stops = [session, session, journalAfter('a')].map((each) => {
    expect(() => play(each, 't')).toThrow(new NeverWaitsError(message));
    expect(() => each.snapshot()).toThrow(message);
    const { seconds } = each;
    each.restore(snapshot);
    return seconds - start;
  });
  expect(stops[0]).toBeCloseTo(10, 0);
  expect(new Set(stops).size).toBe(1);
  expect(printedBy(play(session, 'b'))).toBe('a00b00');
});

test.for([
  ['asks for the version', 'b430cd21ebfa'],
  ['writes to the screen', 'b402b241cd21ebf8'],
  ['prints', 'b400b04131d2cd17ebf6'],
])('a runaway that %s is stopped by the count of its calls', ([, code]) => {
  const disk = new Map([['A.COM', Buffer.from(code, 'hex')]]);
  const session = new ExecutableSession({ ...JOURNAL, executable: 'A.COM', disk });
  expect(() => session.settle()).toThrow(
    new NeverWaitsError('A.COM called the BIOS or DOS over 2500 times without waiting for the user or the clock'),
  );
  expect(session.seconds).toBeLessThan(1);
  expect(session.machine.console.transcript).toBe('');
});

test('the limit starts again at each input', () => {
  expect(journalAfter('abcdef').seconds).toBeGreaterThan(10);
});
