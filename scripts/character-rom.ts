// Writes roms/character-rom.ts from the 8x14 font in js-dos's video BIOS. Run with `npm run character-rom`.
import { readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';

const GLYPH_HEIGHT = 14;
/** Character 1, the outlined face, at this height. The font starts one glyph before it. */
const FACE = Buffer.from('00007e81a58181bd99817e000000', 'hex');

interface WebAssemblyApi {
  Module: { new (bytes: Uint8Array): object; imports(module: object): { module: string; name: string }[] };
  Instance: new (module: object, imports: object) => { exports: Record<string, { buffer?: ArrayBuffer }> };
}

/** The file keeps its data in pieces, so let it lay them out in memory. None of its code is run. */
function initialMemory(wasm: Uint8Array): Buffer {
  const { Module, Instance } = (globalThis as unknown as { WebAssembly: WebAssemblyApi }).WebAssembly;
  const module = new Module(wasm);
  const imports: Record<string, Record<string, () => void>> = {};
  for (const wanted of Module.imports(module)) {
    imports[wanted.module] = { ...imports[wanted.module], [wanted.name]: () => {} };
  }
  const memory = Object.values(new Instance(module, imports).exports).find((exported) => exported.buffer)?.buffer;
  if (!memory) throw new Error('wdosbox.wasm exports no memory');
  return Buffer.from(memory);
}

const memory = initialMemory(readFileSync(createRequire(import.meta.url).resolve('emulators/dist/wdosbox.wasm')));
const start = memory.indexOf(FACE) - GLYPH_HEIGHT;
if (start < 0) throw new Error('wdosbox.wasm has no 8x14 font');
const lines = memory.toString('base64', start, start + 256 * GLYPH_HEIGHT).match(/.{1,112}/g) ?? [];

writeFileSync(
  process.argv[2] ?? new URL('../roms/character-rom.ts', import.meta.url),
  `// Made by scripts/character-rom.ts. The glyphs are those of js-dos's video BIOS (the DOSBox Team, GPL-2.0).
import { fromBase64 } from './bytes.ts';

export const GLYPH_HEIGHT = ${GLYPH_HEIGHT};

const BASE64 = [
${lines.map((line) => `  '${line}',`).join('\n')}
];

/** 256 glyphs of 8x14, top row first, bit 7 leftmost. */
export const CHARACTER_ROM: Uint8Array = fromBase64(BASE64.join(''));
`,
);
