// Small DOS programs of ours stand in for GRAMARCY.EXE, on the free disk.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { ENGINES } from '../../../../harness/engines.ts';
import { CLI, crosscheck, scratchFolder } from '../../../support/cli.ts';
import { needOriginal, ROOT } from '../../../support/needs.ts';
import { SWEEP } from '../../../support/sweep.ts';

function posingAsGramarcy(program: string) {
  const folder = scratchFolder();
  const disk = ['--free', '--disk', path.join(folder, 'disk')];
  cpSync(path.join(ROOT, 'test/harness/jsdos/programs', program), path.join(folder, 'disk/GRAMARCY.EXE'));
  const at = (...names: string[]) => path.join(folder, ...names);
  const fuzz = (out: string, ...more: string[]) => crosscheck('fuzz', 'gramarcy', ...disk, '--out', at(out), ...more);
  const contents = (out: string) => readdirSync(at(out)).map((name) => [name, readFileSync(at(out, name), 'utf8')]);
  return { at, disk, fuzz, contents };
}

test('a difference gives exit 1 and a shrunk scenario that compare repeats; no file is replaced', SWEEP, async () => {
  const { at, disk, fuzz } = posingAsGramarcy('TYPEWRIT.COM');
  mkdirSync(at('out'));
  writeFileSync(at('out', 'gramarcy-9-1.json'), 'mine');
  const { code, stdout } = await fuzz('out', '--seed', '9', '--runs', '1');
  expect(stdout).toMatch(/^DIFFERENT .*gramarcy-9-1\.2\.json/m);
  expect(stdout).toMatch(/^1 scenario, \d+ inputs, \d+ checks: 1 different\./m);
  expect(code).toBe(1);
  expect(readFileSync(at('out', 'gramarcy-9-1.json'), 'utf8')).toBe('mine');

  const shrunk = at('out', 'gramarcy-9-1-shrunk.json');
  expect(JSON.parse(readFileSync(shrunk, 'utf8')).steps).toEqual([{ check: 'end' }]);
  expect(await crosscheck('compare', shrunk, ...disk)).toMatchObject({ code: 1 });
});

test('the scenarios do not depend on the number of jobs, or on where the run begins', SWEEP, async () => {
  const { fuzz, contents } = posingAsGramarcy('TYPEWRIT.COM');
  await fuzz('two', '--shrink', '0', '--runs', '3', '--jobs', '2');
  await fuzz('one', '--shrink', '0', '--runs', '2', '--jobs', '1', '--first', '2');
  expect(contents('two').map(([name]) => name)).toEqual([1, 2, 3].map((number) => `gramarcy-1-${number}.json`));
  expect(contents('one')).toEqual(contents('two').slice(1));
});

async function expectSameFindings({ fuzz, contents }: ReturnType<typeof posingAsGramarcy>, ...campaign: string[]) {
  await fuzz('js-dos', ...campaign);
  expect(contents('js-dos').map(([name]) => name)).toContainEqual(expect.stringContaining('-shrunk'));
  for (const jobs of ['1', '2']) {
    const { code, stdout } = await fuzz(jobs, ...campaign, '--engine', '8088', '--jobs', jobs);
    expect([code, stdout]).toEqual([1, expect.stringContaining('The original ran on the 8088')]);
    expect(contents(jobs)).toEqual(contents('js-dos'));
  }
}

test('the engines give the same findings, with any number of jobs', SWEEP, () =>
  expectSameFindings(posingAsGramarcy('TYPEWRIT.COM'), '--seed', '9', '--runs', '3'),
);

test('and they shrink alike a difference that lies deep in the real Gramarcy', SWEEP, async (context) => {
  const original = readFileSync(path.join(needOriginal(context, 'gramarcy'), 'GRAMARCY.EXE'), 'latin1');
  const altered = posingAsGramarcy('TYPEWRIT.COM');
  writeFileSync(altered.at('disk/GRAMARCY.EXE'), original.replace('you scored', 'you Scored'), 'latin1');
  await expectSameFindings(altered, '--runs', '1', '--shrink', '12');
});

/** The worker says on this socket that it has begun to compare, and the socket closes when the worker ends. */
const workerThatCalls = (socket: string) => `import net from 'node:net';
  const emit = process.emit;
  process.emit = function (event, request, ...rest) {
    const passOn = () => emit.call(this, event, request, ...rest);
    if (event !== 'message' || request.task !== 'compare') return passOn();
    return Boolean(net.connect(${JSON.stringify(socket)}, passOn));
  }`;

