import { expect, test } from 'vitest';
import { Snapshots } from '../../../harness/8088/snapshots.ts';
import { journalAfter, play, printedBy } from './journal.ts';

/** Offers a moment after each key. */
function keptAlong(keys: string) {
  const session = journalAfter();
  const snapshots = new Snapshots(session);
  for (const [index, key] of [...keys].entries()) {
    play(session, key);
    snapshots.keep(index + 1);
  }
  const restore = (position: number) => [snapshots.restore(position), printedBy(session)];
  return { session, snapshots, restore };
}

test('it goes back and forward to the latest moment that is not past the position', () => {
  const { restore } = keptAlong('abc');
  expect([1, 0, 9, 2].map(restore)).toEqual([
    [1, 'a00'],
    [0, ''],
    [3, 'a00b00c00'],
    [2, 'a00b00'],
  ]);
});

test('a moment that would save little work is not kept', () => {
  const { session, snapshots } = keptAlong('a');
  play(session, { wait: 60 });
  snapshots.keep(2);
  expect(snapshots.latestUpTo(2)).toBe(1);
});

test('a later moment at one position takes the place of the earlier', () => {
  const { session, snapshots, restore } = keptAlong('');
  play(session, 'a');
  snapshots.keep(0);
  play(session, 'b');
  expect(restore(0)).toEqual([0, 'a00']);
});

test('moments that are dropped make way for those of another future', () => {
  const { session, snapshots, restore } = keptAlong('abc');
  snapshots.dropAfter(1);
  expect(restore(3)).toEqual([1, 'a00']);
  play(session, 'z');
  snapshots.keep(2);
  expect(restore(3)).toEqual([2, 'a00z00']);
});

test('a long run keeps 32 moments, spread along it, with the first and the latest among them', () => {
  const length = 48;
  const { snapshots, restore } = keptAlong('a'.repeat(length));
  const latest = Array.from({ length: length + 1 }, (_, position) => snapshots.latestUpTo(position));
  expect(new Set(latest).size).toBe(32);
  expect(Math.max(...latest.map((kept, position) => position - kept))).toBeLessThan(3);
  for (const kept of [0, latest[20], length]) expect(restore(kept)).toEqual([kept, 'a00'.repeat(kept)]);
});
