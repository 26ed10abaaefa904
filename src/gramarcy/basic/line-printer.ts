import { PRINTER_STATUS, type Printer } from '../../../bios/services/printer.ts';
import { Device } from './device.ts';
import { FatalError } from './errors.ts';

export const DEVICE_TIMEOUT = 'Device Timeout';

function faultOf(status: number): string | undefined {
  if (status & PRINTER_STATUS.fault) return status & PRINTER_STATUS.outOfPaper ? 'Out of Paper' : 'Device Fault';
  return status & PRINTER_STATUS.timeout ? DEVICE_TIMEOUT : undefined;
}

/** BASIC's LPRINT, on INT 17h. The status is tested after every byte. */
export class LinePrinter extends Device {
  width = 80;
  column = 1;
  private line = 0;

  constructor(private readonly printer: Printer) {
    super();
  }

  /** Names the line that a fault in the following output is blamed on. */
  fromLine(line: number): this {
    this.line = line;
    return this;
  }

  newLine(): this {
    this.send(0x0d);
    this.send(0x0a);
    this.column = 1;
    return this;
  }

  formFeed(): void {
    this.send(0x0c);
  }

  protected put(code: number): void {
    this.send(code);
    if (++this.column > this.width) this.newLine();
  }

  private send(byte: number): void {
    const fault = faultOf(this.printer.print(byte));
    if (fault) throw new FatalError(fault, this.line);
  }
}
