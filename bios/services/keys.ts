// BIOS key words, as INT 16h delivers them on a US keyboard: the scan code, then the character.

export const KEY = {
  enter: 0x1c0d,
  esc: 0x011b,
  tab: 0x0f09,
  backspace: 0x0e08,
  space: 0x3920,
  up: 0x4800,
  down: 0x5000,
  left: 0x4b00,
  right: 0x4d00,
  home: 0x4700,
  end: 0x4f00,
  pgup: 0x4900,
  pgdn: 0x5100,
  insert: 0x5200,
  delete: 0x5300,
  f1: 0x3b00,
  f2: 0x3c00,
  f3: 0x3d00,
  f4: 0x3e00,
  f5: 0x3f00,
  f6: 0x4000,
  f7: 0x4100,
  f8: 0x4200,
  f9: 0x4300,
  f10: 0x4400,
  'ctrl+pgup': 0x8400,
  'ctrl+pgdn': 0x7600,
  'alt+p': 0x1900,
} as const;

/** @internal The keys that type characters, in runs of scan codes. */
export const CHARACTER_KEYS: readonly (readonly [firstScanCode: number, plain: string, shifted: string])[] = [
  [0x02, '1234567890-=', '!@#$%^&*()_+'],
  [0x10, 'qwertyuiop[]', 'QWERTYUIOP{}'],
  [0x1e, "asdfghjkl;'`", 'ASDFGHJKL:"~'],
  [0x2b, '\\zxcvbnm,./', '|ZXCVBNM<>?'],
  [0x39, ' ', ' '],
];

const SCAN_CODES = new Map(
  CHARACTER_KEYS.flatMap(([first, ...faces]) =>
    faces.flatMap((face) => Array.from(face, (character, index) => [character.charCodeAt(0), first + index] as const)),
  ),
);

/** The key that types this code. One that is on no key is typed with Alt and the keypad, and has no scan code. */
export function keyFor(code: number): number {
  return ((SCAN_CODES.get(code) ?? 0) << 8) | code;
}

/** Gives 0 for an extended key, such as an arrow or a function key. */
export function characterOf(key: number): number {
  return key & 0xff;
}

export function scanCodeOf(key: number): number {
  return key >> 8;
}

/** Programs tell characters apart by their codes alone: Ctrl+M is Enter to them. */
export function isKey(key: number, wanted: number): boolean {
  return characterOf(wanted) === 0 ? key === wanted : characterOf(key) === characterOf(wanted);
}
