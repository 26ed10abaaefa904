import { expect, test } from 'vitest';
import { MODES } from '../../../bios/services/video/modes.ts';
import { CRTC } from '../../../ega/registers.ts';
import { viewOfPage, viewOfPlane } from '../../../ega/views.ts';
import type { Session } from '../../../harness/session.ts';
import { hex } from '../../../roms/bytes.ts';
import { play } from '../../support/machine.ts';
import { SWEEP } from '../../support/sweep.ts';
import { CLOCK, eventually, hashOf, openWorkbench, sessionAfter, type Workbench } from '../../support/workbench.ts';

async function expectInside(bench: Workbench, session: Session) {
  const { ega, video, allocator, calls } = session.machine;
  // The game is undisturbed by being looked into.
  await bench.expectPicture(session);
  const views = [...[0, 1, 2, 3].map((plane) => viewOfPlane(ega, plane)), viewOfPage(ega, MODES[video.mode].pageSize)];
  for (const [index, view] of views.entries())
    await eventually(() => bench.picture(`.planes figure:nth-child(${index + 1}) canvas`)).toBe(hashOf(view));

  const lines = async (selector: string) => (await bench.text(selector)).trim().split('\n');
  expect(await lines('.palette li')).toEqual(
    [...ega.attributeController.registers.slice(0, 16)].map((each) => hex(each)),
  );
  expect(await lines('.registers tr')).toContain(
    `cursor location low${hex(ega.crtc.registers[CRTC.cursorLocationLow])}`,
  );
  expect(await bench.text('.registers code')).toBe(hex(ega.graphicsController.latches >>> 0, 8));

  const blocks = allocator.chain();
  expect(await lines('.memory th')).toEqual(blocks.map(({ owner }) => owner));
  const free = blocks.reduce((total, { owner, paragraphs }) => total + (owner === 'free' ? 16 * paragraphs : 0), 0);
  expect(await bench.text('.memory + p')).toBe(`${(524_288 - free).toLocaleString('en')} of 524,288 bytes are in use.`);
  const services = (await lines('.calls')).map((line) => line.replace(/^INT | ×\d+$/g, ''));
  expect(services).toEqual(
    calls
      .recent()
      .map(({ service }) => service)
      .reverse(),
  );
}

test.for([
  ['scramble', '10h', '2{Enter}'],
  ['bag', '03h', 'Y{Enter}'],
] as const)('the panel follows the machine under %s', SWEEP, async ([program, mode, keys], context) => {
  const bench = await openWorkbench(context, { program, clock: CLOCK });
  await bench.flatOut();
  await bench.openPanel('Inside');
  await bench.settled();
  const session = sessionAfter({ program, clock: CLOCK, steps: [] });
  await expectInside(bench, session);
  await bench.type(keys);
  await bench.settled();
  await expectInside(bench, play(session, keys.replace('Enter', 'enter')));
  expect(await bench.text('.panel h2')).toContain(`mode ${mode}`);
});
