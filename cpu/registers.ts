// The 8088's registers and flags, by Intel's names.

/** Where each register lies among the words. The first eight and the next four are in the order of their encodings. */
export const REGISTER = {
  ...{ ax: 0, cx: 1, dx: 2, bx: 3, sp: 4, bp: 5, si: 6, di: 7 },
  ...{ es: 8, cs: 9, ss: 10, ds: 11 },
  ...{ ip: 12, flags: 13 },
} as const;

export type RegisterName = keyof typeof REGISTER;
export type RegisterValues = Record<RegisterName, number>;

export const REGISTER_NAMES = Object.keys(REGISTER) as RegisterName[];
/** These are in the order in which they lie among the bytes, which is not that of their encodings. */
export const BYTE_REGISTER_NAMES = ['al', 'ah', 'cl', 'ch', 'dl', 'dh', 'bl', 'bh'] as const;

/** The chip keeps the offset that it last worked out. It shows when an instruction needs memory and is given a register. */
export const LAST_OFFSET = 14;
/** This word is always 0. It stands for the base or index that an address does not have. */
export const NO_REGISTER = 15;

export const FLAG = {
  carry: 0x0001,
  parity: 0x0004,
  auxiliaryCarry: 0x0010,
  zero: 0x0040,
  sign: 0x0080,
  trap: 0x0100,
  interrupt: 0x0200,
  direction: 0x0400,
  overflow: 0x0800,
} as const;

/** Arithmetic sets these six. */
export const STATUS_FLAGS = FLAG.carry | FLAG.parity | FLAG.auxiliaryCarry | FLAG.zero | FLAG.sign | FLAG.overflow;
const ALL_FLAGS = STATUS_FLAGS | FLAG.trap | FLAG.interrupt | FLAG.direction;
/** Programs tell an 8088 from a 286 by the top four of these. */
const ALWAYS_SET = 0xf002;

// biome-ignore format: a register to a line reads as a table
export class Registers {
  readonly words = new Uint16Array(NO_REGISTER + 1);
  readonly bytes = new Uint8Array(this.words.buffer);

  constructor() {
    this.flags = 0;
  }

  get ax(): number { return this.words[0]; }  set ax(word: number) { this.words[0] = word; }
  get cx(): number { return this.words[1]; }  set cx(word: number) { this.words[1] = word; }
  get dx(): number { return this.words[2]; }  set dx(word: number) { this.words[2] = word; }
  get bx(): number { return this.words[3]; }  set bx(word: number) { this.words[3] = word; }
  get sp(): number { return this.words[4]; }  set sp(word: number) { this.words[4] = word; }
  get bp(): number { return this.words[5]; }  set bp(word: number) { this.words[5] = word; }
  get si(): number { return this.words[6]; }  set si(word: number) { this.words[6] = word; }
  get di(): number { return this.words[7]; }  set di(word: number) { this.words[7] = word; }

  get es(): number { return this.words[8]; }   set es(word: number) { this.words[8] = word; }
  get cs(): number { return this.words[9]; }   set cs(word: number) { this.words[9] = word; }
  get ss(): number { return this.words[10]; }  set ss(word: number) { this.words[10] = word; }
  get ds(): number { return this.words[11]; }  set ds(word: number) { this.words[11] = word; }
  get ip(): number { return this.words[12]; }  set ip(word: number) { this.words[12] = word; }

  get al(): number { return this.bytes[0]; }  set al(byte: number) { this.bytes[0] = byte; }
  get ah(): number { return this.bytes[1]; }  set ah(byte: number) { this.bytes[1] = byte; }
  get cl(): number { return this.bytes[2]; }  set cl(byte: number) { this.bytes[2] = byte; }
  get ch(): number { return this.bytes[3]; }  set ch(byte: number) { this.bytes[3] = byte; }
  get dl(): number { return this.bytes[4]; }  set dl(byte: number) { this.bytes[4] = byte; }
  get dh(): number { return this.bytes[5]; }  set dh(byte: number) { this.bytes[5] = byte; }
  get bl(): number { return this.bytes[6]; }  set bl(byte: number) { this.bytes[6] = byte; }
  get bh(): number { return this.bytes[7]; }  set bh(byte: number) { this.bytes[7] = byte; }

  get flags(): number { return this.words[13]; }
  set flags(word: number) { this.words[13] = (word & ALL_FLAGS) | ALWAYS_SET; }

  get carry(): boolean { return this.has(FLAG.carry); }
  set carry(on: boolean) { this.setFlag(FLAG.carry, on); }
  get zero(): boolean { return this.has(FLAG.zero); }
  set zero(on: boolean) { this.setFlag(FLAG.zero, on); }
  get interruptsEnabled(): boolean { return this.has(FLAG.interrupt); }
  set interruptsEnabled(on: boolean) { this.setFlag(FLAG.interrupt, on); }

  has(flag: number): boolean {
    return (this.flags & flag) !== 0;
  }

  setFlag(flag: number, on: boolean): void {
    this.setFlags(flag, on ? flag : 0);
  }

  /** The flags in `which` take their values from `values`, and the rest stay. */
  setFlags(which: number, values: number): void {
    this.flags = (this.flags & ~which) | (values & which);
  }
}
