// The registers that belong to none of the four chips, and the monitor's raster, which their choice of clock decides.
// Modelled: the clock select, the four switches, and a feature connector with nothing on it.
// Left out: the CRTC's monochrome address, disabling the memory, the page bit, and the retrace interrupt.
import { FRAME_HEIGHT } from './frame.ts';

export interface Raster {
  readonly dotsPerSecond: number;
  readonly dotsInLine: number;
  readonly linesInField: number;
  readonly linesShown: number;
}

/** These make 60.03 and 59.92 fields a second. */
const RASTER_350: Raster = { dotsPerSecond: 16_257_000, dotsInLine: 744, linesInField: 364, linesShown: FRAME_HEIGHT };
const RASTER_200: Raster = { dotsPerSecond: 14_318_180, dotsInLine: 912, linesInField: 262, linesShown: 200 };

/** The switches say that the card is the primary adapter, with an enhanced display in its 350-line mode. */
export const SWITCHES = 0b1001;
const SWITCH_SENSE = 0x10;
/** With nothing on the feature connector, its two inputs are high. */
const FEATURE_CODE = 0x60;

export class ExternalRegisters {
  miscellaneousOutput = 0;

  get raster(): Raster {
    return this.clockSelect === 0 ? RASTER_200 : RASTER_350;
  }

  /** The clock select also chooses which switch is sensed, from the fourth down. */
  get inputStatus0(): number {
    return FEATURE_CODE | ((SWITCHES << this.clockSelect) & 0b1000 ? SWITCH_SENSE : 0);
  }

  private get clockSelect(): number {
    return (this.miscellaneousOutput >> 2) & 3;
  }
}
