import { describe, expect, test } from 'vitest';
import { departureIn, generate } from '../../../harness/fuzz/generate.ts';
import { mutate } from '../../../harness/fuzz/mutate.ts';
import { compactSteps, expandSteps, formatScenario } from '../../../harness/scenario/format.ts';
import { parseScenario } from '../../../index.ts';
import { programNamed } from '../../../src/catalogue.ts';
import { freeDisk } from '../../support/machine.ts';

const inputsOf = (scenario) => expandSteps(scenario.steps).filter((step) => !('check' in step));

describe.each(['gramarcy', 'scramble'] as const)('%s', (name) => {
  const [program, disk] = [programNamed(name), freeDisk(name)];

  test('a mutant is a valid scenario that follows its parent to the part asked for, and then leaves it', async () => {
    const parent = await generate(program, disk, 1, 2);
    const parents = inputsOf(parent.scenario);
    for (const number of [1, 2, 3]) {
      const mutant = await mutate(program, disk, 1, number, { parent, within: [0.25, 0.5] });
      const { scenario, inherited } = mutant;
      expect({ ...scenario, steps: [] }).toEqual({ ...parent.scenario, steps: [] });
      expect(inherited).toBeGreaterThanOrEqual(Math.floor(parents.length / 4));
      expect(inputsOf(scenario).slice(0, inherited)).toEqual(parents.slice(0, inherited));
      expect(inputsOf(scenario)).not.toEqual(parents);

      const file = formatScenario({ ...scenario, steps: compactSteps(scenario.steps) });
      const reread = parseScenario(Buffer.from(file), () => new Uint8Array());
      expect(inputsOf(reread)).toEqual(inputsOf(scenario));
      expect(await departureIn(program, reread, disk)).toBeUndefined();
      if (number === 1) expect(await mutate(program, disk, 1, 1, { parent, within: [0.25, 0.5] })).toEqual(mutant);
    }
  });

  test('some mutants send input while the program is busy', async () => {
    const parent = await generate(program, disk, 1, 2);
    let wasEarly = false;
    for (let number = 1; number <= 30 && !wasEarly; number++) {
      const { scenario, polls } = await mutate(program, disk, 1, number, { parent, within: [0, 0] });
      wasEarly = inputsOf(scenario).some((step, index) => step.poll > 0 && step.poll === polls[index]);
    }
    expect(wasEarly).toBe(true);
  });
});
