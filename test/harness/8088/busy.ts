// Launches BUSY.COM, which busy.asm describes.
import { readFileSync } from 'node:fs';
import { JOURNAL } from './journal.ts';

export const BUSY = {
  executable: 'BUSY.COM',
  disk: new Map([['BUSY.COM', new Uint8Array(readFileSync(new URL('BUSY.COM', import.meta.url)))]]),
  setup: JOURNAL.setup,
};
