import { KEY } from '../../../bios/services/keys.ts';
import { formatKey } from '../../../harness/scenario/notation.ts';
import { currentRun, enter } from '../model/playback.ts';
import { biosKey, characterKey } from './bios-key.ts';

/** Caps Lock can change while the page is not looking, so every key and click brings the machine up to date. */
export function followCapsLock(event: KeyboardEvent | MouseEvent): void {
  const run = currentRun.peek();
  const capsLock = event.getModifierState('CapsLock');
  const held = run?.live.held.findLast((step) => 'capsLock' in step);
  if (run && !run.isRewound && capsLock !== (held?.capsLock ?? run.session.machine.keyboard.capsLock))
    enter({ capsLock });
}

export function pressKey(key: number): void {
  enter({ keys: formatKey(key) });
}

/** Gives true if the key went to the machine and not to the browser. */
export function takeKeyEvent(event: KeyboardEvent): boolean {
  followCapsLock(event);
  const key = biosKey(event);
  if (key === undefined) return false;
  event.preventDefault();
  pressKey(key);
  return true;
}

/** Pasting and the keyboards of phones give text and not keys, so this types it. */
export function typeText(text: string): void {
  for (const character of text.normalize('NFC').replace(/\r\n?/g, '\n')) {
    const key = character === '\n' ? KEY.enter : characterKey(character);
    if (key !== undefined) pressKey(key);
  }
}
