// INT 21h AH=4Eh and 4Fh. As in DOS, a search keeps its place in the transfer area, in front of its result.
import type { Drive } from './drive.ts';
import { DosError, ERROR, Refusal } from './errors.ts';
import { DRIVE_C, deviceOf, PADDED_LENGTH, padName } from './names.ts';
import type { Structure } from './structure.ts';

const SEARCH = { drive: 0x00, pattern: 0x01, attributes: 0x0c, nextSlot: 0x0d } as const;
const FOUND = { attributes: 0x15, time: 0x16, date: 0x18, size: 0x1a, name: 0x1e } as const;

export function findFirst(drive: Drive, area: Structure, name: string, attributes: number): void {
  if (deviceOf(name)) throw new Refusal('made a search for a device');
  area.setByte(SEARCH.drive, DRIVE_C + 1);
  area.setText(SEARCH.pattern, padName(name));
  area.setByte(SEARCH.attributes, attributes);
  area.setWord(SEARCH.nextSlot, 0);
  findNext(drive, area);
}

export function findNext(drive: Drive, area: Structure): void {
  const slots = drive.search(area.text(SEARCH.pattern, PADDED_LENGTH), area.byte(SEARCH.attributes));
  const slot = slots.find((candidate) => candidate >= area.word(SEARCH.nextSlot));
  if (slot === undefined) throw new DosError(ERROR.noMoreFiles);
  const { name, attributes, stamp } = drive.entry(slot);
  area.setWord(SEARCH.nextSlot, slot + 1);
  area.setByte(FOUND.attributes, attributes);
  area.setWord(FOUND.time, stamp.time);
  area.setWord(FOUND.date, stamp.date);
  area.setLong(FOUND.size, drive.size(slot));
  area.setText(FOUND.name, `${name}\0`);
}
