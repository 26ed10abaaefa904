// Records what one run of an executable executes. All is by offset in the loaded image, so that runs add up wherever DOS
// put the program.
import { PARAGRAPH } from '../../bios/dos/allocator.ts';
import { type Executable, PREFIX_SIZE, SEGMENT_SIZE } from '../../bios/dos/executable.ts';
import type { Pc } from '../../bios/pc.ts';
import { decode } from '../../cpu/decode.ts';
import { type Instruction, physicalAddress } from '../../cpu/instruction.ts';
import { type Marks, MOST_SITES, type Site, shapeOf, WAY } from '../../cpu/marks.ts';
import { isConditional } from '../../cpu/operations/control.ts';
import { InputError } from '../../roms/input-error.ts';
import { byteAt, copyImage, type Image } from './image.ts';

export interface CoverageOption {
  /** With true, the session keeps count of what the executable runs. */
  readonly coverage?: boolean;
}

/** An instruction, and where it lies. */
export interface Located {
  readonly offset: number;
  /** This is CS less the image's own segment. It is -16 in a COM program. */
  readonly segment: number;
  readonly instruction: Instruction;
  /** The memory held this when the instruction first ran, or when the code that leads to it did. */
  readonly image: Image;
}

export interface Executed extends Located {
  /** Any instruction but a conditional jump has `wentOn` alone. */
  readonly wentOn: boolean;
  readonly jumped: boolean;
}

/** All that one run executed, as plain data. */
export interface RunCoverage {
  readonly executed: readonly Executed[];
  /** So many more instructions ran in RAM outside the image, where they have no offset that holds from run to run. */
  readonly outside: number;
}

/** The image takes in the memory that the header asks for, since that is where a packed program unpacks. */
export function extentOf(executable: Executable, cs: number): { segment: number; size: number } {
  if (executable.format === 'COM') return { segment: cs + PREFIX_SIZE / PARAGRAPH, size: SEGMENT_SIZE - PREFIX_SIZE };
  return { segment: (cs - executable.start.cs) & 0xffff, size: executable.memory.minimum - PREFIX_SIZE };
}

export class CoverageRecorder {
  /** @internal */
  readonly marks: Marks;
  /** For each site, where it lies in the image. */
  private readonly places: (Located | 'prefix' | 'outside')[] = [];
  private readonly ram: Uint8Array;
  private image: Image;

  /** The program must have been loaded, and must not have run. */
  constructor({ core, runner }: Pc, executable: Executable) {
    const { segment, size } = extentOf(executable, core.cs);
    this.ram = runner.ram;
    this.image = copyImage(this.ram, segment, Math.min(size, this.ram.length - segment * PARAGRAPH));
    this.marks = runner.startMarking((site) => this.places.push(this.placeOf(site)));
  }

  /**
   * Gives a number for each branch that has been taken, in order: twice the jump's offset, and one more for the way on
   * which it jumps. It is quick enough to ask after every run. Jumps at or past the offset `end` are left out.
   */
  branchesTaken(end = Number.POSITIVE_INFINITY): number[] {
    const branches = new Set<number>();
    for (const [site, place] of this.places.entries()) {
      if (typeof place === 'string' || place.offset >= end || !isConditional(place.instruction.mnemonic)) continue;
      for (const way of [WAY.on, WAY.jump]) if (this.marks.has(site, way)) branches.add(2 * place.offset + way);
    }
    return [...branches].sort((first, second) => first - second);
  }

  result(): RunCoverage {
    const executed: Executed[] = [];
    let outside = 0;
    for (const [site, place] of this.places.entries()) {
      const [wentOn, jumped] = [this.marks.has(site, WAY.on), this.marks.has(site, WAY.jump)];
      if (!(wentOn || jumped) || place === 'prefix') continue;
      if (place === 'outside') outside++;
      else executed.push({ ...place, wentOn, jumped });
    }
    return { executed, outside };
  }

  private placeOf({ segment, instruction }: Site): Located | 'prefix' | 'outside' {
    if (this.places.length === MOST_SITES) {
      throw new InputError(`ran over ${MOST_SITES} different instructions, which is more than coverage can count`);
    }
    const offset = physicalAddress(segment, instruction.offset) - this.image.segment * PARAGRAPH;
    // DOS wrote the code in the program segment prefix.
    if (offset < 0 && offset >= -PREFIX_SIZE) return 'prefix';
    if (offset < 0 || offset >= this.image.size) return 'outside';
    this.bringImageUpToDate(offset, instruction);
    return { offset, segment: (offset - instruction.offset) / PARAGRAPH, instruction, image: this.image };
  }

  /** An instruction that the image lacks has been written since, and so may the code around it have been. */
  private bringImageUpToDate(offset: number, instruction: Instruction): void {
    const { image } = this;
    const earlier = decode((at) => byteAt(image, offset - instruction.offset + at), instruction.offset);
    if (shapeOf(earlier) !== shapeOf(instruction)) this.image = copyImage(this.ram, image.segment, image.size, image);
  }
}
