// A report that is saved from side by side covers the whole run, and says what it could not compare.
import { expect, test } from 'vitest';
import { hashOf } from '../../../roms/disk.ts';
import { loadStandIn, stopTime, verdictOf } from '../../support/page-disks.ts';
import { SWEEP } from '../../support/sweep.ts';
import { eventually, openWorkbench, type Workbench } from '../../support/workbench.ts';

async function savedReport(bench: Workbench) {
  const { text } = await bench.download('Save report');
  const [, state, verdict] = text.match(/<h2.*?<span class="(\w+)">(.*?)</) ?? [];
  const steps = Array.from(text.matchAll(/^<tr><td>.*<span class="(\w+)">/gm), ([, each]) => each);
  return { text, state, verdict, steps };
}

test(
  'it lists every comparison, and keeps a difference that the user has stepped back from',
  SWEEP,
  async (context) => {
    const bench = await openWorkbench(context, { program: 'gramarcy', prepare: stopTime });
    await loadStandIn(bench);
    await bench.press('Side by side');
    await bench.type('3'.repeat(12));
    await eventually(() => verdictOf(bench)).toBe('Identical at 12');
    const whole = await savedReport(bench);
    expect(whole).toMatchObject({ state: 'identical', steps: Array(12).fill('identical') });
    expect(whole.text).toContain(hashOf((await bench.download('Save scenario')).bytes));

    await bench.type('x');
    await eventually(() => verdictOf(bench)).toBe('Different at 13');
    await bench.press('Step back');
    await eventually(() => verdictOf(bench)).toBe('Identical at 12');
    expect(await bench.text('.verdict')).toContain('They differed after step 13.');
    expect(await savedReport(bench)).toMatchObject({ state: 'different', steps: [...whole.steps, 'different'] });

    // Playing on makes another run, which has the first twelve steps and their verdicts.
    await bench.type('3');
    await eventually(() => verdictOf(bench)).toBe('Identical at 13');
    expect(await savedReport(bench)).toMatchObject({ state: 'identical', steps: [...whole.steps, 'identical'] });
  },
);

test('it is not green if the original has stopped, or came in late', SWEEP, async (context) => {
  const bench = await openWorkbench(context, { program: 'gramarcy', prepare: stopTime });
  await loadStandIn(bench);
  await bench.type('33');
  await bench.press('Side by side');
  await eventually(() => verdictOf(bench)).toBe('Identical at 2');
  const late = await savedReport(bench);
  expect(late).toMatchObject({ state: 'incomplete', steps: ['incomplete', 'identical'] });
  expect(late.text).toContain('Never compared: the start, step 1.');

  await bench.type('n');
  await eventually(() => bench.text('.verdict strong')).toBe('The original has stopped');
  await bench.type('3');
  await eventually(() => bench.text('.position')).toContain('4 of 4');
  const stopped = await savedReport(bench);
  expect(stopped).toMatchObject({ state: 'incomplete', verdict: expect.stringContaining('the original stopped') });
  expect(stopped.text).toMatch(/The original stopped at step 3: .*not ASCII/);
  expect(stopped.text).toContain('steps 3 to 4');
});
