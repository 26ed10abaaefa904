// What streams.asm and the tests agree on.
import { readFileSync } from 'node:fs';
import path from 'node:path';

export const PROGRAM = new Uint8Array(readFileSync(path.join(import.meta.dirname, 'STREAMS.COM')));

export const CODE_SEGMENT = 0x4000;
/** A data segment may have any low byte. The code segment reaches into the data too, so CS can be an override. */
export const DATA_SEGMENT = 0x4500;

/** These lie in the code segment. */
export const OFFSET = { program: 0x100, begin: 0x103, report: 0x106, finish: 0x109, trailer: 0x10c, stream: 0x1000 };
/** These are physical addresses. */
export const ADDRESS = { code: 0x40000, stream: 0x41000, data: 0x45000, log: 0x56000, end: 0x5a000 };

/** The program has a handler for each of these, and one for a divide error. */
export const VECTORS = [1, 2, 3, 4, 0xff];

/** The words of one step's record, from its lowest address. `written` is the first word of the step's last write. */
// biome-ignore format: it reads best as one line
export const RECORD = ['written', 'sp', 'ss', 'ds', 'es', 'di', 'si', 'bp', 'bx', 'dx', 'cx', 'ax', 'flags'] as const;
