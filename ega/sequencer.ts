// Modelled: the map mask, odd/even writes, the character map select and the halved dot clock.
// Left out: reset, 9-dot characters, and cards with less than 256 KB.
import { RegisterFile, SEQUENCER } from './registers.ts';

const CHARACTER_MAP_SIZE = 0x4000;

export class Sequencer extends RegisterFile {
  constructor() {
    super(5);
  }

  get mapMask(): number {
    return this.registers[SEQUENCER.mapMask] & 0x0f;
  }

  /** Even addresses write planes 0 and 2, odd ones planes 1 and 3. */
  get oddEven(): boolean {
    return (this.registers[SEQUENCER.memoryMode] & 0x04) === 0;
  }

  /** Each dot is twice as wide, as in 40-column text. */
  get halfDotClock(): boolean {
    return (this.registers[SEQUENCER.clockingMode] & 0x08) !== 0;
  }

  /** Where in plane 2 the glyphs for this attribute start: its bit 3 chooses between two fonts. */
  characterMap(attribute: number): number {
    const select = this.registers[SEQUENCER.characterMapSelect];
    return ((attribute & 0x08 ? select >> 2 : select) & 3) * CHARACTER_MAP_SIZE;
  }
}
