// The text pictures that the artwork is written in.
import { InputError } from '../../../roms/input-error.ts';

/** Rows of marks, from the top. A mark that has no colour is transparent. */
export type Picture = readonly string[];

/** The rows of a text picture, without its indentation and its empty lines. */
export function picture(text: string): Picture {
  return text.match(/\S+/g) ?? [];
}

/** The pixels that bear `mark`, one bit each, as Fastgraph's bitmaps have them: bottom row first, bit 7 leftmost. */
export function bitmapOf(rows: Picture, mark: string): Uint8Array {
  const octets = [...rows].reverse().flatMap((row) => row.match(/.{1,8}/g) ?? []);
  return Uint8Array.from(octets, (octet) =>
    [...octet].reduce((byte, pixel, index) => (pixel === mark ? byte | (0x80 >> index) : byte), 0),
  );
}

export type Typeface = ReadonlyMap<string, Picture>;

/** Each strip is some characters and their pictures, side by side with blanks between. `#` is ink. */
export function typeface(strips: Readonly<Record<string, string>>): Typeface {
  const glyphs = new Map<string, Picture>();
  for (const [characters, strip] of Object.entries(strips)) {
    const rows = strip.trim().split('\n').map(picture);
    if (rows.some((row) => row.length !== characters.length))
      throw new InputError(`The strip "${characters}" needs ${characters.length} pictures on every row`);
    for (const [index, character] of [...characters].entries())
      glyphs.set(
        character,
        rows.map((row) => row[index]),
      );
  }
  return glyphs;
}

export function glyphOf(face: Typeface, character: string): Picture {
  const glyph = face.get(character);
  if (!glyph) throw new InputError(`The typeface has no picture for "${character}"`);
  return glyph;
}

/** A line of text as one picture, with a column between glyphs. */
export function lettering(face: Typeface, text: string): Picture {
  const glyphs = Array.from(text, (character) => glyphOf(face, character));
  return glyphs[0].map((_, y) => glyphs.map((glyph) => glyph[y]).join('.'));
}
