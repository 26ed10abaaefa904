import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { BATCH_SIZE, BATCHES_AT_ONCE, Guide } from '../../../harness/fuzz/guide.ts';

const RUNS = BATCHES_AT_ONCE + 60 * BATCH_SIZE;

/** Runs a campaign against a made-up program, in which each generation of mutants can get one branch deeper. */
async function campaign(jobs, { turnsTaken = (_number) => 0, differs = (_number) => false } = {}) {
  const guide = new Guide(1);
  const runs = new Map();
  const run = async (number, mutation) => {
    for (let turns = turnsTaken(number); turns > 0; turns--) await setImmediate();
    const depth = mutation ? mutation.parent.depth + Number(number % 5 === 0) : 0;
    runs.set(number, { parent: mutation?.parent.number, within: mutation?.within });
    const branches = Array.from({ length: depth + 1 }, (_, branch) => branch);
    return differs(number) ? undefined : { number, generated: { number, depth }, branches };
  };
  let started = 0;
  const work = async () => {
    while (started < RUNS) {
      const numbers = Array.from({ length: guide.nextBatchSize }, () => ++started);
      await guide.runBatch(numbers, run);
    }
  };
  await Promise.all(Array.from({ length: jobs }, work));
  await guide.finish();
  return { runs, kept: guide.kept.map(({ number }) => number), branches: guide.branches.size };
}

test('only a scenario with a new branch is kept, and mutating it reaches what new scenarios cannot', async () => {
  const { kept, branches } = await campaign(1);
  expect(kept.slice(0, 2)).toEqual([1, 20]);
  expect(kept).toHaveLength(branches);
  // A new scenario and its mutants take two branches at most.
  expect(branches).toBeGreaterThan(3);
});

test('the campaign does not depend on how many batches run at once, or on which finish first', async () => {
  const alone = await campaign(1);
  for (const jobs of [3, 40])
    expect(await campaign(jobs, { turnsTaken: (number) => (number * 7) % 11 })).toEqual(alone);
});

test('the first scenarios are new ones, and the mutants of a batch branch off ever sooner', async () => {
  const { runs } = await campaign(1);
  const inOrder = [...runs.values()];
  expect(inOrder.slice(0, BATCHES_AT_ONCE).filter(({ parent }) => parent)).toEqual([]);
  for (let first = BATCHES_AT_ONCE; first < RUNS; first += BATCH_SIZE) {
    const parts = inOrder.slice(first, first + BATCH_SIZE).flatMap(({ within }) => (within ? [within] : []));
    expect([...parts.map(([, to]) => to), 0]).toEqual([1, ...parts.map(([from]) => from)]);
  }
});

test('a scenario that differs is neither kept nor mutated, since its mutants would only repeat the finding', async () => {
  const differs = (number) => number % 3 === 2;
  const { runs, kept } = await campaign(1, { differs });
  const parents = [...runs.values()].flatMap(({ parent }) => parent ?? []);
  expect(parents).not.toEqual([]);
  expect([...parents, ...kept].filter(differs)).toEqual([]);
});
