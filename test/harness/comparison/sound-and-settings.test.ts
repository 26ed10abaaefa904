// Sound, the border, the palette and the cursor's shape: a faithful port agrees with a DOS program, and each fault is found.
import { describe, expect, onTestFinished, test } from 'vitest';
import { MOST_TONES } from '../../../bios/board/sound-log.ts';
import { delay } from '../../../bios/coroutine.ts';
import { CRTC, PORT } from '../../../ega/registers.ts';
import { ExecutableSession } from '../../../harness/8088/session.ts';
import { compareSides } from '../../../harness/comparison/compare.ts';
import { describeDifference } from '../../../harness/comparison/differences.ts';
import { Report } from '../../../harness/comparison/report.ts';
import { IDENTICAL } from '../../../harness/comparison/report-parts.ts';
import { notComparedSentence, toldBy } from '../../../harness/comparison/scope.ts';
import { compareScreens } from '../../../harness/comparison/screens.ts';
import { openOriginal } from '../../../harness/jsdos/open-original.ts';
import { recordedSide } from '../../../harness/recording/recorded-side.ts';
import { record } from '../../../harness/recording/recording.ts';
import type { Step } from '../../../harness/scenario/scenario.ts';
import type { Side } from '../../../harness/side.ts';
import { play } from '../8088/journal.ts';
import { type Fault, JINGLE, jinglePort, note, TUNE } from './jingle.ts';

const STEPS: Step[] = [{ keys: 'xt' }, { check: 'end' }, { keys: 'xg' }];
const ASPECTS = ['cursor-shape', 'sound', 'border', 'palette'];
const [A, E, REST, HIGH_A] = TUNE;

const live = () => openOriginal('8088', JINGLE);
async function recorded(steps = STEPS, version: 1 | 2 = 2) {
  const files = await record(await live(), steps, {}, version);
  return recordedSide({ read: (path) => files.get(path), list: () => [] });
}

/** Plays the tune as two, with a delay between them. */
const inTwoParts = (ticks: number): Fault => ({
  *play({ speaker }, key) {
    if (key !== 't') return;
    speaker.play([A, E]);
    yield delay(ticks);
    speaker.play([HIGH_A]);
  },
});

const SOUND_FAULTS: [string, Fault, string][] = [
  [
    'a pitch',
    { tune: [A, note(660.5, 2), REST, HIGH_A] },
    'tone 1 the original sounds 660.3 Hz (divisor 1807) for 110 ms, the port 660.7 Hz',
  ],
  ['the order', { tune: [E, A, REST, HIGH_A] }, 'tone 0 the original sounds 440.1 Hz'],
  [
    'a long note',
    { tune: [note(440, 4.1), E, REST, HIGH_A] },
    'for 165 ms, the port 440.1 Hz (divisor 2711) for 225 ms',
  ],
  [
    'a short note',
    { tune: [note(440, 1.9), E, REST, HIGH_A] },
    'for 165 ms, the port 440.1 Hz (divisor 2711) for 104 ms',
  ],
  [
    'no rest',
    { tune: [A, E, HIGH_A] },
    'tone 2 the silence before it lasts 165 ms in the original, and 0 ms in the port',
  ],
  ['a long rest', { tune: [A, E, note(0, 20), HIGH_A] }, 'and 1099 ms in the port'],
  ['a rest between two calls', inTwoParts(5), 'and 0 ms in the port'],
  ['a lost note', { tune: [A, E] }, 'tone 2 the original sounds 880.6 Hz'],
  ['an extra note', { tune: [...TUNE, A] }, 'at tone 3 the original sounds'],
];

