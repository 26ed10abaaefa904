// Where the border, the palette and the cursor's shape differ. A picture need not show any of them.
import { hex } from '../../roms/bytes.ts';
import type { DisplaySettings, Screen } from '../side.ts';

export function describeColour(colour: number): string {
  return `colour ${hex(colour).toUpperCase()}h`;
}

/** A cursor that wraps round lights two runs of lines. */
export function describeCursorShape(lines: readonly number[]): string {
  const firsts = lines.filter((line) => !lines.includes(line - 1));
  const lasts = lines.filter((line) => !lines.includes(line + 1));
  const runs = firsts.map((first, run) => (first === lasts[run] ? `${first}` : `${first} to ${lasts[run]}`));
  return lines.length === 0 ? 'no line' : `${lines.length === 1 ? 'line' : 'lines'} ${runs.join(' and ')}`;
}

export function differingPaletteRegisters(original: DisplaySettings, port: DisplaySettings): number[] {
  return [...original.palette.keys()].filter((register) => original.palette[register] !== port.palette[register]);
}

/** Gives the cell in which the card shows a cursor, if that is on the screen. */
function shownCursorCell({ text, cursorCell, settings }: Screen): number | undefined {
  if (!text || cursorCell === undefined || !settings?.cursorLines.length) return undefined;
  return cursorCell >= 0 && cursorCell < text.characters.length ? cursorCell : undefined;
}

/** Gives the cells in which one side shows a cursor that the other does not. */
export function cellsWithOtherCursors(original: Screen, port: Screen): number[] {
  if (!original.settings || !port.settings) return [];
  if (!(compareCursorShapes(original.settings, port.settings) ?? compareCursorCells(original, port))) return [];
  return [original, port].flatMap((screen) => shownCursorCell(screen) ?? []);
}

/** Gives a phrase for each that differs, and none unless both sides tell them. */
export function compareSettings(original: Screen, port: Screen): string[] {
  if (!original.settings || !port.settings) return [];
  return [
    compareBorders(original.settings, port.settings),
    comparePalettes(original.settings, port.settings),
    compareCursorShapes(original.settings, port.settings) ?? compareCursorCells(original, port),
  ].filter((message) => message !== undefined);
}

function compareBorders({ border: original }: DisplaySettings, { border: port }: DisplaySettings): string | undefined {
  if (original === port) return undefined;
  return `the original's border has ${describeColour(original)}, the port's ${describeColour(port)}`;
}

function comparePalettes(original: DisplaySettings, port: DisplaySettings): string | undefined {
  const [first, ...others] = differingPaletteRegisters(original, port);
  if (first === undefined) return undefined;
  const [expected, actual] = [original, port].map(({ palette }) => describeColour(palette[first]));
  const rest = others.length > 0 ? ` (also different: ${others.join(', ')})` : '';
  return `the original's palette register ${first} has ${expected}, the port's ${actual}${rest}`;
}

function compareCursorShapes(original: DisplaySettings, port: DisplaySettings): string | undefined {
  const [expected, actual] = [original, port].map(({ cursorLines }) => describeCursorShape(cursorLines));
  return expected === actual ? undefined : `the original's cursor lights ${expected}, the port's ${actual}`;
}

/** The BIOS's idea of the cursor is compared with the text. This finds a cursor that was moved behind its back. */
function compareCursorCells(original: Screen, port: Screen): string | undefined {
  const [expected, actual] = [original, port].map(shownCursorCell);
  if (!original.text || !port.text || expected === actual) return undefined;
  const { columns, cursor } = original.text;
  if (cursor.row !== port.text.cursor.row || cursor.column !== port.text.cursor.column) return undefined;
  const place = (cell: number | undefined): string =>
    cell === undefined ? 'off the screen' : `at row ${Math.floor(cell / columns)}, column ${cell % columns}`;
  return `the original's card has the cursor ${place(expected)}, the port's ${place(actual)}`;
}
