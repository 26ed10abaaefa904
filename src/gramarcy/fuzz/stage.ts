// What Gramarcy is waiting for, read from the port's screen as a person would read it.
import type { Session } from '../../../harness/session.ts';
import { textOf } from '../../../roms/bytes.ts';

export type Stage =
  'menu' | 'yesOrNo' | 'name' | 'length' | 'worksheet' | 'deletion' | 'anyKey' | 'anotherRound' | 'reader' | 'exit';

const NAME_PROMPT = 'Type your name: ';
const NAME_LIMIT_MARK = '\x11';
const BLINK = 0x80;
/** What DOSBox treats otherwise than DOS does, and the codes that js-dos cannot keep in a file's name. */
const DEPARTING_NAME = /[*?+\x9d\xa0\xbd\xe5\xf6\xff]|^\s*"\s|^[\s"]*(c:)?[\\/]?(con|prn|aux|nul|lpt[1-3]|com[1-4])\b/i;

/** All the rows, end to end. */
export function textOn(session: Session): string {
  return textOf(session.text()?.characters ?? new Uint8Array());
}

export function stageOf(session: Session): Stage {
  const screen = session.text();
  const shows = (words: string): boolean => textOn(session).includes(words);
  const isNarrow = screen?.columns === 40;
  if (session.pause?.kind === 'waiting' && session.pause.watchesClock) {
    return shows('as shareware') ? 'exit' : 'worksheet';
  }
  if (screen?.cursor.visible) {
    if (isNarrow) return 'name';
    return shows('What word length') ? 'length' : 'deletion';
  }
  if (!isNarrow) return shows('Press any key') ? 'anyKey' : 'reader';
  if (shows('Welcome to Gramarcy')) return 'menu';
  if (shows('(Y/N)')) return 'yesOrNo';
  return shows('Press ESC to end') ? 'anotherRound' : 'anyKey';
}

/** Names the deliberate departure, if any. A name counts as soon as it is typed, even if more letters were to follow. */
export function departureOf(session: Session): string | undefined {
  const text = textOn(session);
  const hasNoNewLine = text.includes('SUMMARY of') && !session.text()?.attributes.some((each) => each & BLINK);
  if (hasNoNewLine) return 'tie with the ninth line';
  return DEPARTING_NAME.test(nameBeingTyped(session)) ? 'file name' : undefined;
}

/** Blanks at its end count only as far as the cursor. */
function nameBeingTyped(session: Session): string {
  const screen = session.text();
  const text = textOn(session).replace(NAME_LIMIT_MARK, ' ').replaceAll('\0', ' ');
  const prompt = text.lastIndexOf(NAME_PROMPT);
  if (!screen?.cursor.visible || prompt < 0) return '';
  const cursor = screen.cursor.row * screen.columns + screen.cursor.column;
  return text.slice(prompt + NAME_PROMPT.length, Math.max(cursor, text.trimEnd().length));
}
