// BASIC's INPUT statement: a prompt, the line editor, and the same again until the line is valid.
import type { Coroutine } from '../../../bios/coroutine.ts';
import type { Machine } from '../../../bios/machine.ts';
import { LineEditor } from './line-editor.ts';
import type { BasicScreen } from './screen.ts';
import { fitsInteger, numericValue, textValue } from './values.ts';

interface Terminal {
  readonly machine: Machine;
  readonly screen: BasicScreen;
}

export function* inputText({ machine, screen }: Terminal, prompt: string): Coroutine<string> {
  for (;;) {
    const value = textValue(yield* new LineEditor(machine, screen.print(prompt)).read());
    screen.newLine();
    if (value !== undefined) return value;
    redo(screen);
  }
}

export function* inputInteger(
  { machine, screen }: Terminal,
  prompt: string,
  afterEnter: 'newLine' | 'stay',
): Coroutine<number> {
  for (;;) {
    const value = numericValue(yield* new LineEditor(machine, screen.print(prompt).type('? ')).read());
    if (afterEnter === 'newLine') screen.newLine();
    if (value !== undefined && fitsInteger(value)) return value;
    if (value !== undefined) screen.type('Overflow').newLine();
    redo(screen);
  }
}

function redo(screen: BasicScreen): void {
  screen.type('?Redo from start').newLine();
}
