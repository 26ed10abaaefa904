// Real signals, other processes, and the unusual places that an output can be in.
import { chmodSync, existsSync, lstatSync, readdirSync, statSync, symlinkSync, utimesSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { bytesOf } from '../../../../roms/bytes.ts';
import { hashOf } from '../../../../roms/disk.ts';
import { writeDiskFolder } from '../../../../src/cli/disks.ts';
import { filesAt } from '../../../../src/cli/folders.ts';
import { causeOf } from '../../../../src/cli/messages.ts';
import { writeOutputFile } from '../../../../src/cli/output-file.ts';
import { CLI, scratchFolder } from '../../../support/cli.ts';
import { crosscheckWithFault } from '../../../support/cli-with-fault.ts';
import { contentsOf, fill } from '../../../support/folder-contents.ts';

const OLD = { A: 'old', B: 'old', mine: 'mine' };
const NEW = { A: 'new', B: 'new' };
const FROM_ANOTHER_COMPUTER = '.crosscheck-00000000-1-1-00000000';

const writeDisk = (out: string) =>
  writeDiskFolder(out, new Map(Object.entries(NEW).map(([name, text]) => [name, bytesOf(text)])), { force: true });

/** Extracts into the working directory, and does this once the first new file is in place. */
function extractInterruptedBy(statement: string) {
  const out = fill(scratchFolder(), OLD);
  const fault = `const rename = fs.renameSync;
    fs.renameSync = (from, to) => { rename(from, to); if (/(^|\\W)A$/.test(to)) { ${statement} } }`;
  const args = ['disk', 'extract', fill(scratchFolder(), NEW), '--out', '.', '--force'];
  return { out, ...crosscheckWithFault(fault, args, out) };
}

test('Ctrl+C in the middle of a disk takes effect once it is whole', () => {
  const { out, signal } = extractInterruptedBy(`process.kill(process.pid, 'SIGINT')`);
  expect([signal, contentsOf(out)]).toEqual(['SIGINT', { ...OLD, ...NEW }]);
});

test('a disk that is being written is refused to others, and SIGKILL there is undone by the next reader', () => {
  const reader = JSON.stringify([CLI, 'disk', 'list', '.']);
  const { out, signal, stderr } = extractInterruptedBy(`
    process.getBuiltinModule('child_process').spawnSync(process.execPath, ${reader}, { stdio: 'inherit' });
    process.kill(process.pid, 'SIGKILL')`);
  expect(stderr).toContain('.: another run is writing there');
  expect(filesAt(out)).toHaveLength(3);
  expect([signal, contentsOf(out)]).toEqual(['SIGKILL', OLD]);
});

test('a folder behind a link, in a read-only parent, stays the same folder, and its files keep their modes', async () => {
  const parent = scratchFolder();
  const [out, link] = [fill(path.join(parent, 'out'), OLD), path.join(parent, 'link')];
  symlinkSync(out, link);
  chmodSync(path.join(out, 'A'), 0o600);
  chmodSync(parent, 0o555);
  onTestFinished(() => chmodSync(parent, 0o755));
  const identity = () => [statSync(out).ino, lstatSync(link).ino, statSync(parent).mtimeMs, statSync(`${out}/A`).mode];
  const before = identity();
  await writeDisk(link);
  expect([identity(), contentsOf(out)]).toEqual([before, { ...OLD, ...NEW }]);
});

test("the first release's leftovers are cleared, but not the user's files or another computer's recent work", async () => {
  const kept = { '.crosscheck-backup/notes': 'mine', '.crosscheck-notes': 'mine', [FROM_ANOTHER_COMPUTER]: 'busy' };
  const left = { '.crosscheck-aB3xY9/0': '', '.crosscheck-123e4567-e89b-42d3-a456-426614174000': '' };
  const out = fill(scratchFolder(), { ...kept, ...left });
  await writeDisk(out);
  expect(contentsOf(out)).toEqual({ ...kept, ...NEW });
  utimesSync(path.join(out, FROM_ANOTHER_COMPUTER), 0, 0);
  await writeDisk(out);
  expect(readdirSync(out)).not.toContain(FROM_ANOTHER_COMPUTER);
});

test.each(['../mine', 'link/mine'])('a plan that names %s touches nothing outside its folder', (name) => {
  const incoming = [{ name, sha256: hashOf(bytesOf('mine')) }];
  const plan = JSON.stringify({ version: 1, outgoing: [], incoming, newSubfolders: [] });
  const parent = fill(scratchFolder(), { mine: 'mine', [`disk/${FROM_ANOTHER_COMPUTER}/plan.json`]: plan });
  symlinkSync(parent, path.join(parent, 'disk/link'));
  utimesSync(path.join(parent, 'disk', FROM_ANOTHER_COMPUTER), 0, 0);
  expect(() => filesAt(path.join(parent, 'disk'))).toThrow('leads outside');
  expect(existsSync(path.join(parent, 'mine'))).toBe(true);
});

test.runIf(existsSync('/dev/full'))('a full device is named', async () => {
  expect(await writeOutputFile('/dev/full', bytesOf('x'), {}).catch(causeOf)).toBe('/dev/full: the device is full');
});
