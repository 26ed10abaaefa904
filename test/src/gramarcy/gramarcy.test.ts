// What recordings cannot show.
import { expect, test } from 'vitest';
import { DATA_AREA } from '../../../bios/services/data-area.ts';
import { Session } from '../../../index.ts';
import { bytesOf } from '../../../roms/bytes.ts';
import { WordFile, writeWordFile } from '../../../src/gramarcy/formats/word-files.ts';
import { Random } from '../../../src/gramarcy/rules/random.ts';
import { FileSearch } from '../../../src/gramarcy/rules/search.ts';
import { freeDisk, play, screenText } from '../../support/machine.ts';
import { filesIn, needShared } from '../../support/needs.ts';

const ROUND = '1Al{enter}7{enter} ';

function start(settings = {}, disk = freeDisk('gramarcy')) {
  return Session.of({ program: 'gramarcy', clock: '1990-12-05T14:30:15', ...settings }, disk);
}

function listen(session: Session) {
  const pitches: number[] = [];
  session.machine.speaker.listener = (notes) => pitches.push(...notes.map(({ hertz }) => Math.round(hertz)));
  return pitches;
}

test.for([
  [0, 0, 0, [2814644, 2987687, 9123534]],
  [14, 30, 15, [10403252, 12465575, 1399246]],
  [8, 59, 59, [11224500, 12098983, 12984782]],
] as const)('the draws after seeding at %i:%i:%i', ([hour, minute, second, states]) => {
  const random = new Random();
  random.seed({ hour, minute, second });
  expect(states.map(() => random.next() * 2 ** 24)).toEqual(states);
});

test('play is silent, but for a key that the line editor refuses', () => {
  const session = start();
  const pitches = listen(session);
  play(session, `${ROUND}ab{home}{enter}{tab}`);
  expect(pitches).toEqual([]);
  play(session, '{home}');
  expect(pitches).toEqual([1000, 500]);
});

test('each screen asks for its border, and none is shown', () => {
  const session = start();
  const borders = ['', ROUND, '{esc} ', ' ', '{esc}', ' ', ' ', ' ', ' ', ' '].map((keys) => {
    const { bus, ega } = play(session, keys).machine;
    return [bus.read(DATA_AREA.cgaColours) & 15, ega.attributeController.overscan];
  });
  expect(borders).toEqual([7, 13, 13, 5, 5, 4, 3, 2, 1, 7].map((colour) => [colour, 0]));
});

test('Esc during the search brings back words that the two-A bug loses', (context) => {
  const disk = filesIn(needShared(context, 'originals/gramarcy'));
  const afterEsc = (poll?: number) =>
    screenText(play(start({ clock: '1990-12-05T00:00:07' }, disk), '1Al{enter}9{enter} ', { keys: '{esc}', poll }));
  expect(afterEsc()).toContain('I found 29 words');
  expect(afterEsc(1)).toContain('I found 38 words');
});

test('keys typed ahead are thrown away when word entry ends', () => {
  expect(screenText(play(start(), ROUND, { keys: '{esc}   ', poll: 1 }))).toContain('Press any key for SUMMARY');
});

test('keys typed ahead do not answer "Strike any key"', () => {
  expect(screenText(play(start(), { keys: '2  ', poll: 1 }))).toContain('Machine Readable Documentation');
});

test('a score that ties the whole list with a lower percent leaves the list alone', () => {
  const scores = bytesOf('"1/01/90","EXAMPLE",5,17\r\n'.repeat(45));
  const files = new Map([
    ['NAMES', bytesOf('Al\r\n\x1a')],
    ['AL.GAM', scores],
  ]);
  const text = screenText(play(start({ files }), '1yy7{enter} {esc}  '));
  expect(text).toContain("SUMMARY of Al's best games");
  expect(text.match(/EXAMPLE/g)).toHaveLength(9);
});

test('a player with a device’s name gets no score file', () => {
  expect([...play(start(), '1aux{enter}').output().written.keys()]).toEqual(['NAMES']);
});

test('a word file on which the original would go round for ever is searched to its end', () => {
  // These fill the first block but for three words with one key, and then a key in its last record.
  const letters = (number: number) =>
    [...number.toString(2).padStart(11, '0')].flatMap((bit, place) => (bit === '1' ? 'defghijklmn'[place] : []));
  const fillers = Array.from({ length: 2048 }, (_, number) => letters(number).join(''))
    .filter((ending) => ending.length <= 7)
    .flatMap((ending) => ['a', 'b'].map((first) => ending.padStart(8, first)))
    .slice(0, 2044);
  const bytes = writeWordFile(8, [...fillers, 'cccccccd', 'ccccccdc', 'cccccdcc', 'ccccccce', 'zzzzzzzz']);
  // The search comes round to the header, and would stop there if a record of it began like a late key.
  bytes[0] = 3;
  bytes[8] = 3;
  const file = new WordFile(8, bytes);
  expect(file.record(32_760 / 8)).toBe('ccccccce');
  expect(new FileSearch('CZZZZZZZZ', file, true).run().solutions).toEqual(['ZZZZZZZZ']);
});
