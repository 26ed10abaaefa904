// Lists in a recording have one JSON value to a line. Their extension also keeps them clear of any check's NAME.json.
import { strFromU8, strToU8 } from 'fflate';
import type { z } from 'zod';
import { InputError, within } from '../../roms/input-error.ts';
import { parseJson, validate } from '../validate.ts';

export function formatJsonLines(values: readonly object[]): Uint8Array {
  return strToU8(values.map((value) => `${JSON.stringify(value)}\n`).join(''));
}

/** The provenance says how many lines to expect, since a list that was cut short would still be a list. */
export function parseJsonLines<Value>(bytes: Uint8Array, schema: z.ZodType<Value>, expected: number): Value[] {
  const text = strFromU8(bytes).trimEnd();
  const lines = text === '' ? [] : text.split('\n');
  if (lines.length !== expected)
    throw new InputError(`its number of lines is ${lines.length}, and should be ${expected}`);
  return lines.map((line, index) => within(`line ${index + 1}`, () => validate(schema, parseJson(strToU8(line)))));
}
