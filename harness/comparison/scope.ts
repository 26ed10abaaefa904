// What a comparison looked at and what it did not. "Identical" claims no more than the first.
import type { ProbeQuirks } from '../definition.ts';
import type { EngineName } from '../engines.ts';
import type { Output, Screen } from '../side.ts';
import { modeOf } from './screens.ts';
import { countTones } from './sound.ts';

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
  animation: 'animations',
  glyphs: 'the shapes of text characters',
  'cursor-shape': "the cursor's shape",
  sound: 'sound',
  border: 'the border colour',
  palette: 'the palette registers',
  timing: 'timing',
} as const;

export type Aspect = keyof typeof ASPECTS;

const SETTINGS = ['cursor-shape', 'border', 'palette'] as const;

export interface Sides<Each> {
  readonly original: Each;
  readonly port: Each;
}

/** Gathers what has been compared. A thing counts only if both sides told it every time. */
export class Scope {
  private readonly always = new Map<Aspect, boolean>();
  private tonesSeen = 0;

  note(aspect: Aspect, isCompared = true): void {
    this.always.set(aspect, isCompared && (this.always.get(aspect) ?? true));
  }

  noteScreens({ original, port }: Sides<Screen>): void {
    this.note('screen');
    this.note('mode', modeOf(original) !== undefined && modeOf(port) !== undefined);
    this.note('glyphs', !port.text || !(original.hasUsersGlyphs || port.hasUsersGlyphs));
    for (const aspect of SETTINGS) this.note(aspect, original.settings !== undefined && port.settings !== undefined);
  }

  noteOutputs({ original, port }: Sides<Output>): void {
    this.note('printer');
    this.note('file');
    if (original.transcript || port.transcript) this.note('transcript');
    this.note('deletion', original.deleted !== undefined && port.deleted !== undefined);
    this.note('ending', original.hasEnded !== undefined && port.hasEnded !== undefined);
    this.note('animation', original.animation !== undefined && port.animation !== undefined);
    this.noteSounds([original.sound, port.sound]);
  }

  get compared(): Aspect[] {
    return (Object.keys(ASPECTS) as Aspect[]).filter((aspect) => this.always.get(aspect));
  }

  /** A side keeps only its latest tones, so it may have dropped some that were never looked at. */
  private noteSounds(sounds: readonly Output['sound'][]): void {
    this.note(
      'sound',
      sounds.every((sound) => sound !== undefined && sound.dropped <= this.tonesSeen),
    );
    this.tonesSeen = Math.max(this.tonesSeen, ...sounds.map((sound) => (sound ? countTones(sound) : 0)));
  }
}

/** A transcript is not listed as missing, since most programs have none. */
export function notCompared(compared: readonly Aspect[]): Aspect[] {
  return (Object.keys(ASPECTS) as Aspect[]).filter((aspect) => aspect !== 'transcript' && !compared.includes(aspect));
}

/** Of the things that `notComparedSentence` speaks of, gives those that an original on this engine can tell. */
export function toldBy(engine: EngineName, quirks: ProbeQuirks): Aspect[] {
  if (engine !== '8088') return [];
  return quirks.animation ? ['sound', ...SETTINGS, 'animation'] : ['sound', ...SETTINGS];
}

/**
 * Closes a verdict on one or more comparisons, given what each compared. The palette and the cursor's shape are told by
 * the same sides as the border, so the sentence leaves them to the full list.
 */
export function notComparedSentence(comparisons: readonly (readonly Aspect[])[]): string {
  const gaps = [
    { name: 'sound', times: comparisons.filter((compared) => !compared.includes('sound')).length },
    { name: 'border colour', times: comparisons.filter((compared) => !compared.includes('border')).length },
    { name: 'timing', times: comparisons.length },
  ];
  const where = (share: number): string => (share < comparisons.length ? ` for ${share} of ${comparisons.length}` : '');
  const shares = new Set([comparisons.length, ...gaps.map(({ times }) => times).filter((times) => times > 0)]);
  const sentences = Array.from(shares, (share) => {
    const names = gaps.filter(({ times }) => times === share).map(({ name }) => name);
    const subject = names.length > 1 ? `${names.slice(0, -1).join(', ')} and ${names.at(-1)} are` : `${names[0]} is`;
    return `${subject[0].toUpperCase()}${subject.slice(1)} not compared${where(share)}.`;
  });
  const unanimated = comparisons.filter((compared) => !compared.includes('animation')).length;
  if (unanimated > 0) sentences.push(`Animations are not compared${where(unanimated)}.`);
  return sentences.join(' ');
}