test('a worker with a runaway on the 8088 does not outlive the command', SWEEP, async () => {
  const { at, disk } = posingAsGramarcy('HANG.COM');
  const socket = process.platform === 'win32' ? path.join('\\\\?\\pipe', at('socket')) : at('socket');
  const server = createServer().listen(socket);
  onTestFinished(() => void server.close());
  const preload = `--import=data:text/javascript,${encodeURIComponent(workerThatCalls(socket))}`;
  const options = ['--engine', '8088', '--runs', '1', '--time-limit', '86400', '--out', at('out')];
  const command = spawn(process.execPath, [preload, CLI, 'fuzz', 'gramarcy', ...disk, ...options], { stdio: 'ignore' });
  const exit = once(command, 'exit');
  const [worker] = await Promise.race([once(server, 'connection'), exit]);
  expect(command.exitCode).toBe(null);
  command.kill('SIGINT');
  const [[, signal]] = await Promise.all([exit, once(worker.resume(), 'close')]);
  expect([signal, existsSync(at('out'))]).toEqual(['SIGINT', false]);
});

test.for(ENGINES)(
  'an original that hangs on %s is reported with its scenario, and the run goes on',
  SWEEP,
  async (engine) => {
    const { fuzz, contents } = posingAsGramarcy('HANG.COM');
    const { code, stdout, stderr } = await fuzz(
      'out',
      '--runs',
      '2',
      '--jobs',
      '1',
      '--time-limit',
      '1',
      '--engine',
      engine,
    );
    expect(stdout.match(/^FAILED .*\n.*without waiting/gm)).toHaveLength(2);
    expect(stdout).toContain('0 scenarios, 0 inputs, 0 checks: 0 different; 2 more could not be compared');
    expect(stderr).toContain('crosscheck: 2 scenarios could not be compared');
    expect([code, contents('out').length]).toEqual([2, 2]);
  },
);

test.each([
  [['scramble'], 'needs the original, SCRAMBLE.EXE'],
  [['bag'], 'gramarcy, scramble'],
  [['gramarcy', '--runs', '0'], 'whole number'],
  [['gramarcy', '--keep', 'kept'], 'give --engine 8088'],
  [['gramarcy', '--keep', 'kept', '--engine', '8088', '--unguided'], 'without --unguided'],
])('fuzz %j is refused', async (args, cause) => {
  const out = path.join(scratchFolder(), 'out');
  const { code, stderr } = await crosscheck('fuzz', ...args, '--out', out);
  expect([code, stderr.trimEnd().split('\n'), existsSync(out)]).toEqual([2, [expect.stringContaining(cause)], false]);
});

for (const program of ['gramarcy', 'scramble'] as const) {
  test.for(ENGINES)(
    `a short run finds the port identical to the real ${program} on %s`,
    SWEEP,
    async (engine, context) => {
      const args = ['--disk', needOriginal(context, program), '--out', scratchFolder(), '--seed', '3', '--runs', '2'];
      const { code, stdout } = await crosscheck('fuzz', program, ...args, '--engine', engine);
      expect(stdout).toMatch(/^2 scenarios, \d+ inputs, \d+ checks: 0 different\./m);
      expect(code).toBe(0);
    },
  );
}

test('a guided run on the real Gramarcy keeps the same scenarios with any number of jobs', SWEEP, async (context) => {
  const disk = ['--disk', needOriginal(context, 'gramarcy')];
  const campaign = async (jobs: string) => {
    const keep = scratchFolder();
    const options = ['--engine', '8088', '--runs', '28', '--jobs', jobs, '--keep', keep, '--out', scratchFolder()];
    const { code, stdout } = await crosscheck('fuzz', 'gramarcy', ...disk, ...options);
    return { code, stdout, kept: readdirSync(keep).map((name) => [name, readFileSync(path.join(keep, name), 'utf8')]) };
  };
  const alone = await campaign('1');
  expect([alone.code, alone.stdout]).toEqual([0, expect.stringContaining(`${alone.kept.length} scenarios took one`)]);
  expect(await campaign('2')).toEqual(alone);
});
