import { expect, test } from 'vitest';
import { recordsIn, stopTime } from '../../support/page-disks.ts';
import { SWEEP } from '../../support/sweep.ts';
import { CLOCK, eventually, openWorkbench, sessionAfter, type Workbench } from '../../support/workbench.ts';

const BAG = { program: 'bag', clock: CLOCK } as const;
const GRAMARCY = { program: 'gramarcy', clock: CLOCK } as const;

const namesFile = (...names: string[]) => `${names.join('\r\n')}\r\n\x1a`.padEnd(128, '\0');

async function storedRuns(bench: Workbench) {
  const runs = await recordsIn(bench, 'runs');
  return runs
    .map(({ steps, position }) => `${position} of ${(steps as { keys: string }[]).map(({ keys }) => keys).join('')}`)
    .sort();
}

async function storedFiles(bench: Workbench) {
  const files = await recordsIn(bench, 'files');
  return Object.fromEntries(files.map(({ name, versions }) => [name, (versions as unknown[])[0]]));
}

const storedPaper = async (bench: Workbench) => (await recordsIn(bench, 'printouts')).map(({ bytes }) => bytes);

test('the game, its paper and its files survive a killed tab', async (context) => {
  const bench = await openWorkbench(context, { ...GRAMARCY, prepare: stopTime });
  await bench.type('331Ann{Enter}');
  await eventually(() => storedRuns(bench)).toEqual(['7 of 331Ann{enter}']);
  const crashed = new Promise((resolve) => bench.page.once('error', resolve));
  void (await bench.page.createCDPSession()).send('Page.crash').catch(() => {});
  await crashed;

  const next = await bench.newTab();
  await next.expectPicture(sessionAfter({ ...GRAMARCY, steps: [{ keys: '331Ann{enter}' }] }));
  expect(await storedPaper(next)).toEqual(['\r\n\r\n']);
  await next.openPanel('Disks');
  expect((await next.download('Download NAMES')).text).toBe(namesFile('Ann'));
});

test('five saves and reloads lose nothing, and a deleted file stays deleted', SWEEP, async (context) => {
  const bench = await openWorkbench(context, { ...GRAMARCY, prepare: stopTime });
  for (const name of ['A', 'B', 'C', 'D', 'E']) {
    await bench.restartAt(CLOCK);
    await bench.type(`1${name === 'A' ? '' : 'N'}${name}{Enter}`);
    await eventually(() => storedFiles(bench)).toHaveProperty(['NAMES'], expect.stringContaining(name));
    if (name === 'B') {
      await bench.openPanel('Disks');
      await bench.press('Delete B.GAM');
      await eventually(() => bench.text('[data-name="B.GAM"] small')).toBe('deleted');
    }
    await bench.reload();
  }
  await bench.restartAt(CLOCK);
  const { files = new Map() } = await bench.scenario();
  expect([...files.keys()].sort()).toEqual(['A.GAM', 'C.GAM', 'D.GAM', 'E.GAM', 'NAMES']);
  expect(new TextDecoder().decode(files.get('NAMES'))).toBe(namesFile(...'ABCDE'));
});

test('two tabs on one run each keep their own, and both names are kept', SWEEP, async (context) => {
  const first = await openWorkbench(context, { ...GRAMARCY, prepare: stopTime });
  await first.type('1');
  await eventually(() => storedRuns(first)).toEqual(['1 of 1']);
  const second = await first.newTab({ prepare: stopTime });
  await second.type('Bob{Enter}');
  await eventually(() => storedRuns(second)).toEqual(['5 of 1Bob{enter}']);
  await first.page.bringToFront();
  await first.type('Ann{Enter}');
  await eventually(() => storedRuns(first)).toEqual(['5 of 1Ann{enter}', '5 of 1Bob{enter}']);
  expect((await storedFiles(first)).NAMES).toBe(namesFile('Bob', 'Ann'));
  for (const [bench, keys] of [
    [second, '1Bob{enter}'],
    [first, '1Ann{enter}'],
  ] as const) {
    await bench.page.bringToFront();
    await bench.reload();
    expect((await bench.scenario()).steps[0]).toEqual({ keys });
  }
});

test(
  'a rewound run keeps its future and its paper through a reload, and playing on makes another',
  SWEEP,
  async (context) => {
    const bench = await openWorkbench(context, { ...GRAMARCY, prepare: stopTime });
    await bench.type('3333');
    await eventually(() => storedRuns(bench)).toEqual(['4 of 3333']);
    await bench.press('Step back');
    await eventually(() => storedRuns(bench)).toEqual(['3 of 3333']);
    await bench.reload();
    await bench.expectPicture(sessionAfter({ ...GRAMARCY, steps: [{ keys: '333' }] }));
    await bench.press('Step back');
    await eventually(() => storedRuns(bench)).toEqual(['2 of 3333']);
    expect(await storedPaper(bench)).toEqual(['\r\n\r\n\r\n']);

    await bench.type('2');
    await eventually(() => storedRuns(bench)).toEqual(['2 of 3333', '3 of 332']);
    await bench.reload();
    expect(await bench.text('.position')).toBe('3 of 3: key 2');
    await bench.openPanel('Runs');
    await bench.press('Open');
    await bench.press('Go to the end');
    await bench.expectPicture(sessionAfter({ ...GRAMARCY, steps: [{ keys: '3333' }] }));
  },
);

