// The Intel 8255 as the XT wires it, with the keyboard's shift register behind port A. Times are in crystal periods.
// Modelled: scan codes and their acknowledgement, the keyboard's reset, port B's latch and the configuration switches.
// Left out: the chip's other modes, the parity checks, key repeat, and the limit of the keyboard's own buffer.
import { CONTROL } from './ports.ts';

/** One diskette drive, no coprocessor, a full system board, and a display adapter with its own BIOS. */
const SWITCHES = 0x0d;
const TIMER_OUTPUT = 0x20;
const SELF_TEST_PASSED = 0xaa;
/** A scan code takes about a millisecond to come down the cable. */
const TRANSFER_TIME = 14_318;
/** The keyboard resets if its clock is held low for this long. */
const RESET_TIME = 20 * TRANSFER_TIME;

export interface PeripheralInterfaceData {
  /** Port A. While it holds a code, IRQ 1 is high and the keyboard must wait. */
  scanCode: number | undefined;
  /** Port B. */
  control: number;
  /** The codes that the keyboard has yet to send. */
  waiting: number[];
  transferStart: number;
  clockLowSince: number;
}

export class PeripheralInterface {
  readonly data: PeripheralInterfaceData = {
    scanCode: undefined,
    control: CONTROL.keyboardClock | CONTROL.readsHighSwitches,
    waiting: [],
    transferStart: 0,
    clockLowSince: 0,
  };

  /** A key goes down, or with bit 7 set comes up. */
  send(scanCode: number, now: number): void {
    if (this.data.waiting.length === 0) this.data.transferStart = now;
    this.data.waiting.push(scanCode);
  }

  /** When the next scan code will be in port A if the ports are left alone, or Infinity. */
  get nextArrival(): number {
    const { waiting, transferStart } = this.data;
    return waiting.length > 0 && this.isListening ? transferStart + TRANSFER_TIME : Infinity;
  }

  /** The board calls this once the time of `nextArrival` has come. */
  receive(): void {
    this.data.scanCode = this.data.waiting.shift();
  }

  writeControl(byte: number, now: number): void {
    const { data } = this;
    const clockChanges = (byte ^ data.control) & CONTROL.keyboardClock;
    if (!this.isListening) data.transferStart = now;
    data.control = byte;
    if (byte & CONTROL.clearKeyboard) data.scanCode = undefined;
    if (!clockChanges) return;
    if (!(byte & CONTROL.keyboardClock)) data.clockLowSince = now;
    else if (now - data.clockLowSince >= RESET_TIME) data.waiting = [SELF_TEST_PASSED];
  }

  /** Port C: four of the eight switches, and the output of the timer's counter 2. */
  readSwitches(timerOutput: boolean): number {
    const switches = this.data.control & CONTROL.readsHighSwitches ? SWITCHES >> 4 : SWITCHES & 15;
    return switches | (timerOutput ? TIMER_OUTPUT : 0);
  }

  private get isListening(): boolean {
    const { scanCode, control } = this.data;
    return (
      scanCode === undefined && (control & (CONTROL.keyboardClock | CONTROL.clearKeyboard)) === CONTROL.keyboardClock
    );
  }
}
