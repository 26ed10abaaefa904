// How the original reads what is typed: BASIC's INPUT, and its own capitals. `undefined` means that the line is invalid.

const DECIMAL = /^([+-]?)(\d*)(?:\.(\d*))?/;
const HEXADECIMAL_OR_OCTAL = /^&(?:h([\da-f]*)|o?([0-7]*))/i;
/** It may follow digits of any base, and an exponent is always of ten (recording fuzz-number-suffixes). */
const TYPE_OR_EXPONENT = /^(?:[%#!]|[ed]([+-]?)(\d*))?/i;
const LARGEST_EXPONENT = 38;
/** Any line of digits rounds to 0 well before this. */
const SMALLEST_EXPONENT = -999;
const LARGEST_WORD = 0xffff;

const INTEGER_RANGE = { least: -32_768, most: 32_767 } as const;

export function textValue(line: string): string | undefined {
  const text = line.replace(/^ +| +$/g, '');
  if (text.startsWith('"')) return /^"([^"]*)"?$/.exec(text)?.[1];
  return text.includes(',') ? undefined : text;
}

/** The value is rounded to a whole number. One too large for an integer is given even if what follows it is invalid. */
export function numericValue(line: string): number | undefined {
  const text = line.replaceAll(' ', '');
  const { value, length } = scanNumber(text);
  return length === text.length || !fitsInteger(value) ? value : undefined;
}

/** The same, but whatever follows the number is ignored. */
export function leadingNumber(text: string): number {
  return scanNumber(text).value;
}

function scanNumber(text: string): { value: number; length: number } {
  const { digits, places, length: digitsLength } = scanDigits(text);
  const [suffix, exponentSign = '', exponent = ''] = TYPE_OR_EXPONENT.exec(text.slice(digitsLength)) ?? [''];
  const length = digitsLength + suffix.length;
  const power = Number(`${exponentSign}0${exponent}`) - places;
  // The power of ten is worked out first, so even 0e39 overflows.
  if (digits === undefined || power > LARGEST_EXPONENT) return { value: Number.POSITIVE_INFINITY, length };
  const value = Number(`${digits}e${Math.max(power, SMALLEST_EXPONENT)}`);
  const magnitude = Math.round(Math.abs(value));
  return { value: value < 0 ? 0 - magnitude : magnitude, length };
}

/** Gives signed decimal digits, `places` of which follow the point. There are none for a word that has overflowed. */
function scanDigits(text: string): { digits?: string; places: number; length: number } {
  const based = HEXADECIMAL_OR_OCTAL.exec(text);
  if (!based) {
    const [{ length }, sign, whole, fraction = ''] = DECIMAL.exec(text) ?? [''];
    return { digits: `${sign}0${whole}${fraction}`, places: fraction.length, length };
  }
  const [{ length }, hexadecimal, octal] = based;
  const word = Number(hexadecimal ? `0x${hexadecimal}` : `0o0${octal ?? ''}`);
  return { digits: word > LARGEST_WORD ? undefined : `${(word << 16) >> 16}`, places: 0, length };
}

export function fitsInteger(value: number): boolean {
  return value >= INTEGER_RANGE.least && value <= INTEGER_RANGE.most;
}

/** The original's idea of upper case: every code above Z drops by 32, punctuation included. */
export function fold(text: string): string {
  return text.replace(/[[-\xff]/g, (character) => String.fromCharCode(character.charCodeAt(0) - 32));
}
