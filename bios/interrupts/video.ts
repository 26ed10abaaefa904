// INT 10h. A function that IBM's EGA has and the machine lacks is refused. One that came with a later card does
// nothing, as on the EGA, which is how programs tell the cards apart.
import { ATTRIBUTE, PORT, SEQUENCER } from '../../ega/registers.ts';
import { GLYPH_HEIGHT } from '../../roms/character-rom.ts';
import { ROM_FONT } from '../board/rom.ts';
import { DATA_AREA } from '../services/data-area.ts';
import { MODES, type ModeNumber, ROWS } from '../services/video/modes.ts';
import { setAttributeRegister } from '../services/video/registers.ts';
import type { Video, Window } from '../services/video/video.ts';
import { type BiosCall, type BiosService, doNothing, type Functions } from './bios-call.ts';
import { REGISTER_INTERFACE_FUNCTIONS } from './ega-registers.ts';

/** Set in the mode's number, this keeps the screen. The BIOS remembers it in the same bit of its EGA information. */
const KEEPS_SCREEN = 0x80;
/** What a CGA's mode register would hold in each text mode. */
const CGA_MODES = [0x2c, 0x28, 0x2d, 0x29];
const INITIAL_CGA_COLOURS = 0x30;
/** Functions 1130h's first two choices are the fonts that these vectors point at. */
const FONT_VECTORS = [0x1f, 0x43];
const FONT_CHOICE_ROM = 2;
/** Each of the four fonts in plane 2 has room for this many glyphs, of which it uses half. */
const GLYPHS_PER_BLOCK = 512;
const LINE_FEED = 0x0a;
const CONTROL_CODES = [0x07, 0x08, LINE_FEED, 0x0d];
const STRING = { movesCursor: 1, hasAttributes: 2, lastForm: 3 } as const;

const pageOf = ({ core }: BiosCall): number => core.bh & 7;
/** A count of 0 is one of 65,536. */
const repeatsOf = ({ core }: BiosCall): number => core.cx || 0x10000;
const windowOf = ({ core }: BiosCall): Window => ({ top: core.ch, left: core.cl, bottom: core.dh, right: core.dl });

/** Gives the mode that function 00h asks for, and refuses one that the machine lacks. */
export function requestedMode(call: BiosCall): ModeNumber {
  const mode = call.core.al & ~KEEPS_SCREEN;
  if (!(mode in MODES)) throw call.unknown('AX');
  return mode as ModeNumber;
}

function setMode(call: BiosCall): void {
  const { core, machine, registerDefaults } = call;
  const mode = requestedMode(call);
  machine.video.setMode(mode, core.al !== mode);
  registerDefaults.clear();
  const { bus } = machine;
  bus.write(DATA_AREA.egaInfo, (bus.read(DATA_AREA.egaInfo) & ~KEEPS_SCREEN) | (core.al & KEEPS_SCREEN));
  noteCgaRegisters(call);
}

export function noteCgaRegisters({ machine: { bus, video } }: BiosCall): void {
  if (video.isGraphics) return;
  bus.write(DATA_AREA.cgaMode, CGA_MODES[video.mode]);
  bus.write(DATA_AREA.cgaColours, INITIAL_CGA_COLOURS);
}

/** BH chooses between the border and a palette, and only the CGA's graphics modes have the latter. */
function setCgaColours(call: BiosCall): void {
  const { bl, bh } = call.core;
  const { video } = call.machine;
  if (video.isGraphics) throw call.unknown();
  if (bh === 0) video.requestBorder(bl);
}

export const PALETTE_FUNCTIONS: Functions = {
  0x00: ({ core, machine }) => machine.video.setPaletteRegister(core.bl, core.bh),
  0x01: ({ core, machine }) => machine.video.setOverscan(core.bh),
  0x02: (call) => {
    const { video } = call.machine;
    const colours = call.readBytes(call.core.es, call.core.dx, 17);
    for (let index = 0; index < 16; index++) video.setPaletteRegister(index, colours[index]);
    video.setOverscan(colours[16]);
  },
  0x03: ({ core, machine: { bus, video } }) => {
    if (core.bl <= 1) video.setBlinking(core.bl === 1);
    // Any other value puts back the mode's own setting.
    else setAttributeRegister(bus, ATTRIBUTE.modeControl, MODES[video.mode].attributeController[0]);
  },
};

function loadGlyphs(call: BiosCall, firstCode: number, glyphs: Uint8Array): void {
  const { core, machine } = call;
  if (machine.video.isGraphics) throw call.unknown('AX');
  machine.video.loadGlyphs((core.bl & 3) * GLYPHS_PER_BLOCK + firstCode, glyphs);
}