const SCREEN_FAULTS: [string, Fault['afterStart'], string][] = [
  ['the border', ({ video }) => video.setOverscan(0x15), "the original's border has colour 05h, the port's colour 15h"],
  [
    'a palette register that no pixel uses',
    ({ video }) => video.setPaletteRegister(9, 0x13),
    "the original's palette register 9 has colour 12h, the port's colour 13h",
  ],
  [
    'a line of the cursor',
    ({ ega }) => ega.crtc.registers[CRTC.cursorStart]--,
    "the original's cursor lights lines 11 to 12, the port's lines 10 to 12",
  ],
  [
    "the card's place for the cursor",
    ({ bus }) => {
      bus.out(PORT.crtc, CRTC.cursorLocationLow);
      bus.out(PORT.crtc + 1, 81);
    },
    "the original's card has the cursor at row 0, column 6, the port's at row 1, column 1",
  ],
];

describe.for([
  ['the 8088', live],
  ['a version 2 recording', () => recorded()],
] as const)('against %s', ([, open]) => {
  const compare = async (fault?: Fault) => compareSides({ original: await open(), port: jinglePort(fault) }, STEPS);

  test.for<[string, Fault]>([
    ['the same', {}],
    ['within a tick', { tune: [note(440, 3.9), note(660, 1.1), note(0, 3.9), HIGH_A] }],
    ['written with a note in two halves', { tune: [note(440, 1), note(440, 2), E, REST, HIGH_A] }],
    ['played in two parts', inTwoParts(8)],
  ])('a tune that is %s agrees', async ([, fault]) => {
    const { differences, compared, outputs } = await compare(fault);
    expect([differences, compared]).toEqual([[], expect.arrayContaining(ASPECTS)]);
    expect(outputs.original.sound?.tones.map(({ divisor }) => divisor)).toEqual([2711, 1807, 1355, 1331]);
  });

  test.for(SOUND_FAULTS)('%s is found', async ([, fault, message]) => {
    expect((await compare(fault)).differences).toMatchObject([
      { kind: 'sound', message: expect.stringContaining(message) },
    ]);
  });

  test('a tune that comes an input late is found', async () => {
    let keys = 0;
    const { differences } = await compare({
      *play({ speaker }) {
        if (++keys === 3) speaker.play(TUNE);
        yield delay(0);
      },
    });
    expect(differences.map(describeDifference)).toEqual([
      'sound: at tone 0 the original sounds it after input 2, the port after input 3',
    ]);
  });

  test.for(SCREEN_FAULTS)('%s is found', async ([, afterStart, message]) => {
    expect((await compare({ afterStart })).differences).toMatchObject([{ kind: 'screen', name: 'end', message }]);
  });
});

test("a solid line in the cursor's cell is not taken for the cursor, if both sides know its shape", async () => {
  const [original, port] = await Promise.all(
    [0x00, 0xff].map((topLine) =>
      jinglePort({
        afterStart({ video }) {
          video.loadGlyphs(1, Uint8Array.of(topLine, ...new Uint8Array(13)));
          video.setCursorShape(6, 7);
          video.writeCell(1);
        },
      }).screen(''),
    ),
  );
  expect(compareScreens(original, port)).toMatchObject({ cell: { row: 0, column: 6 } });
  expect(compareScreens({ ...original, settings: undefined }, port)).toBeUndefined();
});

test('live sides are told apart at the input that made the sound', async () => {
  const sides = { original: await live(), port: jinglePort({ tune: [] }) };
  expect(await compareSides(sides, STEPS)).toMatchObject({ firstDifferingInput: 2 });
});

test('a tune keeps its lengths while the program sits in a delay loop', async () => {
  const { differences, outputs } = await compareSides({ original: await live(), port: jinglePort() }, [{ keys: 'd' }]);
  expect([differences, outputs.original.sound?.tones.length]).toEqual([[], 3]);
});

test('a snapshot from the middle of a tone goes on to the same sound, however often it is used', () => {
  const session = play(new ExecutableSession(JINGLE), 't');
  session.send({ kind: 'key', key: 0x1474 });
  while (session.machine.speaker.hertz === 0) session.resume();
  const snapshot = session.snapshot();
  const { sound } = play(session).output();
  expect(sound?.tones).toHaveLength(6);
  for (const _ of [1, 2]) {
    play(session, 'gt').restore(snapshot);
    expect(play(session).output().sound).toEqual(sound);
  }
});

