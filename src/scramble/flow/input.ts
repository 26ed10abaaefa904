// Keys and clicks, as every state of the program reads them.
import { type Coroutine, WAITING, type Work } from '../../../bios/coroutine.ts';
import type { Machine } from '../../../bios/machine.ts';
import { characterOf, scanCodeOf } from '../../../bios/services/keys.ts';
import type { Point } from '../../../bios/services/mouse/mouse.ts';
import { contains, type Rectangle } from '../screen/rectangle.ts';

/** A character's code, or an extended key's BIOS word. Capitals are folded to lower case. */
export type Key = number;

interface KeyEvent {
  readonly key: Key;
  /** A capital is still one here. */
  readonly asTyped: number;
}

export type UserEvent = KeyEvent | { readonly click: Point };

/** One of the things that a dialog offers. Keys are characters or BIOS key words. */
export interface Choice<Value> {
  readonly value: Value;
  readonly keys: readonly (string | number)[];
  readonly area?: Rectangle;
}

export function keyOf(name: string | number): Key {
  return typeof name === 'string' ? name.charCodeAt(0) : characterOf(name) || name;
}

function takeKey({ console }: Machine): KeyEvent | undefined {
  const code = console.poll();
  if (code === undefined) return undefined;
  const asTyped = code === 0 ? (console.poll() ?? 0) << 8 : code;
  return { key: asTyped >= 0x41 && asTyped <= 0x5a ? asTyped + 32 : asTyped, asTyped };
}

/** A look at the keyboard while the program is busy, after that work. */
export function* pollKey(machine: Machine, work?: Work): Coroutine<Key | undefined> {
  yield { kind: 'poll', work };
  return takeKey(machine)?.key;
}

/** Codes of 128 and above do not count. */
export function isAnyKey(key: Key): boolean {
  return characterOf(key) < 0x80 && scanCodeOf(key) < 0x80;
}

/** Only presses count, and several since the last look are one. */
export function takeEvent(machine: Machine): UserEvent | undefined {
  const key = takeKey(machine);
  if (key) return key;
  const click = machine.mouse.presses('left');
  return click.count > 0 ? { click } : undefined;
}

export function* nextEvent(machine: Machine): Coroutine<UserEvent> {
  for (;;) {
    const event = takeEvent(machine);
    if (event) return event;
    yield WAITING;
  }
}

export function chosenBy<Value>(event: UserEvent, choices: readonly Choice<Value>[]): Value | undefined {
  return choices.find(({ keys, area }) =>
    'key' in event ? keys.some((name) => keyOf(name) === event.key) : area && contains(area, event.click),
  )?.value;
}

/** Waits for one of the choices, ignoring everything else. */
export function* choose<Value>(machine: Machine, choices: readonly Choice<Value>[]): Coroutine<Value> {
  for (;;) {
    const value = chosenBy(yield* nextEvent(machine), choices);
    if (value !== undefined) return value;
  }
}

export function* anyKeyOrClick(machine: Machine): Coroutine {
  for (;;) {
    const event = yield* nextEvent(machine);
    if ('click' in event || isAnyKey(event.key)) return;
  }
}
