import fc from 'fast-check';
import { strToU8 } from 'fflate';
import { expect, test } from 'vitest';
import { compareSides } from '../../harness/comparison/compare.ts';
import { Report } from '../../harness/comparison/report.ts';
import { recordedSide } from '../../harness/recording/recorded-side.ts';
import { record } from '../../harness/recording/recording.ts';
import { formatScenario } from '../../harness/scenario/format.ts';
import { portSide } from '../../harness/session.ts';
import { parseScenario, Session } from '../../index.ts';
import { freeDisk } from '../support/machine.ts';
import { mutatedBytes, mutatedJson, Outcomes, seeded } from './mutations.ts';

const START = { program: 'gramarcy', clock: '1990-12-05T14:30:15' } as const;
const EVERY_FIELD = strToU8(
  JSON.stringify({
    ...START,
    version: 1,
    ticks: 5,
    printer: 'offline',
    mouse: false,
    freeMemory: 300_000,
    disk: { '&4': 'ab'.repeat(32) },
    files: { NAMES: { base64: 'QWwNCg==' }, 'al.gam': 'scores' },
    steps: [
      { keys: 'é{enter}{0x7500}', poll: 2 },
      { move: [1, 2] },
      { click: 'left' },
      { wait: 5, times: 2 },
      { capsLock: true },
      { printer: 'online' },
      { check: 'end' },
    ],
  }),
);

test('a mutated scenario is refused, or else survives being written and read again', async () => {
  const outcomes = new Outcomes();
  const parse = (bytes: Uint8Array) => parseScenario(bytes, () => Uint8Array.of(1));
  const property = fc.asyncProperty(fc.oneof(mutatedBytes(EVERY_FIELD), mutatedJson(EVERY_FIELD)), (bytes) =>
    outcomes.of(() => {
      const scenario = parse(bytes);
      const text = formatScenario(scenario);
      expect(() => parse(strToU8(text))).not.toThrow();
      expect(parse(strToU8(text)).steps).toEqual(scenario.steps);
    }),
  );
  await fc.assert(property, seeded(1500));
  expect(Math.min(outcomes.accepted, outcomes.refused)).toBeGreaterThan(20);
});

test.each([
  ['menu.json', mutatedJson, 30],
  ['menu.json', mutatedBytes, 30],
  ['menu.png', mutatedBytes, 30],
] as const)('a recording with a mutated %s is refused, or compared and reported', async (name, mutated, runs) => {
  const steps = [{ check: 'menu' }];
  const port = portSide(Session.of(START, freeDisk('gramarcy')));
  const files = await record(port, steps);
  const outcomes = new Outcomes();
  const property = fc.asyncProperty(mutated(files.get(name) ?? new Uint8Array()), (bytes) => {
    const original = recordedSide({ read: (path) => (path === name ? bytes : files.get(path)), list: () => [] });
    const report = new Report();
    return outcomes.of(() => compareSides({ original, port }, steps, report.addScreens.bind(report)));
  });
  await fc.assert(property, seeded(runs));
  expect(outcomes.refused).toBeGreaterThan(5);
});
