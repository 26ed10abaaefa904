// The character ROM as a Type 3 font, which needs no font file and whose box characters fill their cells.
import type { PDFContext, PDFRef } from 'pdf-lib';
import { hex } from '../../roms/bytes.ts';
import { CODE_PAGE_437 } from '../../roms/code-page-437.ts';
import { INK_HEIGHT, INK_WIDTH, type Ink, inkOf } from './ink.ts';
import type { Cell } from './pages.ts';

/** A cell in thousandths of the type size, measured from the baseline. Viewers expect this unit when they select text. */
export const CELL = { width: 600, ascent: 786, descent: -214 } as const;
export const GLYPH_UNIT = 0.001;

const GLYPH_MATRIX = [GLYPH_UNIT, 0, 0, GLYPH_UNIT, 0, 0];
const BOUNDS = [-CELL.width / 10, CELL.descent - 50, CELL.width * 1.1, CELL.ascent + 50];
const FIRST_CODE = 0x20;
const CODES = Array.from({ length: 256 - FIRST_CODE }, (_, index) => FIRST_CODE + index);
const FIXED_PITCH_AND_SYMBOLIC = 0b101;
const MOST_CMAP_ENTRIES = 100;

/** How far ink at the edge of a cell reaches into the next, so that anti-aliasing leaves no seam. In half dots and rows. */
const OVERLAP = { x: 0.5, y: 0.25 } as const;

export function embedFont(context: PDFContext): PDFRef {
  const glyph = (code: number): PDFRef =>
    context.register(context.flateStream(`${CELL.width} 0 d0\n${paint(inkOf(CODE_PAGE_437[code]))}`));
  const descriptor = context.obj({
    Type: 'FontDescriptor',
    FontName: 'CodePage437',
    Flags: FIXED_PITCH_AND_SYMBOLIC,
    ItalicAngle: 0,
    Ascent: CELL.ascent,
    Descent: CELL.descent,
  });
  return context.register(
    context.obj({
      Type: 'Font',
      Subtype: 'Type3',
      FontDescriptor: context.register(descriptor),
      FontBBox: BOUNDS,
      FontMatrix: GLYPH_MATRIX,
      FirstChar: FIRST_CODE,
      LastChar: 255,
      Widths: CODES.map(() => CELL.width),
      Encoding: { Type: 'Encoding', Differences: [FIRST_CODE, ...CODES.map(glyphName)] },
      CharProcs: Object.fromEntries(CODES.map((code) => [glyphName(code), glyph(code)])),
      ToUnicode: context.register(context.flateStream(unicodeMap())),
    }),
  );
}

/** The same shape as the font would give, but as a drawing, which is not selected with the text. */
export function embedDrawing(context: PDFContext, cell: Cell): PDFRef {
  const form = { Type: 'XObject', Subtype: 'Form', BBox: BOUNDS, Matrix: GLYPH_MATRIX };
  return context.register(context.flateStream(paint(inkOf(cell)), form));
}

function unicodeOf(code: number): string {
  return hex(CODE_PAGE_437[code].charCodeAt(0), 4).toUpperCase();
}

function glyphName(code: number): string {
  return `uni${unicodeOf(code)}`;
}

function unicodeMap(): string {
  const blocks: string[] = [];
  for (let first = 0; first < CODES.length; first += MOST_CMAP_ENTRIES) {
    const entries = CODES.slice(first, first + MOST_CMAP_ENTRIES).map((code) => `<${hex(code)}> <${unicodeOf(code)}>`);
    blocks.push(`${entries.length} beginbfchar`, ...entries, 'endbfchar');
  }
  return [
    '/CIDInit /ProcSet findresource begin 12 dict begin begincmap',
    '/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def',
    '/CMapName /Adobe-Identity-UCS def /CMapType 2 def',
    '1 begincodespacerange <00> <ff> endcodespacerange',
    ...blocks,
    'endcmap CMapName currentdict /CMap defineresource pop end end',
  ].join('\n');
}

/** Gives one path, with a rectangle for each run of ink in a row. */
function paint(ink: Ink): string {
  const rectangles = [...ink].flatMap((halfDots, row) =>
    [...halfDots.toString(2).padStart(INK_WIDTH, '0').matchAll(/1+/g)].map((run) => {
      const [x, width] = overlapping(run.index, run[0].length, INK_WIDTH, OVERLAP.x);
      const [y, height] = overlapping(row, 1, INK_HEIGHT, OVERLAP.y);
      return `${x} ${y} ${width} ${height} re`;
    }),
  );
  if (rectangles.length === 0) return '';
  const rowHeight = ((CELL.ascent - CELL.descent) / INK_HEIGHT).toFixed(4);
  return [`${CELL.width / INK_WIDTH} 0 0 -${rowHeight} 0 ${CELL.ascent} cm`, ...rectangles, 'f'].join('\n');
}

function overlapping(start: number, length: number, edge: number, overlap: number): [start: number, length: number] {
  const before = start === 0 ? overlap : 0;
  const after = start + length === edge ? overlap : 0;
  return [start - before, before + length + after];
}
