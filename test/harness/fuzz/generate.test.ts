import { describe, expect, test } from 'vitest';
import { departureIn, fuzzPlayerOf, generate } from '../../../harness/fuzz/generate.ts';
import { compactSteps, countInputs, formatScenario } from '../../../harness/scenario/format.ts';
import type { Scenario } from '../../../harness/scenario/scenario.ts';
import { parseScenario } from '../../../index.ts';
import { bytesOf } from '../../../roms/bytes.ts';
import { programNamed } from '../../../src/catalogue.ts';
import { freeDisk } from '../../support/machine.ts';
import { SWEEP } from '../../support/sweep.ts';

const clock = '1990-12-05T14:30:15';
const MOST_SCENARIOS = 300;

describe.each(['gramarcy', 'scramble'] as const)('%s', (name) => {
  const [program, disk] = [programNamed(name), freeDisk(name)];

  test('a scenario follows from its seed and number, whatever was made before it', async () => {
    const first = await generate(program, disk, 5, 2);
    const others = [await generate(program, disk, 5, 3), await generate(program, disk, 6, 2)];
    expect(await generate(program, freeDisk(name), 5, 2)).toEqual(first);
    for (const other of others) expect(other.scenario.steps).not.toEqual(first.scenario.steps);
  });

  test('every deep state is reached, by scenarios that are valid files and take no departure', SWEEP, async () => {
    const missing = new Set((await fuzzPlayerOf(program)).deepStates);
    for (let number = 1; missing.size > 0 && number <= MOST_SCENARIOS; number++) {
      const { scenario, reached } = await generate(program, disk, 1, number);
      if (reached.filter((state) => missing.delete(state)).length === 0) continue;
      const file = formatScenario({ ...scenario, steps: compactSteps(scenario.steps) });
      const reread = parseScenario(Buffer.from(file), () => new Uint8Array());
      expect(countInputs(reread.steps)).toBe(countInputs(scenario.steps));
      expect(reread.steps.at(-1)).toHaveProperty('check');
      expect(await departureIn(program, reread, disk)).toBeUndefined();
    }
    expect([...missing]).toEqual([]);
  });
});

describe('deliberate departures are recognised', () => {
  const departureOf = (keys: string, start: Partial<Scenario> & Pick<Scenario, 'program'>) =>
    departureIn(programNamed(start.program), { clock, ...start, steps: [{ keys }] }, freeDisk(start.program));

  test.each([
    ['a*b', 'file name'],
    ['aux', 'file name'],
    ['" x', 'file name'],
    ['á', 'file name'],
    ['" ', 'file name'],
    ['"Q,R"{enter}', undefined],
    ['Icon{enter}', undefined],
    ['a,b{enter}Ann{enter}', undefined],
  ])('the name %s', async (name, departure) => {
    expect(await departureOf(`1${name}`, { program: 'gramarcy' })).toBe(departure);
  });

  test.each([
    [5, 'tie with the ninth line'],
    [0, undefined],
  ])('an empty round against a ninth line of %i percent', async (percent, departure) => {
    const bonus = 17;
    const files = new Map([
      ['NAMES', bytesOf('A\r\n')],
      ['A.GAM', bytesOf(`"1/02/88","VETERAN",${percent},${bonus}\r\n`.repeat(45))],
    ]);
    expect(await departureOf('1yy7{enter} {esc}  ', { program: 'gramarcy', files })).toBe(departure);
  });

  test.each([
    [0, 'F6 from seed 0'],
    [1, undefined],
  ])('F6 at %i ticks', async (ticks, departure) => {
    expect(await departureOf('1{enter}{f6}', { program: 'scramble', ticks })).toBe(departure);
  });
});
