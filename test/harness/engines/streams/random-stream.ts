// Seeded streams. Every opcode, and every member of a group, takes its turn with random bytes after it.
import { decode } from '../../../../cpu/decode.ts';
import { disassemble } from '../../../../cpu/disassemble.ts';
import type { Instruction } from '../../../../cpu/instruction.ts';
import { OPCODES, PREFIX } from '../../../../cpu/opcodes.ts';
import { FLAG, REGISTER } from '../../../../cpu/registers.ts';
import { Dice } from '../../../../harness/fuzz/dice.ts';
import { wordBytes } from '../calls.ts';
import { ADDRESS, CODE_SEGMENT, VECTORS } from './layout.ts';
import { Rehearsal, STRING } from './rehearsal.ts';

/** `reg` chooses a member of a group. */
export interface Form {
  readonly opcode: number;
  readonly reg?: number;
}

export const FORMS = Object.entries(OPCODES).flatMap(([key, row]): Form[] =>
  'forms' in row ? row.forms.map((_, reg) => ({ opcode: Number(key), reg })) : [{ opcode: Number(key) }],
);

const mnemonicOf = ({ opcode, reg = 0 }: Form) => decode((at) => [opcode, reg << 3][at] ?? 0, 0).mnemonic;
/** One of these may come straight before an instruction, which then gets flags that no PUSHF has had worked out. */
const SETTERS = FORMS.filter(
  (form) =>
    /^(add|or|adc|sbb|and|sub|xor|cmp|test|inc|dec|neg)$/.test(mnemonicOf(form)) || [0xd0, 0xd1].includes(form.opcode),
);

/** These have many cases to one opcode, so they get three turns. HLT gets none, since it would wait for ever. */
const MANY_CASES = /^(da[as]|aa[asm]|i?div|j(?!mp).*|loopn?e|into|(movs|cmps|stos|lods|scas)[bw])$/;
const TURNS = FORMS.filter((form) => mnemonicOf(form) !== 'hlt').flatMap((form) =>
  MANY_CASES.test(mnemonicOf(form)) ? [form, form, form] : [form],
);

const TRIES = 20;
const EDGES = [0, 0, 0, 1, 0x0f, 0x10, 0x7f, 0x80, 0x99, 0x9a, 0xfe, 0xff, 0xff];
const OVERRIDES = [PREFIX.es, PREFIX.cs, PREFIX.ss, PREFIX.ds];
/** Neither PC has a device here. */
const EMPTY_PORT = 0xe8;
const { ax: AX, cx: CX, dx: DX } = REGISTER;

/** `not di`. A transfer that is made skips it. */
const MARK = [0xf7, 0xd7];
/** `mov bp, sp`, `and word [bp], 0FFFh`. */
const CLEAR_TOP_OF_PUSHED_FLAGS = [0x89, 0xe5, 0x81, 0x66, 0x00, 0xff, 0x0f];
const JMP_SHORT = 0xeb;
const MOV_CL = 0xb1;
const NOP = 0x90;
const POPF = 0x9d;

const load = (register: number, word: number) => [0xb8 + register, ...wordBytes(word)];
const push = (word: number) => [...load(AX, word), 0x50];

class Composer {
  constructor(private readonly dice: Dice) {}

  byte() {
    return this.dice.chance(0.5) ? this.dice.pick(EDGES) : this.dice.between(0, 0xff);
  }

  word() {
    return this.byte() | (this.byte() << 8);
  }

  /** It comes in runs, so that comparisons of strings go on for a while. */
  data() {
    const data = new Uint8Array(ADDRESS.log - ADDRESS.data);
    for (let at = 0; at < data.length; ) {
      const length = this.dice.chance(0.1) ? this.dice.between(2, 16) : 1;
      data.fill(this.byte(), at, at + length);
      at += length;
    }
    return data;
  }

