// INT 16h, with its 15-key buffer and the shift flags in the BIOS data area.
// The host supplies finished key words. On a Pc, INT 9 also makes them from scan codes.
import type { Bus } from '../board/bus.ts';
import type { CallLog } from '../call-log.ts';
import { type Coroutine, WAITING } from '../coroutine.ts';
import { DATA_AREA, DATA_AREA_START } from './data-area.ts';

export const CAPS_LOCK = 0x40;

const { keyboardHead, keyboardTail, keyboardBuffer, keyboardBufferEnd, shiftFlags } = DATA_AREA;

/** Head and tail are offsets from the start of the data area. */
function slotAfter(slot: number): number {
  return slot + 2 === keyboardBufferEnd - DATA_AREA_START ? keyboardBuffer - DATA_AREA_START : slot + 2;
}

export class Keyboard {
  /** @internal This is called whenever the program looks for a key. */
  onLook?: () => void;

  constructor(
    private readonly bus: Bus,
    private readonly calls: CallLog,
  ) {
    bus.writeWord(keyboardHead, keyboardBuffer - DATA_AREA_START);
    bus.writeWord(keyboardTail, keyboardBuffer - DATA_AREA_START);
  }

  /** INT 16h AH=00h: waits for a key and takes it. */
  *read(): Coroutine<number> {
    this.calls.note('16h/00h read key');
    for (;;) {
      const key = this.calls.internally(() => this.take());
      if (key !== undefined) return key;
      yield WAITING;
    }
  }

  /** INT 16h AH=00h, for a caller that does its own waiting. */
  tryRead(): number | undefined {
    this.calls.note('16h/00h read key');
    return this.calls.internally(() => this.take());
  }

  /** INT 16h AH=01h: the next key, left in the buffer. */
  peek(): number | undefined {
    this.calls.note('16h/01h peek at key');
    this.onLook?.();
    const head = this.bus.readWord(keyboardHead);
    return head === this.bus.readWord(keyboardTail) ? undefined : this.bus.readWord(DATA_AREA_START + head);
  }

  /** INT 16h AH=01h, then AH=00h if there is a key. */
  take(): number | undefined {
    const key = this.peek();
    if (key === undefined) return undefined;
    this.calls.note('16h/00h read key');
    this.bus.writeWord(keyboardHead, slotAfter(this.bus.readWord(keyboardHead)));
    return key;
  }

  /** Takes keys until there are none. */
  discardTypeAhead(): void {
    while (this.take() !== undefined);
  }

  /** INT 16h AH=02h. */
  shiftFlags(): number {
    this.calls.note('16h/02h shift flags');
    return this.bus.read(shiftFlags);
  }

  /** The host's side: a key is typed. False if the buffer was full and it is lost. */
  type(key: number): boolean {
    const tail = this.bus.readWord(keyboardTail);
    if (slotAfter(tail) === this.bus.readWord(keyboardHead)) return false;
    this.bus.writeWord(DATA_AREA_START + tail, key);
    this.bus.writeWord(keyboardTail, slotAfter(tail));
    return true;
  }

  /** The host's side: whether Caps Lock is on. */
  get capsLock(): boolean {
    return (this.bus.read(shiftFlags) & CAPS_LOCK) !== 0;
  }

  set capsLock(on: boolean) {
    this.bus.write(shiftFlags, (this.bus.read(shiftFlags) & ~CAPS_LOCK) | (on ? CAPS_LOCK : 0));
  }
}
