// Pictures of the memory that the monitor is not showing, for viewers. They leave the card as it was.
import { Ega } from './ega.ts';
import { createFrame, type Frame, MONITOR_COLOURS } from './frame.ts';
import { CRTC } from './registers.ts';
import { scanOut } from './scan-out.ts';

const WHITE = 0x3f;

/** The first 28,000 bytes of a plane, a bit to a pixel. */
export function viewOfPlane(ega: Ega, plane: number): Frame {
  return createFrame().map(
    (_, pixel) => MONITOR_COLOURS[ega.peek(plane, pixel >> 3) & (0x80 >> (pixel & 7)) ? WHITE : 0],
  );
}

/** What the monitor would show if the display started at this offset. */
export function viewOfPage(ega: Ega, offset: number): Frame {
  const copy = new Ega();
  copy.restore(ega.data);
  copy.attributeController.displayEnabled = true;
  const address = offset >> ega.crtc.addressShift;
  copy.crtc.registers[CRTC.startAddressHigh] = address >> 8;
  copy.crtc.registers[CRTC.startAddressLow] = address;
  return scanOut(copy);
}
