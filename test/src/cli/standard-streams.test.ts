import { execFileSync, spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { bundled } from '../../support/bundled.ts';
import { CLI, scratchFolder } from '../../support/cli.ts';
import { contentsOf, fill } from '../../support/folder-contents.ts';
import { needTool } from '../../support/needs.ts';

const GUARDED = `import { guardStandardStreams } from './guard.mjs'; guardStandardStreams();`;
/** These stand in for commands, which are slower to start. */
const SCRIPTS = {
  'guard.mjs': await bundled('src/cli/standard-streams.ts'),
  'differs.mjs': `${GUARDED} process.stderr.write('warning\\n'); process.stdout.write('x'.repeat(5000)); process.exitCode = 1;`,
  'serves.mjs': `${GUARDED} process.stdout.write('serving'); setInterval(() => {}, 1000);`,
  'progresses.mjs': `${GUARDED} setInterval(() => process.stderr.write('progress'), 10);`,
};
/** Descriptor 4 becomes a pipe whose reader has already left. */
const CLOSED_PIPE = 'mkfifo pipe; exec 3<>pipe 4>pipe 3<&-';

const onLinux = test.runIf(process.platform === 'linux');

onLinux.each([
  ['node "$CLI" --help >/dev/full', 2, 'the device is full'],
  ['node serves.mjs 1</dev/null', 2, 'it is not open for writing'],
  ['ulimit -f 1; node differs.mjs >cut-short', 2, 'the file would be larger than is allowed'],
  ['node differs.mjs >/dev/full 2>&1', 2, undefined],
  ['node differs.mjs 2>/dev/full', 2, undefined],
  ['node differs.mjs 2>&4', 2, undefined],
  ['node differs.mjs >&4', 1, undefined],
  ['node differs.mjs >&4 2>&4', 1, undefined],
])('%s exits with %i', (line, code, cause) => {
  const options = { cwd: fill(scratchFolder(), SCRIPTS), env: { ...process.env, CLI }, encoding: 'utf8' } as const;
  const { status, stderr } = spawnSync('sh', ['-c', `${CLOSED_PIPE}; ${line}`], options);
  const complaint = cause ? `crosscheck: standard output: ${cause}\n` : '';
  expect([status, stderr.replace('warning\n', '')]).toEqual([code, complaint]);
});

test('a progress line whose terminal has gone gives exit 2', async (context) => {
  const [tool, cwd] = [needTool(context, 'tmux'), fill(scratchFolder(), SCRIPTS)];
  const tmux = (...args: string[]) => execFileSync(tool, ['-f', '/dev/null', '-S', 'socket', ...args], { cwd });
  const patient = { timeout: 60_000 };
  tmux('new', '-d', 'sh', '-c', 'trap "" HUP; "$0" progresses.mjs; echo $? >code', process.execPath);
  try {
    await expect.poll(() => String(tmux('capture-pane', '-p')), patient).toContain('progress');
  } finally {
    tmux('kill-server');
  }
  await expect.poll(() => contentsOf(cwd).code, patient).toBe('2\n');
});
