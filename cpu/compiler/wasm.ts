// Just enough of WebAssembly's binary format to write functions over 32-bit integers and one memory.

/** Some instructions, as bytes. */
export type Code = readonly number[];
/** A constant, or the code that works out a value. */
export type Value = number | Code;
export type Bits = 8 | 16 | 32;

const I32 = 0x7f;
const NO_RESULT = 0x40;
const END = 0x0b;
const UNREACHABLE = 0x00;

/** Numbers are written seven bits to a byte. This is the signed form, which serves for unsigned numbers too. */
function number(value: number): number[] {
  return value >= -64 && value < 64 ? [value & 0x7f] : [(value & 0x7f) | 0x80, ...number(value >> 7)];
}

function code(value: Value): Code {
  return typeof value === 'number' ? [0x41, ...number(value)] : value;
}

function unary(opcode: number): (value: Value) => Code {
  return (value) => code(value).concat(opcode);
}

/** With more than two values, the operation goes from left to right. */
function binary(opcode: number): (first: Value, ...rest: Value[]) => Code {
  return (first, ...rest) => rest.reduce<Code>((left, right) => left.concat(code(right), opcode), code(first));
}

export const add = binary(0x6a);
export const subtract = binary(0x6b);
export const multiply = binary(0x6c);
export const and = binary(0x71);
export const or = binary(0x72);
export const xor = binary(0x73);
export const shiftLeft = binary(0x74);
/** It keeps the sign. */
export const shiftRight = binary(0x75);
export const countOnes = unary(0x69);
export const signExtend = { 8: unary(0xc0), 16: unary(0xc1) } as const;

// These give 1 or 0.
export const isZero = unary(0x45);
export const equal = binary(0x46);
export const notEqual = binary(0x47);
export const less = binary(0x48);
export const greater = binary(0x4a);

const LOAD = { 8: 0x2d, 16: 0x2f, 32: 0x28 } as const;
const STORE = { 8: 0x3a, 16: 0x3b, 32: 0x36 } as const;
const ANY_ALIGNMENT = 0;

export function load(bits: Bits, base: number, offset: Value = 0): Code {
  return code(offset).concat(LOAD[bits], ANY_ALIGNMENT, number(base));
}

export function store(bits: Bits, base: number, offset: Value, value: Value): Code {
  return code(offset).concat(code(value), STORE[bits], ANY_ALIGNMENT, number(base));
}

export function local(index: number): Code {
  return [0x20, ...number(index)];
}

export function setLocal(index: number, value: Value): Code {
  return code(value).concat(0x21, number(index));
}

export const returning = unary(0x0f);

/** Calls the function in that slot of the table. */
export function callSlot(slot: Value): Code {
  return code(slot).concat(0x11, 0, 0);
}

export function when(condition: Value, ...body: Code[]): Code {
  return code(condition).concat(0x04, NO_RESULT, ...body, END);
}

/** Runs the body once, and again for as long as the condition then holds. */
export function doWhile(body: Code, condition: Value): Code {
  return [0x03, NO_RESULT].concat(body, code(condition), 0x0d, 0, END);
}

/** Only a return leaves the loop. */
export function forever(body: Code): Code {
  return doWhile(body, 1).concat(UNREACHABLE);
}

/** Every function takes nothing and gives one integer. Its body must end by returning. */
export interface WasmFunction {
  readonly locals: number;
  readonly body: Code;
}

function list(items: readonly Code[]): Code {
  return number(items.length).concat(...items);
}

function sized(bytes: Code): Code {
  return number(bytes.length).concat(bytes);
}

function name(text: string): Code {
  return sized(Array.from(text, (character) => character.charCodeAt(0)));
}

const HEADER = [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
const SECTION = { types: 1, imports: 2, functions: 3, exports: 7, code: 10 } as const;
const KIND = { function: 0, table: 1, memory: 2 } as const;
const SIGNATURE = [0x60, ...list([]), ...list([[I32]])];
const FUNCTION_REFERENCE = 0x70;
const ANY_SIZE = [0, 0];
const IMPORTS = {
  memory: [KIND.memory, ...ANY_SIZE],
  table: [KIND.table, FUNCTION_REFERENCE, ...ANY_SIZE],
} as const;
export type Import = keyof typeof IMPORTS;

/** Gives a module that imports those things from `host`, and exports each function under its index. */
export function moduleOf(functions: readonly WasmFunction[], imported: readonly Import[]): Uint8Array {
  const section = (id: number, items: readonly Code[]): Code => [id].concat(sized(list(items)));
  const imports = imported.map((what) => name('host').concat(name(what), IMPORTS[what]));
  const signatures = functions.map(() => [0]);
  const exports = functions.map((_, index) => name(String(index)).concat(KIND.function, number(index)));
  const bodies = functions.map(({ locals, body }) => sized(list([[...number(locals), I32]]).concat(body, END)));
  return new Uint8Array(
    HEADER.concat(
      section(SECTION.types, [SIGNATURE]),
      section(SECTION.imports, imports),
      section(SECTION.functions, signatures),
      section(SECTION.exports, exports),
      section(SECTION.code, bodies),
    ),
  );
}
