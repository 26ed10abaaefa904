// SLIDER.COM, which slider.asm describes, against a port into which faults can be put.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { delay, POLL } from '../../../bios/coroutine.ts';
import type { Program } from '../../../bios/machine.ts';
import { ExecutableSession } from '../../../harness/8088/session.ts';
import { ExecutableSide } from '../../../harness/8088/side.ts';
import { Trials } from '../../../harness/8088/trials.ts';
import { compareSides } from '../../../harness/comparison/compare.ts';
import { describeDifference } from '../../../harness/comparison/differences.ts';
import { animationHtml } from '../../../harness/comparison/report-animation.ts';
import { decodeFrame } from '../../../harness/recording/png.ts';
import { recordedSide } from '../../../harness/recording/recorded-side.ts';
import { record } from '../../../harness/recording/recording.ts';
import { type Step, setupOf } from '../../../harness/scenario/scenario.ts';
import { portSide, Session } from '../../../harness/session.ts';
import type { Side } from '../../../harness/side.ts';
import { bytesOf, textOf } from '../../../roms/bytes.ts';
import { CHARACTER_ROM } from '../../../roms/character-rom.ts';

const SLIDER = {
  executable: 'SLIDER.COM',
  disk: new Map([['SLIDER.COM', new Uint8Array(readFileSync(new URL('SLIDER.COM', import.meta.url)))]]),
  setup: setupOf({ clock: '1990-12-05T14:30:00' }),
  // No code follows a reading of the clock with these bytes, so each is a delay loop's.
  quirks: { clockReadFollowedBy: 0, animation: { stepEnds: [3] } },
};
const PLACES = [1, 2, 3, 4, 5, 6, 7, 8];
const giveWay = async () => {};

/** The fault is in the second slide: it goes through these places, and one of them may have a shorter block. */
interface Fault {
  places?: number[];
  clippedAt?: number;
}

function sliderPort({ places = PLACES, clippedAt }: Fault = {}): Program {
  return {
    memory: { minimum: 0x10000, maximum: 0x10000 },
    *run({ bus, video, keyboard }) {
      const fill = (column: number, byte: number, rows = 4) => {
        for (let row = 0; row < rows; row++) bus.write(0xa0000 + 80 * row + column, byte);
      };
      video.setMode(0x10);
      fill(0, 0xff);
      for (let slide = 0, at = 0; ; slide++) {
        const key = String.fromCharCode((yield* keyboard.read()) & 0xff);
        if (key === '\x1b') return;
        for (const place of slide === 1 ? places : PLACES) {
          fill(at, 0);
          // Nobody sees the screen with no block on it.
          yield delay(0);
          at = 8 * slide + place;
          fill(at, 0xff, slide === 1 && place === clippedAt ? 3 : 4);
          yield 'rd'.includes(key) ? delay(1) : POLL;
        }
      }
    },
  };
}

const port = (fault?: Fault) => portSide(new Session(sliderPort(fault), SLIDER.setup, SLIDER.disk));
const original = (launch: object = {}) => ExecutableSide.open(new ExecutableSession({ ...SLIDER, ...launch }), giveWay);
const stepsFor = (keys: string): Step[] => [{ keys }, { check: 'end' }];

const recordOriginal = async (steps: Step[]) => record(await original(), steps, {}, 2);

function sideOf(files: Map<string, Uint8Array>): Side {
  return recordedSide({ read: (path) => files.get(path), list: () => [] });
}

const FAULTS: [string, Fault, string][] = [
  ['a wrong picture', { clippedAt: 3 }, 'the original shows 8 pictures and the port 8; at picture 2 they differ'],
  ['a missing picture', { places: [1, 2, 4, 5, 6, 7, 8] }, 'and the port 7; at picture 2 the port leaves out 1'],
  ['no animation at all', { places: [8] }, 'and the port 1; at picture 0 the port leaves out 7'],
  ['an extra picture', { places: [1, 2, 20, 3, 4, 5, 6, 7, 8] }, 'and the port 9; at picture 2 the port adds 1'],
  ['more after the last', { places: [...PLACES, 7, 8] }, 'and the port 10; at picture 8 the port adds 2'],
  ['two swapped', { places: [1, 2, 4, 3, 5, 6, 7, 8] }, 'and the port 8; at picture 2 they come in another order'],
];

describe.for([
  ['an address in the quirks', 'rrr'],
  ['a delay loop', 'ddd'],
  ['a look at the keyboard', 'kkk'],
])('where each step ends at %s', ([, keys]) => {
  const steps = stepsFor(`${keys}{esc}`);

  test('a true port is identical, however long it stays on a picture', async () => {
    const sides = { original: await original(), port: port({ places: [1, 1, 2, 3, 3, 3, 4, 5, 6, 7, 8] }) };
    const { differences, compared, outputs } = await compareSides(sides, steps);
    expect(differences).toEqual([]);
    expect(compared).toContain('animation');
    // The empty text screen and the block at rest come before any input.
    expect(outputs.original.animation?.pictures).toHaveLength(2 + 3 * 8);
  });

  test.for(FAULTS)('%s is found, live and from a recording', async ([, fault, message]) => {
    for (const against of [await original(), sideOf(await recordOriginal(steps))]) {
      const comparison = await compareSides({ original: against, port: port(fault) }, steps);
      expect(comparison.firstDifferingInput).toBe(2);
      expect(comparison.differences.map(describeDifference)).toEqual([expect.stringContaining(message)]);
      expect(describeDifference(comparison.differences[0])).toMatch(/^after input 2, animation: /);
    }
  });
});

