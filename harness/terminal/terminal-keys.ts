// From what a terminal sends to the key words that INT 16h would give.
import { KEY, keyFor, scanCodeOf } from '../../bios/services/keys.ts';
import { codeOf } from '../../roms/code-page-437.ts';

const ESC = '\x1b';
/** What follows Esc in a sequence: the Linux console's function keys, or parameters and a final character. */
const SEQUENCE = /^(?:\[\[[A-E]|\[[0-?]*[$@-~]|O\d*[@-~])/;
const UNFINISHED = /^(?:\[\[|\[[0-?]*|O\d*)?$/;

/** Each key's sequences, in xterm, VT220, rxvt and the Linux console, less any modifier. */
const SEQUENCES: readonly (readonly [key: number, ...sequences: string[]])[] = [
  [KEY.up, '[A', 'OA'],
  [KEY.down, '[B', 'OB'],
  [KEY.right, '[C', 'OC'],
  [KEY.left, '[D', 'OD'],
  [KEY.home, '[H', 'OH', '[1~', '[7~'],
  [KEY.end, '[F', 'OF', '[4~', '[8~'],
  [KEY.insert, '[2~'],
  [KEY.delete, '[3~'],
  [KEY.pgup, '[5~'],
  [KEY.pgdn, '[6~'],
  [KEY.enter, 'OM'],
  [KEY.f1, 'OP', '[11~', '[[A'],
  [KEY.f2, 'OQ', '[12~', '[[B'],
  [KEY.f3, 'OR', '[13~', '[[C'],
  [KEY.f4, 'OS', '[14~', '[[D'],
  [KEY.f5, '[15~', '[[E'],
  [KEY.f6, '[17~'],
  [KEY.f7, '[18~'],
  [KEY.f8, '[19~'],
  [KEY.f9, '[20~'],
  [KEY.f10, '[21~'],
];
const KEYS_BY_SEQUENCE = new Map(SEQUENCES.flatMap(([key, ...sequences]) => sequences.map((each) => [each, key])));

const WITH_CTRL: ReadonlyMap<number, number> = new Map([
  [KEY.pgup, KEY['ctrl+pgup']],
  [KEY.pgdn, KEY['ctrl+pgdn']],
  [KEY.left, 0x7300],
  [KEY.right, 0x7400],
  [KEY.end, 0x7500],
  [KEY.home, 0x7700],
]);
const MODIFIER = { alt: 2, ctrl: 4 } as const;

const CONTROL_KEYS: ReadonlyMap<string, number> = new Map([
  ['\r', KEY.enter],
  ['\n', KEY.enter],
  ['\t', KEY.tab],
  ['\b', KEY.backspace],
  ['\x7f', KEY.backspace],
]);

/** Alt serves for Ctrl here, because many terminals keep Ctrl+PgUp and Ctrl+PgDn for their tabs. */
function sequenceKey(sequence: string): number | undefined {
  const [parameter = '', modifiers = 1] = /(?:(?<=\[)1(?=;\d+[A-Z]))?;(\d+)/.exec(sequence) ?? [];
  const key = KEYS_BY_SEQUENCE.get(sequence.replace(parameter, '').replace('^', '~'));
  const withCtrl = sequence.endsWith('^') || (Number(modifiers) - 1) & (MODIFIER.ctrl | MODIFIER.alt);
  return key && withCtrl ? WITH_CTRL.get(key) : key;
}

function characterKey(character: string): number | undefined {
  const code = codeOf(character);
  if (code !== undefined) return keyFor(code);
  if (CONTROL_KEYS.has(character) || character >= ' ') return CONTROL_KEYS.get(character);
  const control = character.charCodeAt(0);
  return control === 0 ? undefined : (scanCodeOf(keyFor(control + 0x40)) << 8) | control;
}

/** Keys that the PC does not have are dropped. */
export class TerminalKeys {
  private unfinished = '';
  private afterReturn = false;

  /** Whether the input so far ends in what may be the start of a sequence. If no more comes soon, call `flush`. */
  get isUnfinished(): boolean {
    return this.unfinished !== '';
  }

  decode(input: string): number[] {
    // A pasted CR LF is one Enter.
    const text = (this.afterReturn ? input.replace(/^\n/, '') : input).replaceAll('\r\n', '\r').normalize('NFC');
    this.afterReturn = input.endsWith('\r');
    const [plain, ...escaped] = (this.unfinished + text).split(ESC);
    this.unfinished = escaped.length > 0 && UNFINISHED.test(escaped[escaped.length - 1]) ? ESC + escaped.pop() : '';
    return [...Array.from(plain, characterKey), ...escaped.flatMap(keysAfterEsc)].filter((key) => key !== undefined);
  }

  /** No more is coming, so an Esc was the key itself. */
  flush(): number[] {
    const keys = this.unfinished === ESC ? [KEY.esc] : [];
    this.unfinished = '';
    return keys;
  }
}

function keysAfterEsc(text: string): (number | undefined)[] {
  const [sequence] = SEQUENCE.exec(text) ?? [];
  if (sequence) return [sequenceKey(sequence), ...Array.from(text.slice(sequence.length), characterKey)];
  if (!/^[a-z]/i.test(text)) return [KEY.esc, ...Array.from(text, characterKey)];
  const withAlt = scanCodeOf(keyFor(text.charCodeAt(0))) << 8;
  return [withAlt, ...Array.from(text.slice(1), characterKey)];
}
