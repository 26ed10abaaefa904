import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { crosscheck, scratchFolder } from '../../support/cli.ts';
import { zipOf } from '../../support/containers.ts';
import { loadStandIn, standInDisk, stopTime, verdictOf } from '../../support/page-disks.ts';
import { SWEEP } from '../../support/sweep.ts';
import { eventually, openWorkbench, type Workbench } from '../../support/workbench.ts';

/** The box around the difference view's red, in the machine's pixels. */
function markedBox({ page }: Workbench) {
  return page.$eval('#original canvas', (canvas) => {
    const context = new OffscreenCanvas(640, 350).getContext('2d') as OffscreenCanvasRenderingContext2D;
    context.imageSmoothingEnabled = false;
    context.drawImage(canvas, 0, 0, 640, 350);
    const pixels = new Uint32Array(context.getImageData(0, 0, 640, 350).data.buffer);
    return [pixels.indexOf(0xff6030ff), pixels.lastIndexOf(0xff6030ff)].flatMap((at) => [
      at % 640,
      Math.floor(at / 640),
    ]);
  });
}

test('without a disk, it says where to get one', async (context) => {
  const bench = await openWorkbench(context, { program: 'gramarcy', prepare: stopTime });
  await bench.press('Side by side');
  await eventually(() => bench.notices()).toContain('load your own copy of Gramarcy');
  expect(await bench.text('.panel')).toContain('Fetch the public copy');
  expect(await bench.page.$('#original')).toBeNull();
});

test('it finds the two identical, then different, and saves the proof', SWEEP, async (context) => {
  const bench = await openWorkbench(context, { program: 'gramarcy', prepare: stopTime });
  await loadStandIn(bench);
  expect(bench.requests.filter((url) => url.includes('js-dos'))).toEqual([]);
  await bench.press('Side by side');
  await eventually(() => verdictOf(bench)).toBe('Identical at 0');
  expect(await bench.text('.verdict')).toContain('GRAMARCY.EXE is not a known release');
  await bench.type('33');
  await eventually(() => verdictOf(bench)).toBe('Identical at 2');

  await bench.type('x');
  await eventually(() => verdictOf(bench)).toBe('Different at 3');
  const details = await bench.text('.verdict .details');
  expect(details).toContain('1 cell, first at row 5, column 20');
  expect(details).toContain('at byte offset 4 the original has 78');
  await bench.press('Difference view');
  await eventually(() => markedBox(bench)).toEqual([20 * 16, 5 * 14, 21 * 16 - 1, 6 * 14 - 1]);

  const report = await bench.download('Save report');
  expect(report.text).toContain('first at row 5, column 20');
  expect(report.text).toContain('not a known release');
  const [scenario, disk] = ['run.json', 'disk.zip'].map((name) => path.join(scratchFolder(), name));
  writeFileSync(scenario, (await bench.download('Save scenario')).bytes);
  writeFileSync(disk, zipOf(standInDisk()));

  await bench.press('Step back');
  await eventually(() => verdictOf(bench)).toBe('Identical at 2');

  const { code, stdout } = await crosscheck('compare', scenario, '--disk', disk);
  expect(code).toBe(1);
  expect(stdout).toMatch(/after-step-3.*row 5, column 20/);
});

test('input is held until both sides wait, and every step of it is compared', SWEEP, async (context) => {
  const bench = await openWorkbench(context, { program: 'gramarcy', prepare: stopTime });
  await loadStandIn(bench);
  let letJsDosLoad = () => {};
  const gate = new Promise<void>((resolve) => {
    letJsDosLoad = resolve;
  });
  await bench.page.setBypassServiceWorker(true);
  await bench.page.setRequestInterception(true);
  bench.page.on('request', (request) => void gate.then(() => request.continue()));
  await bench.press('Side by side');
  await bench.type('33333');
  await eventually(() => bench.text('.verdict')).toContain('Input is held until both sides wait (5 held)');
  expect(await bench.text('.position')).toContain('0 of 0');
  letJsDosLoad();
  await eventually(() => verdictOf(bench)).toBe('Identical at 5');
  expect(await bench.text('.verdict')).toContain('6 comparisons');

  await bench.type('t3');
  await eventually(() => bench.text('.verdict')).toMatch(/The original is thinking.*\(1 held\)/);
  await bench.press('Side by side');
  await eventually(() => bench.text('.position')).toContain('7 of 7: key 3');
  await eventually(() => bench.page.workers().length).toBe(0);
});

test('js-dos is stopped even if its program has yet to wait', async (context) => {
  const bench = await openWorkbench(context, { program: 'gramarcy', prepare: stopTime });
  const jumpToItself = Uint8Array.of(0xeb, 0xfe);
  await loadStandIn(bench, { 'GRAMARCY.EXE': jumpToItself });
  await bench.press('Side by side');
  await eventually(() => bench.page.workers().length).toBe(1);
  expect(await bench.text('.verdict strong')).toBe('The original is starting');
  await bench.press('Side by side');
  await eventually(() => bench.page.workers().length).toBe(0);
});
