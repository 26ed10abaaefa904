import { CRTC } from '../../../ega/registers.ts';
import { hex } from '../../../roms/bytes.ts';
import { GLYPH_HEIGHT } from '../../../roms/character-rom.ts';

export type ModeNumber = 0x00 | 0x01 | 0x02 | 0x03 | 0x10;

export const ROWS = 25;
export const TEXT_MEMORY = 0xb8000;
export const GRAPHICS_MEMORY = 0xa0000;
export const BYTES_PER_LINE = 80;

/** The monitor colours of the 16 colours of the CGA. Brown, 14h, is the odd one out. */
export const DEFAULT_PALETTE: readonly number[] = [0, 1, 2, 3, 4, 5, 0x14, 7, 56, 57, 58, 59, 60, 61, 62, 63];

/** The miscellaneous output register chooses the 16 MHz clock and the monitor's 350 lines, in every mode. */
export const MISCELLANEOUS_OUTPUT = 0xa7;

export interface Mode {
  readonly columns: number;
  readonly pageSize: number;
  /** Each chip's registers from index 0. */
  readonly sequencer: readonly number[];
  readonly graphicsController: readonly number[];
  /** The registers after the palette. */
  readonly attributeController: readonly number[];
  /** Only those that the card models. */
  readonly crtc: Readonly<Record<number, number>>;
}

function crtcOf(columns: number, linesInRow: number, modeControl: number): Mode['crtc'] {
  return {
    [CRTC.horizontalDisplayEnd]: columns - 1,
    [CRTC.maximumScanLine]: linesInRow - 1,
    [CRTC.offset]: columns / 2,
    [CRTC.modeControl]: modeControl,
  };
}

function textMode(columns: number, clockingMode: number, pageSize: number): Mode {
  return {
    columns,
    pageSize,
    sequencer: [0x03, clockingMode, 0x03, 0x00, 0x03],
    graphicsController: [0, 0, 0, 0, 0, 0x10, 0x0e, 0x00, 0xff],
    attributeController: [0x08, 0, 0x0f, 0],
    crtc: crtcOf(columns, GLYPH_HEIGHT, 0xa3),
  };
}

/** Modes 0 and 2 turn off the colour of a composite monitor, and so are the same as 1 and 3 on this one. */
export const MODES: Readonly<Record<ModeNumber, Mode>> = {
  0: textMode(40, 0x0b, 0x800),
  1: textMode(40, 0x0b, 0x800),
  2: textMode(80, 0x01, 0x1000),
  3: textMode(80, 0x01, 0x1000),
  16: {
    columns: 80,
    pageSize: 0x8000,
    sequencer: [0x03, 0x01, 0x0f, 0x00, 0x06],
    graphicsController: [0, 0, 0, 0, 0, 0x00, 0x05, 0x0f, 0xff],
    attributeController: [0x01, 0, 0x0f, 0],
    crtc: crtcOf(BYTES_PER_LINE, 1, 0xe3),
  },
};

/** Gives a mode's number as IBM writes it, such as 0Dh. */
export function modeName(mode: number): string {
  return `${hex(Number(mode)).toUpperCase()}h`;
}
