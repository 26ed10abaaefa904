// Offsets, branches, instructions and totals as users read them.
import { disassemble } from '../../cpu/disassemble.ts';
import { hex } from '../../roms/bytes.ts';
import { offsetOf, targetOf } from './code.ts';
import type { Branch, Line, Totals } from './coverage.ts';

export function formatOffset(offset: number): string {
  return hex(offset, 4).toUpperCase();
}

/** Gives text such as `1A2B fall`. */
export function formatBranch({ line, way }: Branch): string {
  return `${formatOffset(line.offset)} ${way}`;
}

/** Gives the offset that a jump or call leads to, if the instruction names one in the image. */
export function targetOffsetOf(line: Line): number | undefined {
  const target = targetOf(line);
  const offset = target ? offsetOf(target) : -1;
  return offset >= 0 && offset < line.image.size ? offset : undefined;
}

/** A target is given as an offset in the image, like every other place. */
export function formatInstruction(line: Line): string {
  const target = targetOffsetOf(line);
  return target === undefined ? disassemble(line.instruction) : `${line.instruction.mnemonic} ${formatOffset(target)}`;
}

/** It rounds down, so that nothing short of a figure is shown as reaching it. */
export function formatShare(part: number, total: number): string {
  return total === 0 ? '0 of 0' : `${part} of ${total} (${(Math.floor((1000 * part) / total) / 10).toFixed(1)}%)`;
}

export function formatTotals({ instructions, branches }: Totals): string {
  return `instructions ${formatShare(instructions.executed, instructions.total)}, branches ${formatShare(branches.taken, branches.total)}`;
}
