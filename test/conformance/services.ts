// The register-level face of each typed service in bios/. These only move values between registers and arguments.
import type { Coroutine } from '../../bios/coroutine.ts';
import type { BadBlock, InsufficientMemory } from '../../bios/dos/allocator.ts';
import type { Machine } from '../../bios/machine.ts';
import type { ButtonHistory } from '../../bios/services/mouse/mouse.ts';
import type { ModeNumber } from '../../bios/services/video/modes.ts';
import { textOf } from '../../roms/bytes.ts';
import { GLYPH_HEIGHT } from '../../roms/character-rom.ts';
import type { Registers } from './steps.ts';

export interface Caller extends Registers {
  /** DS and ES, and the memory from there on. */
  readonly segment: number;
  readonly memory: Uint8Array;
  readonly arena: number;
  /** The machine has no handles, so tables keep one file open at a time. */
  readonly open: { name: string };
}

// biome-ignore lint/suspicious/noConfusingVoidType: most services give nothing back
type Service = (machine: Machine, caller: Caller) => Partial<Registers> | void;

export const STANDARD_OUTPUT = 1;
/** The first after DOS's five and RUNTABLE.COM's three. */
export const FILE_HANDLE = 8;
const FILE_NOT_FOUND = 2;

function finish<Result>(coroutine: Coroutine<Result>) {
  const next = coroutine.next();
  if (!next.done) throw new Error('the table asks for a key that it has not typed');
  return next.value;
}

const signed = (word: number) => (word << 16) >> 16;
const windowOf = ({ ch, cl, dh, dl }: Caller) => ({ top: ch, left: cl, bottom: dh, right: dl });
const buttonOf = ({ bx }: Caller) => (bx === 0 ? 'left' : 'right');
const historyOf = ({ count, x, y }: ButtonHistory) => ({ bx: count, cx: x, dx: y });
const nameOf = ({ memory, dx }: Caller) => textOf(memory.subarray(dx, memory.indexOf(0, dx)));

function failure(result: InsufficientMemory | BadBlock) {
  return { carry: 1, ax: result.error, ...('largest' in result && { bx: result.largest }) };
}

