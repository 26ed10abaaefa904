import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { KEY, keyFor } from '../../../bios/services/keys.ts';
import type { ProgramName } from '../../../roms/release.ts';
import { pressKey } from '../input/keyboard.ts';

type Key = readonly [label: string, key: number];

const CHARACTER_ROWS = ['1234567890', 'qwertyuiop', 'asdfghjkl', 'zxcvbnm'];
const ARROWS: readonly Key[] = [
  ['←', KEY.left],
  ['↑', KEY.up],
  ['↓', KEY.down],
  ['→', KEY.right],
];

const SPECIAL_KEYS: Readonly<Record<ProgramName, readonly Key[]>> = {
  scramble: [['F1', KEY.f1], ['F2', KEY.f2], ['F3', KEY.f3], ['F4', KEY.f4], ['F5', KEY.f5], ['F6', KEY.f6], ...ARROWS],
  gramarcy: [
    ['Tab', KEY.tab],
    ['PgUp', KEY.pgup],
    ['PgDn', KEY.pgdn],
    ['^PgUp', KEY['ctrl+pgup']],
    ['^PgDn', KEY['ctrl+pgdn']],
    ['Alt+P', KEY['alt+p']],
  ],
  bag: [],
};

const BOTTOM_ROW: readonly Key[] = [
  ['Esc', KEY.esc],
  ['Space', KEY.space],
  ['Backspace', KEY.backspace],
  ['Enter', KEY.enter],
];

/** So that the screen keeps the focus. */
function keepFocus(event: Event): void {
  event.preventDefault();
}

export function OnScreenKeys({ program }: { program: ProgramName }): JSX.Element {
  const capitals = useSignal(program === 'bag');
  const characterKeys = CHARACTER_ROWS.map((row) =>
    Array.from(
      capitals.value ? row.toUpperCase() : row,
      (character): Key => [character, keyFor(character.charCodeAt(0))],
    ),
  );
  const toggleCapitals = (): void => {
    capitals.value = !capitals.value;
  };
  return (
    <fieldset class="keys" aria-label="On-screen keys" onMouseDown={keepFocus}>
      {[SPECIAL_KEYS[program], ...characterKeys, BOTTOM_ROW].map((row, index) => (
        <div key={index}>
          {index === CHARACTER_ROWS.length && (
            <button type="button" aria-pressed={capitals.value} onClick={toggleCapitals}>
              Caps
            </button>
          )}
          {row.map(([label, key]) => (
            <button type="button" key={label} onClick={() => pressKey(key)}>
              {label}
            </button>
          ))}
        </div>
      ))}
    </fieldset>
  );
}