test('runs with no input do not pile up, but the latest survives a reload', async (context) => {
  const bench = await openWorkbench(context, { ...GRAMARCY, prepare: stopTime });
  for (const clock of ['1991-01-01T01:01:01', '1992-02-02T02:02:02']) await bench.restartAt(clock);
  await eventually(() => recordsIn(bench, 'runs')).toMatchObject([{ start: { clock: '1992-02-02T02:02:02' } }]);
  expect(await storedPaper(bench)).toHaveLength(1);
  await bench.reload();
  expect((await bench.scenario()).clock).toBe('1992-02-02T02:02:02');
});

test('an imported scenario is stepped through, and says if it was made with another disk', async (context) => {
  const bench = await openWorkbench(context, { program: 'bag' });
  const scenario = { version: 1, ...GRAMARCY, disk: { '&4': '0'.repeat(64) }, steps: [{ keys: '32' }] };
  await bench.openPanel('Runs');
  await bench.pick('Import a scenario', { 'run.json': JSON.stringify(scenario) });
  await eventually(() => bench.notices()).toContain('made with other disk contents: &4');
  for (const keys of ['3', '32']) {
    await bench.press('Step forward');
    await bench.expectPicture(sessionAfter({ ...GRAMARCY, steps: [{ keys }] }));
  }
});

test.for([
  ['cannot be opened', 'IDBFactory.prototype.open = () => { throw new Error("denied") }'],
  ['is full', 'IDBObjectStore.prototype.put = () => { throw new Error("full") }'],
])('when storage %s, the user is told, play goes on and files can be downloaded', async ([, fault], context) => {
  const bench = await openWorkbench(context, { ...GRAMARCY, prepare: (page) => page.evaluateOnNewDocument(fault) });
  await eventually(() => bench.notices()).toContain('storage is failing');
  await bench.type('1Ann{Enter}');
  for (const title of ['BAG', 'Gramarcy']) {
    await bench.press(title);
    await eventually(() => bench.text('.launcher [aria-pressed=true] strong')).toBe(title);
  }
  await bench.expectPicture(sessionAfter({ ...GRAMARCY, steps: [{ keys: '1Ann{enter}' }] }));
  await bench.restartAt(CLOCK);
  await bench.openPanel('Disks');
  expect((await bench.download('Download NAMES')).text).toBe(namesFile('Ann'));
});

/** A database as version 1 left it. Every later release must open this, so it is never to be edited. */
async function writeVersion1() {
  const bytes = (text: string) => new TextEncoder().encode(text);
  await new Promise((resolve) => indexedDB.deleteDatabase('crosscheck').addEventListener('success', resolve));
  const opening = indexedDB.open('crosscheck', 1);
  opening.onupgradeneeded = () => {
    const database = opening.result;
    const disks = database.createObjectStore('disks');
    disks.put(new Map(), 'empty');
    disks.put(new Map([['GRAMARCY.EXE', bytes('MZ')]]), 'program');
    const run = { revision: 3, savedAt: 660_400_000_000, source: 'free', disk: 'empty', files: 'empty', tornOff: 0 };
    const runs = database.createObjectStore('runs', { keyPath: 'id' });
    const start = { program: 'bag', clock: '1990-12-05T14:30:15' };
    runs.put({ ...run, id: 'sound', start, steps: [{ keys: 'Y{enter}N{enter}' }], position: 2 });
    runs.put({
      ...run,
      id: 'diskless',
      savedAt: 1,
      start: { ...start, program: 'gramarcy' },
      disk: 'gone',
      steps: [{ keys: '3' }],
      position: 1,
    });
    database
      .createObjectStore('files', { keyPath: ['program', 'name'] })
      .put({ program: 'gramarcy', name: 'NAMES', versions: [null, bytes('Ann\r\n')] });
    database
      .createObjectStore('printouts', { keyPath: 'id' })
      .put({ id: 'torn', savedAt: 660_400_000_000, program: 'gramarcy', bytes: bytes('PAPER\r\n') });
    const settings = database.createObjectStore('settings');
    settings.put(true, 'muted');
    settings.put('program', 'original:gramarcy');
  };
  await new Promise((resolve) => opening.addEventListener('success', resolve));
  opening.result.close();
}

test('version 1 of the format opens, and a run that cannot be restored does not stop the page', async (context) => {
  const first = await openWorkbench(context, { program: 'bag' });
  await first.page.goto(`${first.url}LICENSE.txt`);
  await first.page.evaluate(writeVersion1);
  const bench = await first.newTab();
  await bench.expectPicture(sessionAfter({ ...BAG, steps: [{ keys: 'Y{enter}' }] }));
  expect(await bench.text('.position')).toContain('2 of 4');
  expect(await bench.isOn('Mute')).toBe(true);
  await bench.openPanel('Printer');
  expect((await bench.download('.prn', '.printouts')).text).toBe('PAPER\r\n');
  await bench.openPanel('Disks');
  expect(await bench.text('.original[data-program=gramarcy]')).toContain('GRAMARCY.EXE is an unknown version');
  await bench.page.click('[data-name=NAMES] summary');
  await bench.press('Restore version 1 of NAMES');
  expect((await bench.download('Download NAMES')).text).toBe('Ann\r\n');

  await bench.press('Gramarcy');
  await eventually(() => bench.notices()).toContain('could not be restored: its disk is no longer in storage');
  await eventually(() => bench.text('.launcher [aria-pressed=true] strong')).toBe('Gramarcy');
  expect(await storedRuns(bench)).toContain('1 of 3');
});
