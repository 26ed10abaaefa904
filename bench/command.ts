// What one run of the built command costs. Each run has a process of its own, so that its memory can be told apart.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import type { EngineName } from '../harness/engines.ts';
import { formatScenario } from '../harness/scenario/format.ts';
import type { Scenario } from '../harness/scenario/scenario.ts';
import type { Disk } from '../roms/disk.ts';

const COMMAND = path.join(import.meta.dirname, '../dist/src/cli/main.js');
const TIME_LIMIT_SECONDS = 1800;
/** The figures are those of all the process's threads. They go to a pipe of their own. */
const REPORT_USE = `data:text/javascript,import { writeSync } from 'node:fs';
process.on('exit', () => writeSync(3, JSON.stringify(process.resourceUsage())));`;

export interface Cost {
  /** This is processor time. */
  readonly milliseconds: number;
  /** This is the peak of resident memory. */
  readonly megabytes: number;
}

/** Compares the port with the original on that engine, and fails unless they are identical. */
export function costOfComparing(scenario: Scenario, disk: Disk, engine: EngineName): Cost {
  const folder = mkdtempSync(path.join(tmpdir(), 'crosscheck-bench-'));
  try {
    for (const [name, bytes] of disk) writeFileSync(path.join(folder, name), bytes);
    const file = path.join(folder, 'scenario.json');
    writeFileSync(file, formatScenario({ ...scenario, steps: [...scenario.steps, { check: 'end' }] }));
    const options = ['--disk', folder, '--engine', engine, '--time-limit', String(TIME_LIMIT_SECONDS)];
    const command = ['--import', REPORT_USE, COMMAND, 'compare', file, ...options];
    const { status, stdout, stderr, output } = spawnSync(process.execPath, command, {
      encoding: 'utf8',
      stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
    });
    if (status !== 0) throw new Error(`the port and the original on ${engine} were not identical:\n${stdout}${stderr}`);
    const use: NodeJS.ResourceUsage = JSON.parse(output[3] ?? '');
    return { milliseconds: (use.userCPUTime + use.systemCPUTime) / 1000, megabytes: Math.round(use.maxRSS / 1024) };
  } finally {
    rmSync(folder, { recursive: true });
  }
}
