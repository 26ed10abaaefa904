// The parallel port of LPT1. A byte reaches the printer when it is strobed.
// Left out: busy time, the acknowledge pulse and its interrupt, and the printer's own response to being initialised.
import type { CallLog } from '../call-log.ts';
import type { Printer } from '../services/printer.ts';

const STROBE = 0x01;
/** The BIOS leaves the printer selected and out of reset. */
const AT_REST = 0x0c;
/** The acknowledge and error lines are active low, and INT 17h reports them the other way up. */
const ACTIVE_LOW = 0x48;
const UNUSED_STATUS_BITS = 0x07;
const UNUSED_CONTROL_BITS = 0xe0;

export class PrinterAdapter {
  readonly data = { byte: 0, control: AT_REST };

  constructor(
    private readonly printer: Printer,
    private readonly calls: CallLog,
  ) {}

  readStatus(): number {
    return (this.calls.internally(() => this.printer.status()) ^ ACTIVE_LOW) | UNUSED_STATUS_BITS;
  }

  readControl(): number {
    return this.data.control | UNUSED_CONTROL_BITS;
  }

  writeControl(byte: number): void {
    const { data } = this;
    if (byte & ~data.control & STROBE) this.calls.internally(() => this.printer.print(data.byte));
    data.control = byte;
  }
}
