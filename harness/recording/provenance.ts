// provenance.json in a recording: who made it, and what it must hold. Any field may be missing, since
// older recordings and those of other tools say less.
import { strToU8 } from 'fflate';
import { z } from 'zod';
import { parseJson, validate } from '../validate.ts';

const NAMES = z.array(z.string());

const PROVENANCE = z.object(
  {
    side: z.string().optional(),
    crosscheck: z.string().optional(),
    emulator: z.string().optional(),
    probe: z.string().optional(),
    disk: z.record(z.string(), z.string()).optional(),
    checks: NAMES.optional(),
    /** The video mode at each check, in the order of `checks`. */
    modes: z.array(z.int().nullable()).optional(),
    printed: z.boolean().optional(),
    transcript: z.boolean().optional(),
    written: NAMES.optional(),
    deleted: NAMES.optional(),
    ended: z.boolean().optional(),
  },
  'must be an object',
);

export type RecordingProvenance = z.infer<typeof PROVENANCE>;

/** The part that the host knows. */
export type Maker = Pick<RecordingProvenance, 'side' | 'crosscheck' | 'emulator' | 'probe' | 'disk'>;

export type RecordedFrom = 'original' | 'port' | 'unknown';

export function formatProvenance(provenance: RecordingProvenance): Uint8Array {
  return strToU8(`${JSON.stringify({ version: 1, ...provenance }, null, 1)}\n`);
}

export function parseProvenance(bytes: Uint8Array): RecordingProvenance {
  return validate(PROVENANCE, parseJson(bytes));
}

export function recordedFrom({ side }: RecordingProvenance): RecordedFrom {
  return side === 'original' || side === 'port' ? side : 'unknown';
}
