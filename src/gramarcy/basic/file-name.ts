// How BASIC turns the text given to OPEN into a name for DOS, and what DOSBox makes of that.
import { isDosName, upperCaseName } from '../../../roms/disk.ts';
import { FatalError } from './errors.ts';

const BASE_LENGTH = 8;
const FULL_LENGTH = 11;
/** The drive that the program runs on, or its root. */
const HERE = /^(c:)?[\\/]?/i;
const OTHER_DRIVE = /^[a-z]:/i;
const DEVICE = /^(CON|PRN|AUX|NUL|LPT[1-3]|COM[1-4])(\.|$)/;
/** DOSBox takes only these six codes above 7F. */
const FOREIGN_CHARACTER = /[^ -~\x9d\xa0\xbd\xe5\xf6\xff]/;

/** Gives undefined if DOS refuses the name. One that BASIC itself refuses is a fatal error in that line. */
export function dosNameOf(text: string, line: number): string | undefined {
  const drive = OTHER_DRIVE.exec(text)?.[0] ?? '';
  const packed = pack(text.slice(drive.length));
  if (packed === undefined) throw new FatalError('Bad file number', line);
  const spelled = `${drive}${packed.slice(0, BASE_LENGTH)}.${packed.slice(BASE_LENGTH)}`;
  const name = upperCaseName(spelled.replaceAll(' ', '').replace(HERE, ''));
  return isDosName(name) && !FOREIGN_CHARACTER.test(name) ? name : undefined;
}

export function isDevice(dosName: string): boolean {
  return DEVICE.test(dosName);
}

/** Eight characters and three. A long name runs on into the extension, and whatever follows that is ignored. */
function pack(text: string): string | undefined {
  let packed = '';
  for (const character of text) {
    if (packed.length === FULL_LENGTH) break;
    if (character < ' ') return undefined;
    if (character !== '.') packed += character;
    else if (packed === '' || packed.length > BASE_LENGTH) return undefined;
    else packed = packed.padEnd(BASE_LENGTH);
  }
  return packed;
}