describe('what could not be compared is not claimed', () => {
  const FAULTY: Fault = { tune: [], afterStart: ({ video }) => video.setOverscan(1) };
  const comparedAgainst = async (original: Side, steps = STEPS, fault = FAULTY) => {
    const { differences, compared } = await compareSides({ original, port: jinglePort(fault) }, steps);
    expect(differences).toEqual([]);
    return compared.filter((aspect) => ASPECTS.includes(aspect));
  };

  test('against a version 1 recording', async () => {
    expect(await comparedAgainst(await recorded(STEPS, 1))).toEqual([]);
  });

  test('against js-dos', async () => {
    const original = await openOriginal('js-dos', JINGLE);
    onTestFinished(() => original.close());
    expect(await comparedAgainst(original, [{ keys: 'x' }])).toEqual(toldBy('js-dos'));
  });

  test('once a program has moved the cone itself', async () => {
    expect(await comparedAgainst(await live(), [{ keys: 'c' }], {})).toEqual(['cursor-shape', 'border', 'palette']);
  });

  test('if tones were dropped from the log before they were looked at', async () => {
    const long = (tones: number): Fault => ({ tune: Array.from({ length: tones }, (_, index) => TUNE[index % 2]) });
    const steps = [{ keys: 'ttt' }];
    expect(await comparedAgainst(jinglePort(long(MOST_TONES)), steps, long(MOST_TONES))).toContain('sound');
    const original = jinglePort(long(MOST_TONES + 1));
    expect(await comparedAgainst(original, steps, long(MOST_TONES + 1))).not.toContain('sound');
    expect((await original.output()).sound?.tones).toHaveLength(MOST_TONES);
  });

  const ALL = toldBy('8088', { animation: { stepEnds: [] } });
  test.for([
    [[[], []], 'Sound, border colour and timing are not compared. Animations are not compared.'],
    [[ALL], 'Timing is not compared.'],
    [[toldBy('8088', {})], 'Timing is not compared. Animations are not compared.'],
    [[['border', 'animation']], 'Sound and timing are not compared.'],
    [
      [ALL, [], []],
      'Timing is not compared. Sound and border colour are not compared for 2 of 3. Animations are not compared for 2 of 3.',
    ],
    [
      [['sound', 'animation'], ['animation']],
      'Border colour and timing are not compared. Sound is not compared for 1 of 2.',
    ],
  ] as const)('in the closing sentence for %j', ([comparisons, sentence]) => {
    expect(notComparedSentence(comparisons)).toBe(sentence);
  });
});

test('the report lists the tones round a difference, and shows the colours and cursors that differ', async () => {
  const report = new Report();
  const port = jinglePort({
    tune: [A, HIGH_A],
    afterStart(machine) {
      for (const [, fault] of SCREEN_FAULTS) fault?.(machine);
    },
  });
  const comparison = await compareSides({ original: await live(), port }, STEPS, report.addScreens.bind(report));
  const provenance = { date: '', crosscheck: '', engine: null, program: { name: '' }, disk: {}, scenario: {} };
  report.endScenario({ ...comparison, name: '', verdict: IDENTICAL, against: '', notes: [], steps: [], provenance });
  const html = report.toHtml();
  expect(html).toMatch(/<tr class="different"><td>1<td>660.3 Hz<td>110 ms<td>[^<]*<td>880.6 Hz/);
  expect(html).toMatch(/<th>Border<td>.*?rgb\(170 0 170\).*?<td>.*?rgb\(170 85 170\)/);
  expect(html).toMatch(/<th>Palette register 9<td>.*?12h<td>.*?13h/);
  expect(html.match(/<i class="lit">/g)).toHaveLength(2 + 3);
});
