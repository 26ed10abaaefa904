import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { KEY, keyFor } from '../../../bios/services/keys.ts';
import type { Guide, LabelledKey } from '../../../harness/definition.ts';
import { pressKey } from '../input/keyboard.ts';

const CHARACTER_ROWS = ['1234567890', 'qwertyuiop', 'asdfghjkl', 'zxcvbnm'];
const BOTTOM_ROW: readonly LabelledKey[] = [
  ['Esc', KEY.esc],
  ['Space', KEY.space],
  ['Backspace', KEY.backspace],
  ['Enter', KEY.enter],
];

/** A press on a key must leave the focus on the screen. */
function keepFocus(event: Event): void {
  event.preventDefault();
}

export function OnScreenKeys({ guide }: { guide: Guide }): JSX.Element {
  const capitals = useSignal(guide.wantsCapitals ?? false);
  const characterKeys = CHARACTER_ROWS.map((row) =>
    Array.from(
      capitals.value ? row.toUpperCase() : row,
      (character): LabelledKey => [character, keyFor(character.charCodeAt(0))],
    ),
  );
  const toggleCapitals = (): void => {
    capitals.value = !capitals.value;
  };
  return (
    <fieldset class="keys" aria-label="On-screen keys" data-repeats="true" onMouseDown={keepFocus}>
      {[guide.extraKeys, ...characterKeys, BOTTOM_ROW].map((row, index) => (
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