  everyRegister() {
    const registers = [0, 1, 2, 3, 4, 5, 6, 7].flatMap((register) => load(register, this.word()));
    return [...load(REGISTER.sp, 0), ...this.anyFlags(), ...registers];
  }

  step(form: Form, offset: number) {
    const { dice } = this;
    const fresh = [dice.pick([AX, DX]), dice.between(0, 7)].filter(() => dice.chance(0.5));
    const start = [
      ...(dice.chance(0.3) ? this.anyFlags() : []),
      ...fresh.flatMap((register) => load(register, this.word())),
    ];
    if (dice.chance(0.3)) start.push(...this.instruction(dice.pick(SETTERS)));
    return [...start, ...this.prepared(this.instruction(form), offset + start.length)];
  }

  private anyFlags() {
    return [...push(this.dice.between(0, 0xffff) & ~FLAG.trap), POPF];
  }

  private instruction({ opcode, reg }: Form) {
    const { dice } = this;
    const modRm = reg === undefined ? dice.between(0, 0xff) : (dice.between(0, 0xff) & 0xc7) | (reg << 3);
    const prefixes = [0.3, 0.05].filter((chance) => dice.chance(chance)).map(() => dice.pick(OVERRIDES));
    const isString = STRING.test(mnemonicOf({ opcode }));
    if (dice.chance(isString ? 0.7 : 0.03)) {
      prefixes.splice(dice.between(0, prefixes.length), 0, dice.pick([PREFIX.repe, PREFIX.repne]));
    }
    if (dice.chance(0.02)) prefixes.unshift(PREFIX.lock);
    const bytes = [...prefixes, opcode, modRm, this.byte(), this.byte(), this.byte(), this.byte()];
    return bytes.slice(0, decoded(bytes).length);
  }

  /** Gives the instruction with whatever it needs round it. The whole will start at `offset`. */
  private prepared(bytes: number[], offset: number): number[] {
    const { dice } = this;
    const { mnemonic, operands, repeat } = decoded(bytes);
    const withLast = (byte: number) => [...bytes.slice(0, -1), byte];
    if (/^(call|jmp|ret|iret)/.test(mnemonic)) return this.transfer(bytes, offset);
    if (mnemonic.startsWith('loop') && dice.chance(0.5))
      return [...load(CX, dice.between(1, 9)), ...this.loop(withLast)];
    if (/^(loop|jcxz)/.test(mnemonic)) return [...load(CX, dice.pick([0, 1, 2, 5, 0x100])), ...this.branch(withLast)];
    if (mnemonic.startsWith('j')) return this.branch(withLast);
    if (repeat && STRING.test(mnemonic)) return [...load(CX, dice.pick([0, 1, 2, dice.between(3, 40)])), ...bytes];
    if (/^(r[oc][lr]|s[ah][lr])$/.test(mnemonic) && operands[1].kind === 'register') {
      return [MOV_CL, dice.between(0, dice.pick([2, 18, 33])), ...bytes];
    }
    switch (mnemonic) {
      case 'in':
      case 'out':
        return operands.some(({ kind }) => kind === 'immediate')
          ? withLast(EMPTY_PORT)
          : [...load(DX, EMPTY_PORT), ...bytes];
      case 'int':
        return withLast(dice.pick(VECTORS));
      case 'pushf':
        return [...bytes, ...CLEAR_TOP_OF_PUSHED_FLAGS];
      // It may set the trap flag.
      case 'popf':
        return [...bytes, NOP];
      case 'aam':
      case 'aad':
        return withLast(dice.pick([10, 0, this.byte(), this.byte()]));
      default:
        return bytes;
    }
  }

  /** It skips the mark, at once or by way of a jump behind it. It never loops, so a wrong condition cannot hang a stream. */
  private branch(withDistance: (distance: number) => number[]) {
    if (this.dice.chance(0.6)) return [...withDistance(MARK.length), ...MARK];
    const { length } = withDistance(0);
    return [JMP_SHORT, 2, JMP_SHORT, length + MARK.length, ...withDistance(-(length + 2) & 0xff), ...MARK];
  }

