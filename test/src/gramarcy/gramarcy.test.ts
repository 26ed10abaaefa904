// What recordings cannot show.
import { expect, test, vi } from 'vitest';
import { DATA_AREA } from '../../../bios/services/data-area.ts';
import { PRINTER_STATUS } from '../../../bios/services/printer.ts';
import { Session } from '../../../index.ts';
import { bytesOf } from '../../../roms/bytes.ts';
import { Random } from '../../../src/gramarcy/rules/random.ts';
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

function timeOutPrinter(session: Session) {
  vi.spyOn(session.machine.printer, 'print').mockReturnValue(PRINTER_STATUS.timeout);
  return session;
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

test('a printer timeout at the menu beeps and turns the switch off', () => {
  const session = timeOutPrinter(start());
  const pitches = listen(session);
  expect(screenText(play(session, '3'))).toContain('Turn Printer On');
  expect(pitches).toEqual([800, 800]);
});

test('a printer timeout is survived in the reader, and fatal in a game', () => {
  expect(screenText(play(timeOutPrinter(play(start(), '2  ')), '{alt+p}{esc}'))).toContain('Turn Printer On');
  expect(screenText(play(timeOutPrinter(play(start(), ROUND)), '{esc}'))).toContain('Device Timeout in line 20');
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
