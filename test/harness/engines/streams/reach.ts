// How much of the processor some streams use.
import { offsetAfter } from '../../../../cpu/instruction.ts';
import { OPCODES } from '../../../../cpu/opcodes.ts';
import { FLAG } from '../../../../cpu/registers.ts';
import { hex } from '../../../../roms/bytes.ts';
import type { Executed } from './departures.ts';
import { FORMS, type Form } from './random-stream.ts';
import { STRING, type Stream } from './rehearsal.ts';

function nameOf({ opcode, reg }: Form) {
  return hex(opcode).toUpperCase() + ('forms' in OPCODES[opcode] ? `/${reg}` : '');
}

export function reachOf(streams: readonly Stream[]) {
  const all = streams.flatMap(({ steps }) => steps.flat());
  /** The different values that `key` has, among the instructions for which it has one. */
  const distinct = (key: (executed: Executed) => unknown[] | false) =>
    new Set(all.flatMap((executed) => (key(executed) || undefined)?.join() ?? []));
  const forms = distinct(({ opcode, modRm }) => [nameOf({ opcode, reg: (modRm >> 3) & 7 })]);
  const isInterrupted = ({ before, after }: Executed) => ((before.sp - after.sp) & 0xffff) === 6;
  return {
    missing: FORMS.map(nameOf).filter((name) => !forms.has(name)),
    forms: forms.size,
    addressesWithOverrides: distinct(
      ({ opcode, modRm, instruction: { operands, segmentOverride } }) =>
        opcode >> 4 !== 0xa && operands.some(({ kind }) => kind === 'memory') && [modRm & 0xc7, segmentOverride],
    ).size,
    branchesEachWay: distinct(
      ({ instruction, after }) =>
        /^(j(?!mp)|loop|into)/.test(instruction.mnemonic) && [
          instruction.mnemonic,
          after.ip === offsetAfter(instruction),
        ],
    ).size,
    stringsByPrefixAndDirection: distinct(
      ({ instruction: { mnemonic, repeat }, before, after }) =>
        STRING.test(mnemonic) &&
        (before.si !== after.si || before.di !== after.di) && [mnemonic, repeat, before.flags & FLAG.direction],
    ).size,
    divisionsWithAndWithoutError: distinct(
      (executed) =>
        /^(i?div|aam)$/.test(executed.instruction.mnemonic) && [
          executed.instruction.mnemonic,
          executed.opcode,
          isInterrupted(executed),
        ],
    ).size,
    isSingleStepped: all.some(({ before }) => before.flags & FLAG.trap),
  };
}
