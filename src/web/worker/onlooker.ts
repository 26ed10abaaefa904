import { TICKS_PER_SECOND } from '../../../bios/services/clock.ts';
import type { Ega } from '../../../ega/ega.ts';
import { FRAME_HEIGHT } from '../../../ega/frame.ts';
import type { ExecutableSession } from '../../../harness/8088/session.ts';

/** A look costs more than a tick of polling does, so a picture that has been still for long gets fewer. */
const STILL_AFTER_SECONDS = 1;
const SECONDS_BETWEEN_LOOKS_WHEN_STILL = 4 / TICKS_PER_SECOND;

/** Tells whether a program has drawn or printed anything new. Drawing the same again is nothing new. */
export class Onlooker {
  private memory: BigInt64Array = new BigInt64Array();
  private others = '';
  private changedAt = 0;
  private lookedAt = 0;

  constructor(private readonly session: ExecutableSession) {}

  /** Call this when the program is given an input. */
  expectChange(): void {
    this.changedAt = this.session.seconds;
    this.lookedAt = this.session.seconds;
  }

  /** It always looks at a program that has come to wait. */
  seesChange(): boolean {
    const { seconds, busy, machine } = this.session;
    const isStill = seconds - this.changedAt > STILL_AFTER_SECONDS;
    if (busy && isStill && seconds - this.lookedAt < SECONDS_BETWEEN_LOOKS_WHEN_STILL) return false;
    this.lookedAt = seconds;
    const { ega, printer } = machine;
    const memory = displayedMemory(ega);
    const others = `${ega.attributeController.registers} ${printer.printed.length}`;
    if (others === this.others && isSame(memory, this.memory)) return false;
    this.memory = memory.slice();
    this.others = others;
    this.changedAt = seconds;
    return true;
  }
}

/** Each element is two addresses of the planes, which halves the time to compare them. */
function displayedMemory({ planes, crtc, attributeController }: Ega): BigInt64Array {
  const { startAddress, rowStride, addressShift, characterHeight } = crtc;
  const rows = attributeController.graphics ? FRAME_HEIGHT : Math.ceil(FRAME_HEIGHT / characterHeight);
  const [start, end] = [startAddress, startAddress + rows * rowStride].map((address) => address << addressShift);
  return new BigInt64Array(planes.buffer, planes.byteOffset, planes.length / 2).subarray(start >> 1, (end + 1) >> 1);
}

function isSame(one: BigInt64Array, other: BigInt64Array): boolean {
  if (one.length !== other.length) return false;
  for (let index = 0; index < one.length; index++) if (one[index] !== other[index]) return false;
  return true;
}
