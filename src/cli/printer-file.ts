// What the printer's bytes are called in a recording that is written on this computer.
import { RECORDING } from '../../harness/recording/recording.ts';

/** Scripts rely on lpt1.prn, but on Windows that name is the printer port. */
export function printerFileName(): string {
  return process.platform === 'win32' ? RECORDING.printedPortably : RECORDING.printed;
}

export function withPrinterFileName(files: Iterable<readonly [string, Uint8Array]>): Map<string, Uint8Array> {
  return new Map(Array.from(files, ([name, bytes]) => [name === RECORDING.printed ? printerFileName() : name, bytes]));
}
