import { cp437 } from '../../../roms/code-page-437.ts';
import type { BasicScreen } from '../basic/screen.ts';

/** Text attributes: the background colour, then the foreground. */
export const WHITE = 0x0f;
export const YELLOW = 0x0e;
export const CYAN = 0x0b;

/** The original asks for these borders, and an enhanced display shows none of them. */
export const BORDER = { menu: 7, newScore: 5, elsewhere: 13 } as const;

export function rule(length: number): string {
  return cp437('▀').repeat(length);
}

export function half(text: string): number {
  return Math.floor(text.length / 2);
}

export function twoDigits(value: number): string {
  return String(value).padStart(2, '0');
}

export type Caption = readonly [row: number, column: number, text: string];

export function showCaptions(screen: BasicScreen, captions: readonly Caption[]): void {
  for (const [row, column, text] of captions) screen.at(row, column).print(text);
}
