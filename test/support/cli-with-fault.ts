import { spawnSync } from 'node:child_process';
import { CLI } from './cli.ts';

/** Runs the built command with a module loaded first, in its child processes too. The module can use `fs`. */
export function crosscheckWithFault(fault: string, args: string[], cwd?: string) {
  const source = `import fs from 'node:fs'; import { syncBuiltinESMExports } from 'node:module';
    ${fault}; syncBuiltinESMExports();`;
  const preload = `--import=data:text/javascript,${encodeURIComponent(source)}`;
  return spawnSync(process.execPath, [preload, CLI, ...args], { cwd, encoding: 'utf8' });
}
