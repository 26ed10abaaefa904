// `replay`, `record` and `compare`, through the built command.
import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { crosscheck, scratchFolder } from '../../support/cli.ts';
import { ROOT } from '../../support/needs.ts';

const START = { version: 1, program: 'gramarcy', clock: '1990-12-05T14:30:15' };

/** A folder with a scenario in it, and a way to name its files. */
function workspace(fields: object = {}) {
  const folder = scratchFolder();
  const at = (name: string) => path.join(folder, name);
  writeFileSync(at('round.json'), JSON.stringify({ ...START, steps: [{ check: 'menu' }], ...fields }));
  const replay = (...more: string[]) => crosscheck('replay', at('round.json'), '--out', at('out'), ...more);
  const text = (name: string) => readFileSync(at(name), 'utf8');
  function disk() {
    cpSync(path.join(ROOT, 'dist/disks/gramarcy'), at('disk'), { recursive: true });
    return at('disk');
  }
  return { at, replay, text, disk };
}

async function expectRefusal(run: ReturnType<typeof crosscheck>, cause: string) {
  const { code, stderr } = await run;
  const lines = stderr
    .trimEnd()
    .split('\n')
    .filter((line) => !line.startsWith('crosscheck: warning:'));
  expect({ code, lines }).toEqual({ code: 2, lines: [expect.stringContaining(cause)] });
}

test('what replay writes, compare finds identical', async () => {
  const { at, replay, text } = workspace();
  expect(await replay()).toMatchObject({ code: 0, stderr: '' });
  expect(JSON.parse(text('out/provenance.json'))).toMatchObject({ version: 1, side: 'port' });
  expect(await crosscheck('compare', at('out'))).toEqual({
    code: 0,
    stderr: '',
    stdout: expect.stringContaining('1 of 1 identical. Sound'),
  });
});

test('differences give exit 1, and are located in text, JSON and a self-contained report', async () => {
  const { at, replay, text } = workspace();
  await replay();
  const screen = JSON.parse(text('out/menu.json'));
  screen.attributes[3] = `${screen.attributes[3].slice(0, -2)}fe`;
  writeFileSync(at('out/menu.json'), JSON.stringify(screen));
  writeFileSync(at('out/lpt1.prn'), '<script>');
  mkdirSync(at('out/written'), { recursive: true });
  writeFileSync(at('out/written/A&B'), '<script>');

  expect(await crosscheck('compare', at('out'))).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('check menu: 1 cell, first at row 3'),
  });
  const { code, stdout } = await crosscheck('compare', at('out'), '--json', '--report', at('report'));
  const differences = [
    { name: 'menu', cell: { row: 3, column: screen.columns - 1 } },
    { kind: 'printer', offset: 0 },
    { name: 'A&B' },
  ];
  expect([code, JSON.parse(stdout)]).toMatchObject([1, { version: 1, identical: false, results: [{ differences }] }]);
  const html = text('report/index.html');
  expect(html.match(/src="[^,"]*/g)).toEqual(Array(6).fill('src="data:image/png;base64'));
  expect(html).toContain('&#60;script&#62;');
  expect(html).not.toMatch(/<script|<link|A&B/);
});

test('a disk other than the one that a scenario names is reported', async () => {
  const { replay } = workspace({ disk: { '&4': '0'.repeat(64) } });
  expect(await replay()).toMatchObject({ code: 0, stderr: expect.stringContaining('&4 did not match') });
});

describe('exit 2, with one line, for', () => {
  test.for<[object, string]>([
    [{ steps: [{ wait: 0 }] }, 'round.json: step 1: "wait"'],
    [{ files: { NAMES: '../elsewhere' } }, 'leads outside'],
    [{ files: { NAMES: 'absent' } }, 'there is no absent'],
  ])('the scenario %j', async ([fields, cause]) => {
    const { at, replay } = workspace(fields);
    await expectRefusal(replay(), cause);
    expect(existsSync(at('out'))).toBe(false);
  });

  test('a path that is missing or holds no recording', async () => {
    const { at } = workspace();
    await expectRefusal(crosscheck('compare', at('absent')), 'no such file');
    await expectRefusal(crosscheck('compare', at('.')), 'no recording here');
  });

  test('a poll, against the original', async () => {
    const { at } = workspace({ steps: [{ keys: 'a', poll: 1 }] });
    await expectRefusal(crosscheck('compare', at('round.json')), 'step 1: "poll"');
  });

  test('a file in the way of a recording, unless forced', async () => {
    const { at, replay, text } = workspace();
    mkdirSync(at('out'));
    writeFileSync(at('out/menu.png'), 'mine');
    await expectRefusal(replay(), '--force');
    expect(text('out/menu.png')).toBe('mine');
    expect([(await replay('--force')).code, (await replay()).code]).toEqual([0, 0]);
  });

  test('a page in the way of a report, unless it is an earlier report', async () => {
    const { at, replay, text } = workspace();
    await replay();
    const reportIn = (folder: string) => crosscheck('compare', at('out'), '--report', at(folder));
    writeFileSync(at('index.html'), 'mine');
    await expectRefusal(reportIn('.'), 'is not a report');
    expect(text('index.html')).toBe('mine');
    expect([(await reportIn('report')).code, (await reportIn('report')).code]).toEqual([0, 0]);
  });

  test('output inside a disk', async () => {
    const { at, disk } = workspace();
    await expectRefusal(
      crosscheck('replay', at('round.json'), '--disk', disk(), '--out', at('disk/out')),
      'never written to',
    );
    expect(existsSync(at('disk/out'))).toBe(false);
  });

  test('an original that never waits', async () => {
    const { at, disk } = workspace();
    const options = ['--disk', disk(), '--time-limit', '1', '--out', at('out')];
    cpSync(path.join(ROOT, 'test/harness/jsdos/programs/HANG.COM'), at('disk/GRAMARCY.EXE'));
    await expectRefusal(crosscheck('record', at('round.json'), ...options), 'wait');
  });
});
