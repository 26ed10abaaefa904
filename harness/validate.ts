// Reading JSON that came from a user, so that each fault is reported with its place.
import type { z } from 'zod';
import { InputError } from '../roms/input-error.ts';
import { decodeText } from '../roms/text-file.ts';

export function parseJson(bytes: Uint8Array): unknown {
  try {
    return JSON.parse(decodeText(bytes));
  } catch (error) {
    throw new InputError(`not valid JSON: ${(error as Error).message}`);
  }
}

export function validate<Value>(schema: z.ZodType<Value>, value: unknown): Value {
  const result = schema.safeParse(value, { reportInput: true });
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  if (issue.code === 'unrecognized_keys')
    throw new InputError(`unknown field "${[...issue.path, issue.keys[0]].join('.')}"`);
  const field = issue.path.length > 0 ? `"${issue.path.join('.')}"` : 'it';
  if (issue.input === undefined) throw new InputError(`${field} is missing`);
  throw new InputError(`${field} ${issue.message.startsWith('must') ? issue.message : `is wrong (${issue.message})`}`);
}