  /** The body leaves CX alone, so this always ends. */
  private loop(withDistance: (distance: number) => number[]): number[] {
    const body = this.instruction(this.dice.pick(SETTERS));
    if (/\bc[xlh]\b/.test(disassemble(decoded(body)))) return this.loop(withDistance);
    return [...body, ...withDistance(-(body.length + withDistance(0).length) & 0xff)];
  }

  /** It leads past the mark. A far one gets there under another segment, which it leaves in DX. */
  private transfer(bytes: number[], offset: number) {
    const instruction = decoded(bytes);
    const isFar = /f$|iret/.test(instruction.mnemonic);
    const paragraphs = isFar ? this.dice.between(1, 0x400) : 0;
    const flags = this.word();
    const aimedAt = (target: number) =>
      aimed(bytes, instruction, CODE_SEGMENT - paragraphs, target + 16 * paragraphs, flags);
    const landing = offset + aimedAt(0).length + MARK.length;
    // It is `mov dx, cs`, and a far jump to the byte after these seven.
    const comeBack = [0x8c, 0xca, 0xea, ...wordBytes(landing + 7), ...wordBytes(CODE_SEGMENT)];
    return [...aimedAt(landing), ...MARK, ...(isFar ? comeBack : [])];
  }
}

function decoded(bytes: readonly number[]) {
  return decode((at) => bytes[at] ?? 0, 0);
}

/** Puts the target wherever the transfer will look for it. */
function aimed(bytes: number[], { mnemonic, operands: [operand] }: Instruction, cs: number, ip: number, flags: number) {
  if (mnemonic === 'iret') return [...push(flags), ...push(cs), ...push(ip), ...bytes];
  if (mnemonic === 'retf') return [...push(cs), ...push(ip), ...bytes];
  if (mnemonic === 'retn') return [...push(ip), ...bytes];
  if (operand.kind === 'pointer') return [...bytes.slice(0, -4), ...wordBytes(ip), ...wordBytes(cs)];
  const opcodeAt = bytes.findIndex((byte) => OPCODES[byte]);
  const [opcode, modRm, ...displacement] = bytes.slice(opcodeAt);
  const prefixes = bytes.slice(0, opcodeAt);
  if (operand.kind === 'immediate') return [...prefixes, opcode, MARK.length, ...(opcode === JMP_SHORT ? [] : [0])];
  // Opcode C7h stores a word at the operand that the transfer's own ModR/M byte gives.
  const storeOffset = [...prefixes, 0xc7, modRm & 0xc7, ...displacement, ...wordBytes(ip)];
  if (operand.kind === 'register' || !mnemonic.endsWith('f')) return [...storeOffset, ...bytes];
  // The segment goes two bytes on, which takes a 16-bit displacement.
  const isDirect = (modRm & 0xc7) === 6;
  const next = [isDirect ? 6 : 0x80 | (modRm & 7), ...wordBytes((operand.displacement + 2) & 0xffff)];
  return [...storeOffset, ...prefixes, 0xc7, ...next, ...wordBytes(cs), ...bytes];
}

/** A form that only an 8088 has fails every try, and so is left out. */
export function randomStream(seed: number) {
  const name = `seed ${seed}`;
  const dice = new Dice(name);
  const composer = new Composer(dice);
  const rehearsal = new Rehearsal(name, composer.data());
  if (!rehearsal.add(composer.everyRegister())) throw new Error(`${name} cannot set its registers`);
  for (const forms = [...TURNS]; forms.length > 0; ) {
    const [form] = forms.splice(dice.between(0, forms.length - 1), 1);
    for (let tries = 0; tries < TRIES; tries++) if (rehearsal.add(composer.step(form, rehearsal.offset))) break;
  }
  return rehearsal.finish();
}
