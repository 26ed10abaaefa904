// Both sides are JOURNAL.COM here, and the "port" has faults of our choosing.
import { expect, test } from 'vitest';
import { characterOf } from '../../../bios/services/keys.ts';
import { Trials } from '../../../harness/8088/trials.ts';
import { compareSides } from '../../../harness/comparison/compare.ts';
import { shrink } from '../../../harness/fuzz/shrink.ts';
import type { Step } from '../../../harness/scenario/scenario.ts';
import { portSide } from '../../../harness/session.ts';
import type { Side } from '../../../harness/side.ts';
import { JOURNAL, journalAfter } from './journal.ts';

/** It seems to have ended from a `p` until the next key. Once it has had an `a`, it takes `x` for `y`. */
function faultyPort(): Side {
  const side = portSide(journalAfter());
  let typed = '';
  return {
    ...side,
    async send(inputs) {
      for (const input of inputs) {
        if (input.kind === 'key') typed += String.fromCharCode(characterOf(input.key));
        await side.send([input.kind === 'key' && /a.*x$/.test(typed) ? { ...input, key: input.key + 1 } : input]);
      }
    },
    output: async () => ({ ...(await side.output()), ...(typed.endsWith('p') && { hasEnded: true }) }),
  };
}

async function afresh(steps: readonly Step[]) {
  return (await compareSides({ original: portSide(journalAfter()), port: faultyPort() }, steps)).differences;
}

/** The original gives way at a steady rate as it runs, which measures its work. */
function startTrials() {
  let work = 0;
  const trials = new Trials(JOURNAL, faultyPort, async () => work++);
  const workOn = async (keys: string) => {
    work = 0;
    await trials.compare([{ keys }]);
    return work;
  };
  return { trials, workOn };
}

const END = { check: 'end' };

test.for<[string, Step[][]]>([
  ['a difference that comes and goes in the common part', [[{ keys: 'apbc' }], [{ keys: 'apbd' }, END]]],
  ['one that comes and goes after it', [[{ keys: 'abc' }], [{ keys: 'abpc' }, END], [{ keys: 'abp' }]]],
  ['one that lasts, and a candidate without it', [[{ keys: 'abxc' }], [{ keys: 'abxd' }, END], [{ keys: 'abc' }]]],
  [
    'checks before, at and after a snapshot',
    [[{ keys: 'abx' }], [{ check: 'first' }, { keys: 'a' }, { check: 'second' }, { keys: 'bx' }, END, { keys: 'c' }]],
  ],
  ['inputs that differ and then agree again', [[{ keys: 'abc' }], [{ keys: 'dbc' }], [{ keys: 'abcx' }], [END]]],
  [
    'inputs that are not keys',
    [
      [{ click: 'left' }, { wait: 2, times: 2 }, { keys: 'ab' }],
      [{ click: 'left' }, { wait: 2, times: 2 }, { keys: 'ax' }, END],
      [{ click: 'left' }, { wait: 2 }, { keys: 'ax' }, END],
    ],
  ],
  ['a program that has ended', [[{ keys: 'a{esc}b' }], [{ keys: 'a{esc}x' }, END], [{ keys: 'ax' }]]],
])('the differences are those of a fresh start, with %s', async ([, candidates]) => {
  const { trials } = startTrials();
  const found = [];
  for (const steps of candidates) {
    const differences = await trials.compare(steps);
    expect(differences).toEqual(await afresh(steps));
    found.push(...differences);
  }
  expect(found).not.toEqual([]);
});

test('the common inputs are not played again', async () => {
  const { workOn } = startTrials();
  const whole = await workOn('abcdefhijk');
  expect(whole).toBeGreaterThanOrEqual(5);
  expect(await workOn('abcdefhijz')).toBeLessThanOrEqual(whole / 5);
  expect(await workOn('zbcdefhijk')).toBe(whole);
});

test('a trial that fails does not spoil the next', async () => {
  const trials = new Trials(
    JOURNAL,
    () => portSide(journalAfter()),
    async () => {},
  );
  await expect(trials.compare([{ keys: 'abt' }])).rejects.toThrow('without waiting');
  expect(await trials.compare([{ keys: 'abc' }, END])).toEqual([]);
});

test('shrinking comes to the same finding', async () => {
  const scenario = { program: 'journal', steps: [{ keys: 'bamdxc' }, END] };
  const finding = { scenario, differences: await afresh(scenario.steps) };
  const { trials } = startTrials();
  const shrunk = await shrink(finding, ({ steps }) => trials.compare(steps), 100);
  expect(shrunk.scenario.steps).toEqual([{ keys: 'ax' }, END]);
  expect(shrunk).toEqual(await shrink(finding, ({ steps }) => afresh(steps), 100));
});
