// The paper of one run. What the program printed comes back by replaying it, so only the place of the tear is kept.
import { concatenate, sameBytes } from '../../../roms/bytes.ts';

const NO_BYTES = new Uint8Array();

export class Paper {
  /** These have been torn off and have yet to be stored. */
  private sheets: Uint8Array[] = [];
  private isChanged = false;

  constructor(
    /** How many of the bytes that the program printed have been torn off. */
    public tornOff = 0,
    /** What the tools have printed since. It is kept out of the machine, whose spool is compared with the original's. */
    public fromTools: Uint8Array = NO_BYTES,
  ) {}

  /** What is in the printer when the program has printed this much. */
  after(printed: Uint8Array): Uint8Array {
    const untorn = printed.subarray(this.tornOff);
    return this.fromTools.length > 0 ? concatenate([untorn, this.fromTools]) : untorn;
  }

  print(bytes: Uint8Array): void {
    this.fromTools = concatenate([this.fromTools, bytes]);
    this.isChanged = true;
  }

  tearOff(printed: Uint8Array): void {
    const sheet = this.after(printed);
    if (sheet.length > 0) this.sheets.push(sheet);
    this.discard(printed);
  }

  discard(printed: Uint8Array): void {
    // A run that is rewound has printed less than was torn off at its end.
    this.tornOff = Math.max(this.tornOff, printed.length);
    this.fromTools = NO_BYTES;
    this.isChanged = true;
  }

  /** Gives what the user has done to the paper since the last call. */
  takeChanges(): { readonly isChanged: boolean; readonly sheets: readonly Uint8Array[] } {
    const { isChanged, sheets } = this;
    this.isChanged = false;
    this.sheets = [];
    return { isChanged, sheets };
  }

  /**
   * Format 1 counted the tools' bytes in the tear too, and counted a sheet twice after a double click. Either leaves
   * the tear beyond all that the program `printed`. The sheet that was doubled is looked for among `savedSheets`.
   */
  correctOldTear(printed: Uint8Array, savedSheets: readonly Uint8Array[]): void {
    const whole = concatenate([printed, this.fromTools]);
    const wasDoubled = (sheet: Uint8Array): boolean => {
      const start = this.tornOff - 2 * sheet.length;
      return start >= 0 && sameBytes(sheet, whole.subarray(start, start + sheet.length));
    };
    if (this.tornOff > whole.length) this.tornOff -= savedSheets.find(wasDoubled)?.length ?? 0;
    this.fromTools = this.fromTools.subarray(Math.max(0, this.tornOff - printed.length));
    this.tornOff = Math.min(this.tornOff, printed.length);
  }
}
