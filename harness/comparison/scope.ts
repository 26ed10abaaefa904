// What a comparison looked at and what it did not. "Identical" claims no more than the first.
import type { Output, Screen } from '../side.ts';
import { modeOf } from './screens.ts';

export const NOT_COMPARED = 'Sound, border colour and timing are not compared.';

/** Each kind of thing that two sides could differ in, as the JSON names it and as a report does. */
export const ASPECTS = {
  screen: 'screens',
  mode: 'the video mode',
  printer: 'the printout',
  transcript: 'the transcript',
  file: 'written files',
  deletion: 'deleted files',
  ending: 'whether the program has ended',
  'between-checks': 'the moment after every input',
  glyphs: 'the shapes of text characters',
  'cursor-shape': "the cursor's shape",
  sound: 'sound',
  border: 'the border colour',
  timing: 'timing',
} as const;

export type Aspect = keyof typeof ASPECTS;

export interface Sides<Each> {
  readonly original: Each;
  readonly port: Each;
}

/** Gathers what has been compared. A thing counts only if both sides told it every time. */
export class Scope {
  private readonly always = new Map<Aspect, boolean>();

  note(aspect: Aspect, isCompared = true): void {
    this.always.set(aspect, isCompared && (this.always.get(aspect) ?? true));
  }

  noteScreens({ original, port }: Sides<Screen>): void {
    this.note('screen');
    this.note('mode', modeOf(original) !== undefined && modeOf(port) !== undefined);
    this.note('glyphs', !port.text || !(original.hasUsersGlyphs || port.hasUsersGlyphs));
  }

  noteOutputs({ original, port }: Sides<Output>): void {
    this.note('printer');
    this.note('file');
    if (original.transcript || port.transcript) this.note('transcript');
    this.note('deletion', original.deleted !== undefined && port.deleted !== undefined);
    this.note('ending', original.hasEnded !== undefined && port.hasEnded !== undefined);
  }

  get compared(): Aspect[] {
    return (Object.keys(ASPECTS) as Aspect[]).filter((aspect) => this.always.get(aspect));
  }
}

/** A transcript is not listed as missing, since most programs have none. */
export function notCompared(compared: readonly Aspect[]): Aspect[] {
  return (Object.keys(ASPECTS) as Aspect[]).filter((aspect) => aspect !== 'transcript' && !compared.includes(aspect));
}
