// The games against what their originals sounded, and set on the card, on the 8088. Each fault put into a port is found.
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import type { Note } from '../../bios/board/speaker.ts';
import { CRTC } from '../../ega/registers.ts';
import { recordedSide } from '../../harness/recording/recorded-side.ts';
import { compareSides, describeDifference, type Machine, portSide, Session } from '../../index.ts';
import { recordingFolder } from '../../src/cli/folders.ts';
import { readScenario } from '../../src/cli/scenarios.ts';
import { freeDisk } from '../support/machine.ts';
import { ROOT } from '../support/needs.ts';

interface Fault {
  tune?: (notes: readonly Note[]) => readonly Note[];
  atEachCheck?: (machine: Machine) => void;
}

function compare(recording: string, { tune = (notes) => notes, atEachCheck }: Fault = {}) {
  const folder = path.join(ROOT, 'test/recordings', recording);
  const scenario = readScenario(folder);
  const session = Session.of(scenario, freeDisk(scenario.program));
  const { speaker } = session.machine;
  const play = speaker.play.bind(speaker);
  speaker.play = (notes) => play(tune(notes));
  const side = portSide(session);
  const screen = (check: string) => {
    session.settle();
    atEachCheck?.(session.machine);
    return side.screen(check);
  };
  return compareSides({ original: recordedSide(recordingFolder(folder)), port: { ...side, screen } }, scenario.steps);
}

test.for([
  ['gramarcy/sounds-and-cursors', [1193, 2386, 1491]],
  ['gramarcy/timeout-beep', [1491, 1491]],
  ['scramble/chime', [1612, 1521, 1612, 1521, 1612, 1521]],
] as const)('%s has the divisors %j, and its port agrees', async ([recording, divisors]) => {
  const { differences, compared, outputs } = await compare(recording);
  expect([differences, compared]).toEqual([[], expect.arrayContaining(['sound', 'border', 'palette', 'cursor-shape'])]);
  expect(outputs.original.sound?.tones.map(({ divisor }) => divisor)).toEqual(divisors);
});

describe.for(['gramarcy/sounds-and-cursors', 'scramble/chime'])('%s finds', (recording) => {
  const each = (change: (note: Note) => Partial<Note>): Fault => ({
    tune: (notes) => notes.map((note) => ({ ...note, ...change(note) })),
  });

  test.for<[string, Fault, RegExp]>([
    ['a pitch', each(({ hertz }) => ({ hertz: hertz + 1 })), /^sound: at tone 0/],
    ['an order', { tune: (notes) => notes.toReversed() }, /^sound: at tone 0/],
    ['a length', each(({ seconds }) => ({ seconds: 3 * seconds })), /^sound: at tone 0/],
    [
      'a rest',
      { tune: (notes) => notes.toSpliced(1, 0, { hertz: 0, seconds: 0.06 }) },
      /^sound: at tone 1 the silence/,
    ],
    ['a border', { atEachCheck: ({ video }) => video.setOverscan(5) }, /: the original's border has colour 00h/],
    ['a palette register', { atEachCheck: ({ video }) => video.setPaletteRegister(3, 0x2b) }, /palette register 3 has/],
    [
      'a cursor line',
      {
        atEachCheck: ({ ega }) => ega.crtc.registers[CRTC.cursorStart] === 11 && ega.crtc.registers[CRTC.cursorStart]++,
      },
      /: the original's cursor lights lines 11 to 12, the port's line 12$/,
    ],
  ])('%s', async ([, fault, message]) => {
    const { differences } = await compare(recording, fault);
    expect(differences.map(describeDifference)).toContainEqual(expect.stringMatching(message));
  });
});