export const FONT_FUNCTIONS: Functions = {
  0x00: (call) => {
    const { es, bp, bh, cx, dx } = call.core;
    if (bh !== GLYPH_HEIGHT) throw call.unknown('AX');
    loadGlyphs(call, dx, call.readBytes(es, bp, cx * GLYPH_HEIGHT));
  },
  0x01: (call) => loadGlyphs(call, 0, call.machine.video.font),
  0x03: ({ core, machine }) => machine.bus.outIndexed(PORT.sequencer, SEQUENCER.characterMapSelect, core.bl),
  0x30: (call) => {
    const { core } = call;
    if (core.bh > FONT_CHOICE_ROM) throw call.unknown('AX');
    const vector = FONT_VECTORS.at(core.bh);
    core.es = vector ? call.readWord(0, 4 * vector + 2) : ROM_FONT.segment;
    core.bp = vector ? call.readWord(0, 4 * vector) : ROM_FONT.offset;
    core.cx = GLYPH_HEIGHT;
    core.dl = ROWS - 1;
  },
};

/** BL=20h chooses a print-screen routine that differs only on more than 25 rows, and the rest are for later cards. */
function alternateSelect({ core, machine: { bus } }: BiosCall): void {
  if (core.bl !== 0x10) return;
  const [info, switches] = [bus.read(DATA_AREA.egaInfo), bus.read(DATA_AREA.egaSwitches)];
  core.bh = (info >> 1) & 1;
  core.bl = (info >> 5) & 3;
  core.ch = switches >> 4;
  core.cl = switches & 15;
}

function writeString(call: BiosCall): void {
  const { al, bl, cx, dh, dl, es, bp } = call.core;
  const { video } = call.machine;
  if (cx === 0 || al > STRING.lastForm) return;
  // Control codes go out by teletype, which knows only the active page.
  if (pageOf(call) !== video.activePage) throw call.unknown();
  const before = video.cursorPosition();
  video.setCursorPosition(dh, dl);
  for (let count = 0, offset = bp; count < cx; count++) {
    const character = call.readByte(es, offset++);
    // A control code has no attribute after it.
    if (CONTROL_CODES.includes(character)) video.teletype(character);
    else writeAndAdvance(video, character, al & STRING.hasAttributes ? call.readByte(es, offset++) : bl);
  }
  if (!(al & STRING.movesCursor)) video.setCursorPosition(before.row, before.column);
}

/** Unlike the teletype, this scrolls before it leaves the last cell, so the new row takes that cell's attribute. */
function writeAndAdvance(video: Video, character: number, attribute: number): void {
  video.writeCell(character, attribute);
  const { row, column } = video.cursorPosition();
  if (column + 1 < video.columns) {
    video.setCursorPosition(row, column + 1);
    return;
  }
  video.teletype(LINE_FEED);
  video.setCursorPosition(video.cursorPosition().row, 0);
}

export const VIDEO_FUNCTIONS: Functions = {
  0x00: setMode,
  0x01: ({ core, machine }) => machine.video.setCursorShape(core.ch, core.cl),
  0x02: (call) => call.machine.video.setCursorPosition(call.core.dh, call.core.dl, pageOf(call)),
  0x03: (call) => {
    const { core, machine } = call;
    const { row, column } = machine.video.cursorPosition(pageOf(call));
    core.dh = row;
    core.dl = column;
    core.cx = machine.bus.readWord(DATA_AREA.cursorEnd);
  },
  // No light pen has been triggered.
  0x04: ({ core }) => {
    core.ah = 0;
  },
  0x05: ({ core, machine }) => machine.video.selectPage(core.al & 7),
  0x06: (call) => call.machine.video.scrollUp(windowOf(call), call.core.al, call.core.bh),
  0x07: (call) => call.machine.video.scrollDown(windowOf(call), call.core.al, call.core.bh),
  0x08: (call) => {
    call.core.ax = call.machine.video.readCell(pageOf(call));
  },
  0x09: (call) => call.machine.video.writeCell(call.core.al, call.core.bl, repeatsOf(call), pageOf(call)),
  0x0a: (call) => {
    const { core, machine } = call;
    machine.video.writeCell(core.al, machine.video.isGraphics ? core.bl : undefined, repeatsOf(call), pageOf(call));
  },
  0x0b: setCgaColours,
  0x0c: (call) => {
    const { core, machine } = call;
    if (machine.video.isGraphics) machine.video.writePixel(core.cx, core.dx, core.al, pageOf(call));
  },
  0x0d: (call) => {
    const { core, machine } = call;
    if (machine.video.isGraphics) core.al = machine.video.readPixel(core.cx, core.dx, pageOf(call));
  },
  0x0e: ({ core, machine }) => machine.video.teletype(core.al, core.bl),
  0x0f: ({ core, machine: { bus, video } }) => {
    core.al = video.mode | (bus.read(DATA_AREA.egaInfo) & KEEPS_SCREEN);
    core.ah = video.columns;
    core.bh = video.activePage;
  },
  0x10: (call) => PALETTE_FUNCTIONS[call.core.al]?.(call),
  0x11: (call) => {
    const service = FONT_FUNCTIONS[call.core.al];
    if (!service) throw call.unknown('AX');
    service(call);
  },
  0x12: alternateSelect,
  0x13: writeString,
};

export function mouseDriverFunction({ core, machine }: BiosCall): BiosService | undefined {
  return machine.mouse.installed ? REGISTER_INTERFACE_FUNCTIONS[core.ah] : undefined;
}

export function videoInterrupt(call: BiosCall): void {
  (VIDEO_FUNCTIONS[call.core.ah] ?? mouseDriverFunction(call) ?? doNothing)(call);
}
