import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../../support/cli.ts';
import { crosscheckWithFault } from '../../../support/cli-with-fault.ts';
import { fill } from '../../../support/folder-contents.ts';
import { ROOT } from '../../../support/needs.ts';
import { SWEEP } from '../../../support/sweep.ts';

/** The worker finds a difference in the first scenario without running it, and dies of any other. */
const WORKER_THAT_DIES = `const emit = process.emit;
  process.emit = function (event, request, ...rest) {
    if (event !== 'message' || request.task !== 'compare') return emit.call(this, event, request, ...rest);
    if (request.argument.steps.at(-1).check === 'end') process.kill(process.pid, 'SIGKILL');
    process.send({ result: [{ kind: 'printer', name: 'lpt1.prn', message: 'differs' }] });
  }`;

test('a crash while shrinking is told, and its scenario kept', SWEEP, () => {
  const program = readFileSync(path.join(ROOT, 'test/harness/jsdos/programs/TYPEWRIT.COM'));
  const folder = fill(scratchFolder(), { 'disk/GRAMARCY.EXE': program });
  const args = 'fuzz gramarcy --free --disk disk --out out --seed 9 --runs 1'.split(' ');
  const { status, stdout, stderr } = crosscheckWithFault(WORKER_THAT_DIES, args, folder);
  expect(stdout).toMatch(/^FAILED .*gramarcy-9-1-failed\.json.*\n +while shrinking: its process ended with SIGKILL/m);
  expect(stderr).toContain('1 trial failed while shrinking');
  expect(readdirSync(path.join(folder, 'out'))).toEqual(['gramarcy-9-1-failed.json', 'gramarcy-9-1.json']);
  expect(status).toBe(1);
});
