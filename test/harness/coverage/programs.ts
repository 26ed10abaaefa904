// The small programs whose coverage can be worked out from their source.
import { readFileSync } from 'node:fs';
import { mzFile } from '../../support/executables.ts';

const read = (name: string) => readFileSync(new URL(name, import.meta.url));

export const CHOOSE = new Uint8Array(read('CHOOSE.COM'));
export const INLINE = mzFile(read('INLINE.COM'), { ss: 0x20 });

function packed(image: Uint8Array) {
  const bytes = new Uint8Array(0x200).fill(0xff, 0x100);
  bytes.set(read('UNPACK.COM'));
  bytes.set(
    image.map((byte) => ~byte),
    0x100,
  );
  return mzFile(bytes, { leastExtra: 0x60, ss: 0x40 });
}

export const PACKED_INLINE = packed(read('INLINE.COM'));

/** Gives each instruction of a source as its mnemonic, followed by any mark. */
export function instructionsIn(source: string) {
  return read(source)
    .toString()
    .split('\n')
    .flatMap((line) => {
      const [, mnemonic, operands, mark] =
        /^(?:[\w.]+:)? +(?:rep )?([a-z]+) *([^;]*)(?:; (unrun|hidden)$)?/.exec(line) ?? [];
      if (!mnemonic || ['cpu', 'org', 'db', 'dw'].includes(mnemonic)) return [];
      return [[mnemonic + (operands.startsWith('far') ? 'f' : ''), mark].join(' ').trim()];
    });
}