export const SERVICES: Readonly<Record<string, Service | undefined>> = {
  'INT 10h AH=00h': ({ video }, { al }) => video.setMode(al as ModeNumber),
  'INT 10h AH=01h': ({ video }, { ch, cl }) => video.setCursorShape(ch, cl),
  'INT 10h AH=02h': ({ video }, { dh, dl }) => video.setCursorPosition(dh, dl),
  'INT 10h AH=03h': ({ video }) => ({ dh: video.cursorPosition().row, dl: video.cursorPosition().column }),
  'INT 10h AH=05h': ({ video }, { al }) => video.selectPage(al),
  'INT 10h AH=06h': ({ video }, caller) => video.scrollUp(windowOf(caller), caller.al, caller.bh),
  'INT 10h AH=07h': ({ video }, caller) => video.scrollDown(windowOf(caller), caller.al, caller.bh),
  'INT 10h AH=08h': ({ video }) => ({ ax: video.readCell() }),
  'INT 10h AH=09h': ({ video }, { al, bl, cx }) => video.writeCell(al, bl, cx),
  'INT 10h AH=0Ah': ({ video }, { al, bl, cx }) => video.writeCell(al, video.isGraphics ? bl : undefined, cx),
  'INT 10h AH=0Ch': ({ video }, { al, cx, dx }) => video.writePixel(cx, dx, al),
  'INT 10h AH=0Dh': ({ video }, { cx, dx }) => ({ al: video.readPixel(cx, dx) }),
  'INT 10h AH=0Eh': ({ video }, { al, bl }) => video.teletype(al, bl),
  'INT 10h AH=0Fh': ({ video }) => ({ al: video.mode, ah: video.columns }),
  'INT 10h AX=1000h': ({ video }, { bl, bh }) => video.setPaletteRegister(bl, bh),
  'INT 10h AX=1001h': ({ video }, { bh }) => video.setOverscan(bh),
  'INT 10h AX=1003h': ({ video }, { bl }) => video.setBlinking(bl !== 0),
  'INT 10h AX=1100h': ({ video }, { cx, dx, memory }) => video.loadGlyphs(dx, memory.subarray(0, cx * GLYPH_HEIGHT)),

  'INT 16h AH=00h': ({ keyboard }) => ({ ax: finish(keyboard.read()) }),
  'INT 16h AH=01h': ({ keyboard }) => {
    const key = keyboard.peek();
    return key === undefined ? { zero: 1 } : { zero: 0, ax: key };
  },
  'INT 16h AH=02h': ({ keyboard }) => ({ al: keyboard.shiftFlags() }),
  'INT 16h AH=05h': ({ keyboard }, { cx }) => ({ al: Number(!keyboard.type(cx)) }),

  'INT 17h AH=00h': ({ printer }, { al }) => ({ ah: printer.print(al) }),
  'INT 17h AH=02h': ({ printer }) => ({ ah: printer.status() }),

  'INT 1Ah AH=00h': ({ clock }) => ({ cx: clock.ticks() >>> 16, dx: clock.ticks() & 0xffff }),
  'INT 21h AH=2Ah': ({ clock }) => ({ cx: clock.date().year, dh: clock.date().month, dl: clock.date().day }),
  // Gives js-dos the date that the machine has from its set-up.
  'INT 21h AH=2Bh': () => {},
  'INT 21h AH=2Ch': ({ clock }) => ({ ch: clock.time().hour, cl: clock.time().minute, dh: clock.time().second }),
  'INT 21h AH=2Dh': ({ clock }, { ch, cl, dh }) => clock.setTime({ hour: ch, minute: cl, second: dh }),

  // Gives js-dos the line feed that `readLine` writes by itself.
  'INT 21h AH=02h': () => {},
  'INT 21h AH=06h': ({ console }) => {
    const character = console.poll();
    return character === undefined ? { zero: 1 } : { zero: 0, al: character };
  },
  'INT 21h AH=07h': ({ console }) => ({ al: finish(console.read()) }),
  'INT 21h AH=0Ah': ({ console }, { memory }) => {
    memory[1] = finish(console.readLine(memory.subarray(2, 1 + memory[0]))).length;
  },

  'INT 21h AH=3Ch': ({ files }, caller) => {
    caller.open.name = nameOf(caller);
    return { carry: Number(!files.write(caller.open.name, new Uint8Array())), ax: FILE_HANDLE };
  },
  'INT 21h AH=3Dh': ({ files }, caller) => {
    caller.open.name = nameOf(caller);
    return files.read(caller.open.name) ? { carry: 0, ax: FILE_HANDLE } : { carry: 1, ax: FILE_NOT_FOUND };
  },
  'INT 21h AH=3Eh': (_, { open }) => {
    open.name = '';
  },
  'INT 21h AH=3Fh': ({ files }, { open, memory, cx, dx }) => {
    const bytes = files.read(open.name)?.subarray(0, cx) ?? [];
    memory.set(bytes, dx);
    return { ax: bytes.length };
  },
  'INT 21h AH=40h': ({ console, files }, { open, memory, bx, cx, dx }) => {
    const bytes = memory.subarray(dx, dx + cx);
    if (bx === STANDARD_OUTPUT) return console.write(textOf(bytes));
    return { carry: Number(!files.append(open.name, bytes)) };
  },
  'INT 21h AH=42h': ({ files }, { open }) => ({ ax: files.read(open.name)?.length ?? 0 }),

  'INT 21h AH=48h': ({ allocator }, { bx, arena }) => {
    const result = allocator.allocate(bx);
    return 'error' in result ? failure(result) : { carry: 0, ax: result.segment - arena };
  },
  'INT 21h AH=49h': ({ allocator }, { segment }) => {
    const result = allocator.free(segment);
    return result ? failure(result) : { carry: 0 };
  },
  'INT 21h AH=4Ah': ({ allocator }, { segment, bx }) => {
    const result = allocator.resize(segment, bx);
    return 'error' in result ? failure(result) : { carry: 0 };
  },

  'INT 33h AX=0000h': ({ mouse }) => ({ ax: mouse.reset() ? 0xffff : 0 }),
  'INT 33h AX=0001h': ({ mouse }) => mouse.show(),
  'INT 33h AX=0002h': ({ mouse }) => mouse.hide(),
  'INT 33h AX=0003h': ({ mouse }) => {
    const { left, right, x, y } = mouse.status();
    return { bx: Number(left) | (Number(right) << 1), cx: x, dx: y };
  },
  'INT 33h AX=0004h': ({ mouse }, { cx, dx }) => mouse.moveTo(signed(cx), signed(dx)),
  'INT 33h AX=0005h': ({ mouse }, caller) => historyOf(mouse.presses(buttonOf(caller))),
  'INT 33h AX=0006h': ({ mouse }, caller) => historyOf(mouse.releases(buttonOf(caller))),
};
