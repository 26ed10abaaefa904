// The files of the site that the bundler does not find by itself.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { Plugin } from 'vite';
import { PUBLIC_COPIES } from '../roms/release.ts';

/** js-dos finds these beside one another by name, so they go unchanged and unhashed. */
const JS_DOS = ['emulators.js', 'wdosbox.js', 'wdosbox.wasm'];
const NOTICES = { 'LICENSE.txt': '../LICENSE', 'THIRD-PARTY-NOTICES.txt': '../THIRD-PARTY-NOTICES.md' };

function read(specifier: string): Buffer {
  return readFileSync(createRequire(import.meta.url).resolve(specifier));
}

export function siteFiles(): Plugin {
  return {
    name: 'site-files',
    enforce: 'post',
    generateBundle(_options, bundle): void {
      const emit = (fileName: string, source: string | Buffer): string =>
        this.emitFile({ type: 'asset', fileName, source });
      const lists = {
        FILES: ['./', 'host.json', ...Object.keys({ ...bundle, ...NOTICES }).filter((name) => name !== 'index.html')],
        JS_DOS: JS_DOS.map((name) => `js-dos/${name}`),
      };
      const constants = Object.entries(lists).map(([name, list]) => `const ${name} = ${JSON.stringify(list)};\n`);
      emit('service-worker.js', constants.join('') + read('../src/web/service-worker.js'));
      emit('host.json', JSON.stringify({ publicCopies: PUBLIC_COPIES, downloaded: [] }));
      for (const name of JS_DOS) emit(`js-dos/${name}`, read(`emulators/dist/${name}`));
      for (const [name, source] of Object.entries(NOTICES)) emit(name, read(source));
    },
  };
}
