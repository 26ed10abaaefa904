// Reading code from an image without running it.
import { PARAGRAPH } from '../../bios/dos/allocator.ts';
import { decode } from '../../cpu/decode.ts';
import { type Instruction, offsetAfter, signed } from '../../cpu/instruction.ts';
import { nearTargetOf, shapeOf } from '../../cpu/marks.ts';
import { byteAt, type Image } from './image.ts';
import type { Located } from './recorder.ts';

/**
 * Microsoft's and Borland's compilers write each instruction of the 8087 as one of these interrupts, followed by its
 * operand. The last is for one that had a segment prefix, and the opcode then follows as well.
 */
const EMULATED_8087 = { first: 0x34, withPrefix: 0x3c } as const;
const ESC = 0xd8;

/** A place in the code. The segment counts from the image's own. */
export interface Address {
  readonly image: Image;
  readonly segment: number;
  readonly ip: number;
}

export function offsetOf({ segment, ip }: Address): number {
  return segment * PARAGRAPH + ip;
}

export function inSameSegment({ image, segment }: Located, ip: number): Address {
  return { image, segment, ip: ip & 0xffff };
}

export function wordAt(address: Address): number {
  return byteAt(address.image, offsetOf(address)) | (byteAt(address.image, offsetOf(address) + 1) << 8);
}

/** Gives undefined outside the image, and at two zeros, which are far likelier to be empty memory than an ADD. */
export function codeAt(address: Address): Located | undefined {
  const { image, segment, ip } = address;
  const offset = offsetOf(address);
  if (offset < 0 || offset >= image.size || wordAt(address) === 0) return undefined;
  return { offset, segment, image, instruction: decode((at) => byteAt(image, offset - ip + at), ip) };
}

/** Instructions are the same in two runs if this is. */
export function identityOf({ offset, instruction }: Located): string {
  return `${offset} ${shapeOf(instruction)}`;
}

export function isCall({ mnemonic }: Instruction): boolean {
  return mnemonic === 'call' || mnemonic === 'callf';
}

export function isJump({ mnemonic }: Instruction): boolean {
  return mnemonic === 'jmp' || mnemonic === 'jmpf';
}

export function isReturn({ mnemonic }: Instruction): boolean {
  return mnemonic === 'retn' || mnemonic === 'retf' || mnemonic === 'iret';
}

/** Gives where a jump or a call leads, if the instruction itself says. */
export function targetOf(code: Located): Address | undefined {
  const { image, instruction } = code;
  const [operand] = instruction.operands;
  if (operand?.kind === 'pointer')
    return { image, segment: signed(operand.segment - image.segment, 16), ip: operand.offset };
  const ip = nearTargetOf(instruction);
  return ip === undefined ? undefined : inSameSegment(code, ip);
}

export function vectorOf({ mnemonic, operands: [vector] }: Instruction): number | undefined {
  return mnemonic === 'int' && vector.kind === 'immediate' ? vector.value : undefined;
}

/** Gives the place of the instruction that follows this one. */
export function addressAfter(code: Located): Address {
  const next = inSameSegment(code, offsetAfter(code.instruction));
  const vector = vectorOf(code.instruction) ?? 0;
  if (vector < EMULATED_8087.first || vector > EMULATED_8087.withPrefix) return next;
  const opcodeAt = offsetOf(next) - (vector === EMULATED_8087.withPrefix ? 0 : 1);
  const { length } = decode((at) => (at === 0 ? ESC : byteAt(code.image, opcodeAt + at)), 0);
  return inSameSegment(code, next.ip + opcodeAt + length - offsetOf(next));
}

const ENDS_PROGRAM = { vectors: [0x20, 0x27], dos: 0x21, dosFunctions: [0x00, 0x31, 0x4c] };

/** `ah` is undefined if it cannot be told. */
export function endsProgram(instruction: Instruction, ah: number | undefined): boolean {
  const vector = vectorOf(instruction) ?? -1;
  return (
    ENDS_PROGRAM.vectors.includes(vector) ||
    (vector === ENDS_PROGRAM.dos && ENDS_PROGRAM.dosFunctions.includes(ah ?? -1))
  );
}
