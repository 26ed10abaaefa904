/** An error that ends the program. BASIC reports it with the number of the line that was running. */
export class FatalError extends Error {
  constructor(
    readonly reason: string,
    line?: number,
  ) {
    super(line === undefined ? reason : `${reason} in line ${line}`);
  }
}

/** BASIC gives up by itself: no line is named, and no empty line follows the message. */
export class Abort extends FatalError {}

/** The lines of the original at which errors are reported. */
export const LINE = {
  printerTest: 12,
  entryPrintout: 19,
  entryPrintoutEnd: 20,
  offerNames: 26,
  findName: 31,
  createScoreFile: 33,
  readScoreFile: 35,
  search: 100,
  summaryPrintout: 127,
  percent: 128,
  backspace: 148,
  redrawEntries: 151,
  printerToggle: 400,
  manualPrintout: 910,
} as const;
