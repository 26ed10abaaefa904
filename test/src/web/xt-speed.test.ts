import { expect, test } from 'vitest';
import { SWEEP } from '../../support/sweep.ts';
import { CLOCK, eventually, openWorkbench, sessionAfter } from '../../support/workbench.ts';

test('at XT speed the page sleeps while Scramble thinks, and Esc wakes it', SWEEP, async (context) => {
  const bench = await openWorkbench(context, { program: 'scramble' });
  await bench.flatOut();
  await bench.restartAt(CLOCK);
  await bench.settled();
  await bench.type('2{Enter}');
  await bench.expectPicture(sessionAfter({ program: 'scramble', clock: CLOCK, steps: [{ keys: '2{enter}' }] }));
  await bench.choose('Speed', 'xt');
  // The long sleep never ends, so only the key can take the game on.
  const longSleeps = await bench.page.evaluateHandle(() => {
    const [sleeps, sleep] = [[] as number[], setTimeout];
    const watched = (wake: () => void, ms = 0) => (ms > 12_000 ? -sleeps.push(ms) : sleep(wake, ms));
    Object.assign(window, { setTimeout: watched });
    return sleeps;
  });
  await bench.type('{F2}');
  await eventually(() => longSleeps.jsonValue()).not.toEqual([]);
  await bench.type('{Escape}');
  await bench.settled();

  const scenario = await bench.scenario();
  expect(scenario.steps).toContainEqual({ keys: '{esc}', poll: expect.any(Number) });
  await bench.expectPicture(sessionAfter(scenario));
  await bench.reload();
  expect(await bench.chosen('Speed')).toBe('XT speed');
});
