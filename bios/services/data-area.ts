export const DATA_AREA_START = 0x400;

/** Physical addresses in the BIOS data area, where the services keep their state as IBM's did. */
export const DATA_AREA = {
  memoryKilobytes: 0x413,
  shiftFlags: 0x417,
  keyboardHead: 0x41a,
  keyboardTail: 0x41c,
  keyboardBuffer: 0x41e,
  keyboardBufferEnd: 0x43e,
  videoMode: 0x449,
  columns: 0x44a,
  pageSize: 0x44c,
  pageStart: 0x44e,
  /** A column and a row for each of eight pages. */
  cursorPositions: 0x450,
  cursorEnd: 0x460,
  cursorStart: 0x461,
  activePage: 0x462,
  crtcPort: 0x463,
  ticks: 0x46c,
  lastRow: 0x484,
  characterHeight: 0x485,
} as const;
