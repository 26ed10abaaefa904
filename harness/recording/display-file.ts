// display.jsonl in a version 2 recording: a line for each check, with what its picture does not tell.
import { z } from 'zod';
import { InputError } from '../../roms/input-error.ts';
import { LAST_COLOUR, PALETTE_REGISTERS, type Screen } from '../side.ts';
import { formatJsonLines, parseJsonLines } from './json-lines.ts';

const LAST_LINE_OF_A_CELL = 31;
const COLOUR = z.int().min(0).max(LAST_COLOUR);

const LINE = z.strictObject({
  check: z.string(),
  border: COLOUR,
  palette: z.array(COLOUR).length(PALETTE_REGISTERS),
  cursorLines: z.array(z.int().min(0).max(LAST_LINE_OF_A_CELL)),
  cursorCell: z.int(),
  hasUsersGlyphs: z.boolean().optional(),
});

export type Display = Pick<Screen, 'settings' | 'cursorCell' | 'hasUsersGlyphs'>;

/** The keys are the checks' names. */
export function formatDisplays(displays: ReadonlyMap<string, Display>): Uint8Array {
  return formatJsonLines(
    Array.from(displays, ([check, { settings, cursorCell, hasUsersGlyphs }]) => ({
      check,
      ...settings,
      cursorCell,
      ...(hasUsersGlyphs && { hasUsersGlyphs }),
    })),
  );
}

export function parseDisplays(bytes: Uint8Array, checks: readonly string[]): Map<string, Display> {
  return new Map(
    parseJsonLines(bytes, LINE, checks.length).map(({ check, cursorCell, hasUsersGlyphs, ...settings }, index) => {
      if (check !== checks[index]) throw new InputError(`line ${index + 1} should be for the check "${checks[index]}"`);
      return [check, { settings, cursorCell, hasUsersGlyphs }];
    }),
  );
}
