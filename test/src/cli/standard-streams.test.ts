import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { CLI, scratchFolder } from '../../support/cli.ts';
import { fill } from '../../support/folder-contents.ts';

/** The recording lacks what BAG prints, and its disk's hash draws a warning. */
const DIFFERENT = {
  'bag/scenario.json': JSON.stringify({
    version: 1,
    program: 'bag',
    clock: '1990-12-05T14:30:15',
    disk: { OTHER: '0'.repeat(64) },
    steps: [{ keys: 'N{enter}' }],
  }),
  'bag/transcript.txt': 'something else',
};
/** Descriptor 4 becomes a pipe whose reader has already left. */
const CLOSED_PIPE = 'mkfifo pipe; exec 3<>pipe 4>pipe 3<&-';

function inShell(line: string, before = CLOSED_PIPE) {
  const cwd = fill(scratchFolder(), DIFFERENT);
  const script = `${before}; exec "$0" "$1" ${line}`;
  const { status, stderr } = spawnSync('sh', ['-c', script, process.execPath, CLI], { cwd, encoding: 'utf8' });
  return [status, stderr.replace(/^crosscheck: warning: .*\n/gm, '')];
}

const onLinux = test.runIf(process.platform === 'linux');

onLinux.each([
  ['--help >/dev/full', 2, 'crosscheck: standard output: the device is full\n'],
  ['serve --port 0 1</dev/null', 2, 'crosscheck: standard output: it is not open for writing\n'],
  ['compare bag >/dev/full 2>&1', 2, ''],
  ['compare bag 2>&4', 2, ''],
  ['compare bag >&4 2>&4', 1, ''],
])('crosscheck %s exits with %i', (line, code, complaint) => {
  expect(inShell(line)).toEqual([code, complaint]);
});

onLinux('output that is cut short in its last write is a failure', () => {
  const complaint = 'crosscheck: standard output: the file would be larger than is allowed\n';
  expect(inShell('selfplay --ticks 1 --json >game.json', 'ulimit -f 1')).toEqual([2, complaint]);
});