test('the report has both pictures where the sequences part, though the sides have gone on', async () => {
  const sides = { original: await original(), port: port({ clippedAt: 3 }) };
  const { outputs, firstDifference, differences } = await compareSides(sides, stepsFor('rrr'));
  expect(differences[0].box).toEqual({ left: 88, right: 95, top: 3, bottom: 3 });
  const html = animationHtml(outputs, firstDifference?.parting).join('');
  const lit = ['Original', 'Port'].map((side) => {
    const png = new RegExp(`alt="${side}" src="data:image/png;base64,(.+?)"`).exec(html)?.[1] ?? '';
    const frame = decodeFrame(Buffer.from(png, 'base64'));
    return [...frame.keys()].filter((at) => frame[at] === 0xffffffff);
  });
  const block = (rows: number[]) => rows.flatMap((row) => PLACES.map((dot) => 640 * row + 87 + dot));
  expect(lit).toEqual([block([0, 1, 2, 3]), block([0, 1, 2])]);
});

test('a wrong last picture is told once, as a difference on the screen', async () => {
  const sides = { original: await original(), port: port({ clippedAt: 8 }) };
  const { differences } = await compareSides(sides, stepsFor('rrr'));
  expect(differences).toMatchObject([{ kind: 'screen', afterInput: 2 }]);
});

test('keys that come in the middle of a slide make no difference', async () => {
  const steps = [{ keys: 'k' }, { keys: 'rd', poll: 3 }, { keys: 'k' }, { check: 'end' }];
  const { differences, outputs } = await compareSides({ original: await original(), port: port() }, steps);
  expect(differences).toEqual([]);
  expect(outputs.port.animation?.pictures).toHaveLength(2 + 4 * 8);
});

test('a trial that goes on from a snapshot finds what one from the start does', async () => {
  const fault = { places: [1, 2, 4, 3, 5, 6, 7, 8] };
  const trials = new Trials(SLIDER, () => port(fault), giveWay);
  for (const keys of ['dd', 'd', 'ddd', 'dd', 'dr', 'd', '']) {
    const steps = keys ? stepsFor(keys) : [{ check: 'end' }];
    const { differences } = await compareSides({ original: await original(), port: port(fault) }, steps);
    expect(differences).toHaveLength(keys.length > 1 ? 1 : 0);
    expect(await trials.compare(steps), keys).toEqual(differences);
  }
});

test.for([
  ['the quirk is not given', async () => ({ original: await original({ quirks: {} }), port: port({ places: [8] }) })],
  [
    'the user has a character ROM',
    async () => ({ original: await original({ characterRom: CHARACTER_ROM.slice() }), port: port({ places: [8] }) }),
  ],
  [
    'the port had run before it became a side',
    async () => {
      const session = new Session(sliderPort(), SLIDER.setup, SLIDER.disk);
      session.settle();
      return { original: await original(), port: portSide(session) };
    },
  ],
] as const)('the verdict leaves animation out if %s', async ([, open]) => {
  const { differences, compared } = await compareSides(await open(), stepsFor('rr'));
  expect(differences).toEqual([]);
  expect(compared).not.toContain('animation');
});

describe('a recording', () => {
  const steps = stepsFor('r');

  test('holds a line of hashes for each input, and the hashes never change', async () => {
    const files = await recordOriginal(steps);
    expect(textOf(files.get('animation.jsonl') as Uint8Array)).toMatchInlineSnapshot(`
      "{"input":0,"pictures":"8c5c87a8232d da7dfa6eadfa"}
      {"input":1,"pictures":"7486fd5b87c3 2f3990b327c4 16a23e84a2e2 81d722d9e44b 57b39dd679c1 4984c1a448ce 692a7afc3170 86b286292a45"}
      "
    `);
  });

  test.for<[string, (text: string) => string | undefined, RegExp]>([
    ['is gone', () => undefined, /has no animation\.jsonl/],
    ['has lost a line', (text) => text.replace(/.*\n$/, ''), /animation\.jsonl.*number of lines/],
    ['has lost a hash', (text) => text.replace(/ \w{12}"/, '"'), /animation\.jsonl.*provenance\.json/],
    ['has half a hash', (text) => text.replace(/\w{6}"}/, '"}'), /animation\.jsonl.*hashes/],
    ['has its lines out of order', (text) => `${text.trimEnd().split('\n').reverse().join('\n')}\n`, /is damaged/],
  ])('is refused if its animation %s', async ([, damage, message]) => {
    const files = await recordOriginal(steps);
    const damaged = damage(textOf(files.get('animation.jsonl') as Uint8Array));
    if (damaged === undefined) files.delete('animation.jsonl');
    else files.set('animation.jsonl', bytesOf(damaged));
    await expect(async () => compareSides({ original: sideOf(files), port: port() }, steps)).rejects.toThrow(message);
  });
});
