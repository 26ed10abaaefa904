// The rules of docs/architecture.md, and its recipe for adding a program.
import { spawnSync } from 'node:child_process';
import {
  appendFileSync,
  cpSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { PROGRAMS } from '../src/catalogue.ts';
import { scratchFolder } from './support/cli.ts';
import { ROOT } from './support/needs.ts';
import { SWEEP } from './support/sweep.ts';

const BELOW_THE_PROGRAMS = ['cpu', 'ega', 'roms', 'bios', 'harness'];
const CONFIGURATION = ['package.json', 'biome.json', '.gitignore', 'tsconfig.base.json', 'tsconfig.core.json'];

function copyOfTheSource() {
  const folder = realpathSync(scratchFolder());
  for (const name of [...BELOW_THE_PROGRAMS, ...CONFIGURATION, 'src', 'scripts', 'index.ts']) {
    cpSync(path.join(ROOT, name), path.join(folder, name), { recursive: true });
  }
  symlinkSync(path.join(ROOT, 'node_modules'), path.join(folder, 'node_modules'), 'junction');
  return folder;
}

function run(cwd: string, tool: string, ...args: string[]) {
  const { stdout, stderr } = spawnSync(path.join(ROOT, 'node_modules/.bin', tool), args, { cwd, encoding: 'utf8' });
  return stdout + stderr;
}

/** Gives each broken rule about imports, as "rule file". */
function importFaults(folder: string) {
  const rules = ['--only=style/noRestrictedImports', '--only=suspicious/noImportCycles'];
  const report = run(folder, 'biome', 'lint', ...rules, '--reporter=github', '--max-diagnostics=none');
  return Array.from(
    report.matchAll(/title=lint\/\w+\/(\w+),file=([^,]+)/g),
    ([, rule, file]) => `${rule} ${path.relative(folder, path.resolve(folder, file))}`,
  );
}

test('nothing below the programs names one, in a path or in its text', () => {
  const spellings = PROGRAMS.flatMap(({ name }) => [
    `\\b${name}`,
    name[0].toUpperCase() + name.slice(1),
    name.toUpperCase(),
  ]);
  const name = new RegExp(spellings.join('|'));
  const files = BELOW_THE_PROGRAMS.flatMap((folder) =>
    readdirSync(path.join(ROOT, folder), { recursive: true, encoding: 'utf8' }).map((file) => path.join(folder, file)),
  ).filter((file) => statSync(path.join(ROOT, file)).isFile());
  expect(files.length).toBeGreaterThan(50);
  expect(files.filter((file) => name.test(`${file} ${readFileSync(path.join(ROOT, file), 'utf8')}`))).toEqual([]);
});

test('the linter refuses each import that runs the wrong way, and a circle of types', () => {
  const folder = copyOfTheSource();
  const wrongWay = {
    'cpu/wrong.ts': '../bios/machine.ts',
    'ega/wrong.ts': '../roms/bytes.ts',
    'roms/wrong.ts': '../bios/machine.ts',
    'bios/dos/wrong.ts': '../../harness/session.ts',
    'harness/wrong.ts': '../src/programs.ts',
    'harness/jsdos/wrong.ts': '../../src/bag/tiles.ts',
    'src/bag/wrong.ts': '../scramble/scramble.ts',
    'src/bag/listed.ts': '../programs.ts',
    'src/gramarcy/rules/wrong.ts': '../../bag/tiles.ts',
    'src/scramble/rules/index/wrong.ts': '../../../cli/messages.ts',
    'src/wrong.ts': './cli/messages.ts',
    'src/printout/wrong.ts': '../bag/tiles.ts',
    'src/cli/wrong.ts': '../web/notices.ts',
    'src/web/storage/wrong.ts': '../model/run.ts',
    'src/web/devices/wrong.ts': '../model/run.ts',
    'src/web/model/wrong.ts': '../input/mouse.ts',
  };
  for (const [file, target] of Object.entries(wrongWay))
    writeFileSync(path.join(folder, file), `import '${target}';\n`);
  writeFileSync(path.join(folder, 'bios/one.ts'), "import type { Two } from './two.ts';\nexport type One = Two[];\n");
  writeFileSync(path.join(folder, 'bios/two.ts'), "import type { One } from './one.ts';\nexport type Two = One[];\n");
  const expected = [
    ...Object.keys(wrongWay).map((file) => `noRestrictedImports ${file}`),
    'noImportCycles bios/one.ts',
    'noImportCycles bios/two.ts',
  ];
  expect(importFaults(folder).sort()).toEqual(expected.sort());
});

test("the manual's new program needs one folder and one line, and cannot leave a part out", SWEEP, () => {
  const page = readFileSync(path.join(ROOT, 'docs/architecture.md'), 'utf8');
  const [definition, line] = Array.from(page.matchAll(/^```ts\n(.*?)^```$/gms), ([, code]) => code);
  const folder = copyOfTheSource();
  const file = path.join(folder, 'src/shout/definition.ts');
  const typeErrors = () => run(folder, 'tsc', '-p', 'tsconfig.core.json');
  mkdirSync(path.dirname(file));
  writeFileSync(file, definition);
  appendFileSync(path.join(folder, 'src/programs.ts'), line);
  expect(typeErrors()).toBe('');

  const scenario = {
    version: 1,
    program: 'shout',
    clock: '1990-12-05T14:30:15',
    steps: [{ keys: 'hello' }, { check: 'end' }],
  };
  writeFileSync(path.join(folder, 'hello.json'), JSON.stringify(scenario));
  expect(run(folder, 'tsx', 'src/cli/main.ts', 'replay', 'hello.json', '--out', 'hello')).toContain('1 check');
  expect(JSON.parse(readFileSync(path.join(folder, 'hello/end.json'), 'utf8')).text[0].trim()).toBe('HELLO');

  writeFileSync(file, definition.replace(/^ +writtenFiles.*\n/m, ''));
  expect(typeErrors()).toContain("'writtenFiles' is missing");
});
