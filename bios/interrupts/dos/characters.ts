// INT 21h AH=01h to 0Ch: characters through the standard handles. As under js-dos, Ctrl+C is a key like any other.
import { checkAttached } from '../../dos/devices.ts';
import { lostOutput, Refusal } from '../../dos/errors.ts';
import { SEGMENT_SIZE } from '../../dos/executable.ts';
import { ACCESS, STANDARD } from '../../dos/handles.ts';
import { BLOCKED } from '../call.ts';
import { argumentOf, type DosCall, type DosFunctions, type DosService, onError } from './results.ts';

/** Function 06h reads if DL is this, and otherwise writes. */
export const DIRECT_INPUT = 0xff;

const CODE = { tab: 0x09, enter: 0x0d, space: 0x20, dollar: 0x24 } as const;
const LINE = { room: 0, length: 1, text: 2 } as const;

/** The length of function 09h's string, which ends at a dollar sign. */
export function stringLength(call: DosCall): number {
  const length = call.dos.at(argumentOf(call)).lengthBefore(CODE.dollar, SEGMENT_SIZE);
  if (length === SEGMENT_SIZE) throw new Refusal('wrote a string', 'and no $ ends it');
  return length;
}

/** These functions have no way to report that their handle is closed, or cannot be written to. */
function write(call: DosCall, handle: number, bytes: ArrayLike<number>): void {
  const send: DosService = ({ dos }) => {
    if (bytes.length > 0) dos.handles.write(handle, Uint8Array.from(bytes));
  };
  onError(send, () => {})(call);
}

function readsKeyboard({ dos }: DosCall): boolean {
  return dos.handles.targetOf(STANDARD.input) === 'console';
}

function hasInput(call: DosCall): boolean {
  const { handles } = call.dos;
  if (readsKeyboard(call)) return call.machine.console.hasInput();
  return handles.hasBytesLeft(STANDARD.input) && handles.file(STANDARD.input).access !== ACCESS.write;
}

const readCharacter: DosService = (call) => {
  const { core, dos, machine } = call;
  if (!readsKeyboard(call) && !hasInput(call)) throw new Refusal('waited for standard input', 'which has ended');
  const character = readsKeyboard(call) ? machine.console.poll() : dos.handles.read(STANDARD.input, 1)?.[0];
  if (character === undefined) return BLOCKED;
  core.al = character;
  return undefined;
};

function checkEcho({ dos }: DosCall): void {
  if (dos.handles.targetOf(STANDARD.output) === 'printer') throw lostOutput('had DOS echo typing to the printer');
}

const readWithEcho: DosService = (call) => {
  const { core, dos, machine } = call;
  checkEcho(call);
  if (readCharacter(call) === BLOCKED) return BLOCKED;
  // A user who types Esc and [ is not calling on ANSI.SYS.
  const isShown = dos.handles.targetOf(STANDARD.output) === 'console';
  return isShown ? machine.console.write(String.fromCharCode(core.al)) : write(call, STANDARD.output, [core.al]);
};

function writeCharacter(call: DosCall): void {
  const { core } = call;
  write(call, STANDARD.output, [core.dl]);
  core.al = core.dl === CODE.tab ? CODE.space : core.dl;
}

function directConsole(call: DosCall): void {
  const { core } = call;
  if (core.dl === DIRECT_INPUT) {
    const isReady = hasInput(call);
    core.al = 0;
    if (isReady) readCharacter(call);
    call.returnZero(!isReady);
  } else {
    write(call, STANDARD.output, [core.dl]);
    core.al = core.dl;
  }
}

function writeString(call: DosCall): void {
  write(call, STANDARD.output, call.dos.at(argumentOf(call)).bytes(0, stringLength(call)));
  call.core.al = CODE.dollar;
}

/** The room includes the carriage return, and the length does not. */
const readLine: DosService = (call) => {
  const { dos, machine } = call;
  checkEcho(call);
  if (!readsKeyboard(call) || dos.handles.targetOf(STANDARD.output) !== 'console') {
    throw new Refusal('called the line editor', 'and it cannot follow a redirection');
  }
  const line = dos.at(argumentOf(call));
  if (line.byte(LINE.room) === 0) return undefined;
  const text = line.bytes(LINE.text, line.byte(LINE.room) - 1);
  const length = machine.console.editLine(text);
  line.setBytes(LINE.text, text);
  if (length === undefined) return BLOCKED;
  line.setByte(LINE.length, length);
  line.setByte(LINE.text + length, CODE.enter);
  return write(call, STANDARD.output, [CODE.enter]);
};

function checkInput(call: DosCall): void {
  call.core.al = hasInput(call) ? 0xff : 0;
}

const AFTER_FLUSH: Readonly<Record<number, DosService | undefined>> = {
  0x01: readWithEcho,
  0x06: directConsole,
  0x07: readCharacter,
  0x08: readCharacter,
  0x0a: readLine,
};

const flushAndRead: DosService = (call) => {
  const { core, dos, machine } = call;
  if (!dos.data.hasFlushed && readsKeyboard(call)) while (machine.console.poll() !== undefined);
  const read = AFTER_FLUSH[core.al];
  if (!read) core.al = 0;
  dos.data.hasFlushed = read?.(call) === BLOCKED;
  return dos.data.hasFlushed ? BLOCKED : undefined;
};

export const CHARACTER_FUNCTIONS: DosFunctions = {
  0x01: ['read character with echo', readWithEcho],
  0x02: ['write character', writeCharacter],
  0x03: ['read serial port', () => checkAttached('serial')],
  0x04: ['write to serial port', () => checkAttached('serial')],
  0x05: ['print character', (call) => write(call, STANDARD.printer, [call.core.dl])],
  0x06: ['poll console', directConsole],
  0x07: ['read character', readCharacter],
  0x08: ['read character', readCharacter],
  0x09: ['write string', writeString],
  0x0a: ['read line', readLine],
  0x0b: ['check console', checkInput],
  0x0c: ['flush keys and read', flushAndRead],
};
