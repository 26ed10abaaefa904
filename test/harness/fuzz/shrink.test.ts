// The "original" here is the port behind a side with a fault of our choosing.
import { expect, test } from 'vitest';
import { KEY, keyFor } from '../../../bios/services/keys.ts';
import type { Input } from '../../../bios/setup.ts';
import { compareSides } from '../../../harness/comparison/compare.ts';
import { generate } from '../../../harness/fuzz/generate.ts';
import { shrink } from '../../../harness/fuzz/shrink.ts';
import { countInputs } from '../../../harness/scenario/format.ts';
import type { Scenario } from '../../../harness/scenario/scenario.ts';
import { portSide } from '../../../harness/session.ts';
import type { Side } from '../../../harness/side.ts';
import { Session } from '../../../index.ts';
import { programNamed } from '../../../src/catalogue.ts';
import { freeDisk, screenText } from '../../support/machine.ts';
import { SWEEP } from '../../support/sweep.ts';

const disk = freeDisk('gramarcy');

/** In the reader, it takes PgDn for `x`. */
function faultySide(scenario: Scenario): Side {
  const session = Session.of(scenario, disk);
  const isLost = (input: Input) =>
    input.kind === 'key' && input.key === KEY.pgdn && screenText(session).includes('Alt-P=');
  return {
    ...portSide(session),
    async send(inputs) {
      for (const input of inputs) {
        session.settle();
        session.send(isLost(input) ? { kind: 'key', key: keyFor(0x78) } : input);
      }
    },
  };
}

async function trial(scenario: Scenario) {
  const sides = { original: faultySide(scenario), port: portSide(Session.of(scenario, disk)) };
  return (await compareSides(sides, scenario.steps)).differences;
}

async function firstFinding() {
  for (let number = 1; number <= 50; number++) {
    const { scenario, reached } = await generate(programNamed('gramarcy'), disk, 1, number);
    // A round before the reader would put a search into every trial.
    const differences = reached[0] === 'reader' ? await trial(scenario) : [];
    if (differences.length > 0) return { scenario, differences };
  }
  throw new Error('the fault was not found');
}

test('the fault is found, and shrunk to the four keys that it needs', SWEEP, async () => {
  const finding = await firstFinding();
  expect(countInputs(finding.scenario.steps)).toBeGreaterThan(10);
  const { scenario, differences } = await shrink(finding, trial, 1000);
  expect(scenario.steps).toEqual([{ keys: expect.stringMatching(/^2.+\{pgdn\}$/) }, { check: 'end' }]);
  expect(countInputs(scenario.steps)).toBe(4);
  expect(differences).toEqual(await trial(scenario));
});

const DIFFERENCE = { kind: 'printer', name: 'lpt1.prn', message: '' } as const;
const ALPHABET = {
  scenario: { program: 'gramarcy', steps: [{ keys: 'abcdefghijklmnopqrstuvwxyz' }] },
  differences: [DIFFERENCE],
} as const;

function needing(pattern: RegExp) {
  const tried: string[] = [];
  async function trial({ steps }: Scenario) {
    tried.push(steps.map((step) => ('keys' in step ? step.keys : '')).join(''));
    return pattern.test(tried[tried.length - 1]) ? [DIFFERENCE] : [];
  }
  return { tried, trial };
}

test('inputs that are far apart are all kept, and nothing else', async () => {
  const { scenario } = await shrink(ALPHABET, needing(/b.*m.*y/).trial, 1000);
  expect(scenario.steps).toEqual([{ keys: 'bmy' }, { check: 'end' }]);
});

test('a detour that can only go whole is dropped', async () => {
  const { scenario } = await shrink(ALPHABET, needing(/^ab(cdefghi)?j/).trial, 1000);
  expect(scenario.steps).toEqual([{ keys: 'abj' }, { check: 'end' }]);
});

test.each([0, 1, 5])('it stops after %i trials, with a scenario that still differs', async (limit) => {
  const { tried, trial } = needing(/b.*m/);
  const { scenario } = await shrink(ALPHABET, trial, limit);
  expect(tried).toHaveLength(limit);
  expect(await trial(scenario)).toEqual([DIFFERENCE]);
});

test('a difference that does not come again is left as it was found', async () => {
  expect(await shrink(ALPHABET, async () => [], 1000)).toBe(ALPHABET);
});
