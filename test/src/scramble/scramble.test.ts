// What recordings cannot show.
import { afterEach, expect, test, vi } from 'vitest';
import { type InputStep, inputsOf } from '../../../harness/scenario/scenario.ts';
import { Session } from '../../../index.ts';
import { bytesOf, textOf } from '../../../roms/bytes.ts';
import { withFreeHand } from '../../../src/scramble/formats/artwork.ts';
import { FREE_HAND } from '../../../src/scramble/free-disk/hand.ts';
import { Painter } from '../../../src/scramble/screen/painter.ts';
import { freeDisk, play, screenText } from '../../support/machine.ts';

const TICKS_PER_SECOND = 18.2;
const TWO_HUMANS = '22{enter}';
const AGAINST_COMPUTER = '2{enter}';
const QUIT_QUESTION = 'Are you sure you want to quit? (y/n)';

afterEach(() => vi.restoreAllMocks());

function start(settings = {}, disk = freeDisk('scramble')) {
  return Session.of({ program: 'scramble', clock: '1990-12-05T14:30:15', ...settings }, disk);
}

/** A digest of the screen, which is too large to show when it differs. */
function picture(session: Session) {
  return session.screen().frame.reduce((digest, pixel) => (Math.imul(digest, 31) + pixel) | 0, 0);
}

/** All the text that the steps cause to be drawn. */
function textsDrawn(session: Session, ...steps: (InputStep | string)[]) {
  const text = vi.spyOn(Painter.prototype, 'text').mockClear();
  play(session, ...steps);
  return text.mock.calls.map(([drawn]) => drawn);
}

/** How long a host that keeps the pace would take from the last of the steps until the program waits. */
function secondsAfter(session: Session, ...steps: InputStep[]) {
  for (const input of steps.flatMap(inputsOf)) session.send(input);
  let ticks = 0;
  while (session.busy) {
    session.resume();
    if (session.pause?.kind === 'delay') ticks += session.pause.ticks;
  }
  return ticks / TICKS_PER_SECOND;
}

/** Each letter's one word is that letter nine times, which nobody can play. */
function diskWithNoPlayableWord() {
  const entries = Array.from('abcdefghijklmnopqrstuvwxyz', (letter) => `${letter.repeat(9)}\0`);
  return freeDisk('scramble').set('SCRAMDIC.DCT', bytesOf(entries.join('')));
}

test('the chime ends a computer’s turn only while Caps Lock is on', () => {
  const session = start();
  const pitches: number[] = [];
  session.machine.speaker.listener = (notes) => pitches.push(...notes.map(({ hertz }) => Math.round(hertz)));
  play(session, AGAINST_COMPUTER, '{f2}', { capsLock: true }, '{f6}');
  expect(pitches).toEqual([]);
  play(session, '{f2}');
  expect(pitches).toEqual([740, 784, 740, 784, 740, 784]);
});

test('there is no chime for the turn that ends the game', () => {
  const session = start();
  const listener = vi.fn();
  session.machine.speaker.listener = listener;
  const turns = textsDrawn(session, { capsLock: true }, '11{enter}e').filter((text) => text === "I'm thinking...");
  expect(listener).toHaveBeenCalledTimes(turns.length - 1);
});

test('a key skips the intro, is consumed, and changes neither the next screen nor the deal', () => {
  const [watched, skipped] = [start(), start()];
  expect(secondsAfter(watched)).toBeGreaterThan(7);
  expect(secondsAfter(skipped, { keys: '1', poll: 3 })).toBeLessThan(1);
  expect(picture(skipped)).toBe(picture(watched));
  expect(picture(play(skipped, TWO_HUMANS))).toBe(picture(play(watched, TWO_HUMANS)));
});

test('a code over 127 does not skip the intro', () => {
  expect(secondsAfter(start(), { keys: 'é', poll: 3 })).toBeGreaterThan(7);
});

test('Esc in a search asks, and no resumes it', () => {
  const session = start();
  expect(textsDrawn(session, AGAINST_COMPUTER, '{f2}', { keys: '{esc}', poll: 5 })).toContain(QUIT_QUESTION);
  expect(picture(play(session, 'n'))).toBe(picture(play(start(), AGAINST_COMPUTER, '{f2}')));
});

test('quit while thinking: yes leads to the finished state, whose result blames the computer', () => {
  const session = play(start(), AGAINST_COMPUTER, '{f2}', { keys: '{esc}', poll: 5 });
  expect(textsDrawn(session, 'y')).toEqual([]);
  expect(textsDrawn(session, '{enter}')).toContain('Player 2 is out of tiles.');
  expect(textsDrawn(session, ' {esc}')).toContain('Do you want to play again?');
});

test('a search loses one key after each line, and the rest are honoured', () => {
  const typedAt = (poll: number) => picture(play(start(), AGAINST_COMPUTER, '{f2}', { keys: '{up}{left}', poll }));
  expect(typedAt(29)).toBe(picture(play(start(), AGAINST_COMPUTER, '{f2}')));
  expect(typedAt(30)).toBe(picture(play(start(), AGAINST_COMPUTER, '{f2}{left}')));
});

test('Stats discards what was typed behind the key that it reads', () => {
  const session = play(start(), TWO_HUMANS, '{f4}', { keys: '{enter}{f2}', poll: 1 });
  expect(picture(session)).toBe(picture(play(start(), TWO_HUMANS)));
});

test('a computer’s turn takes about 2 s at most', () => {
  const session = play(start(), AGAINST_COMPUTER);
  const seconds = Array.from({ length: 15 }, () => secondsAfter(session, { keys: '{f2}' }));
  expect(Math.min(...seconds)).toBeGreaterThan(0.2);
  expect(Math.max(...seconds)).toBeLessThan(2);
});

test('the hand comes from SCRAMBLE.EXE, else from HAND.BIN, else it is the free one', () => {
  const shownWith = (files: Record<string, Uint8Array>) => {
    const disk = freeDisk('scramble');
    disk.delete('HAND.BIN');
    return picture(play(start({}, new Map([...disk, ...Object.entries(files)])), TWO_HUMANS));
  };
  const block = new Uint8Array(FREE_HAND.length).fill(0xff);
  const free = shownWith({ 'HAND.BIN': FREE_HAND });
  expect(shownWith({})).toBe(free);
  expect(shownWith({ 'HAND.BIN': block })).not.toBe(free);
  expect(shownWith({ 'HAND.BIN': block, 'SCRAMBLE.EXE': withFreeHand(new Uint8Array(95_115)) })).toBe(free);
});

test('the largest dictionary is 152,704 bytes less than the free memory', () => {
  const size = freeDisk('scramble').get('SCRAMDIC.DCT')?.length ?? 0;
  const least = 16 * Math.ceil((size + 152_704) / 16);
  expect(play(start({ freeMemory: least })).text()).toBeUndefined();
  expect(screenText(play(start({ freeMemory: least - 16 })))).toContain('dictionaryUnable to allocate memory');
});

test('682nd turn: it is logged, and neither recorded nor able to break a run of passes', () => {
  const exchange = '{f1}{enter}{enter}';
  // The free disk has more two-letter words than the original's, which leaves room for one turn fewer.
  const session = play(start(), TWO_HUMANS, exchange.repeat(679), '{f2}');
  expect(session.output().written.size).toBe(0);
  play(session, exchange);
  expect(textOf(session.output().written.get('ERRMSG.TXT') ?? new Uint8Array())).toBe(
    'Allocation error! Out of memory! Unable to continue!\r\nmemory left = 98last word = \r\n',
  );
  expect(textsDrawn(session, '{f2}')).toContain('All the players have passed.');
});

test('departure: F6 returns from seed 0', () => {
  expect(textsDrawn(start({ ticks: 0 }), TWO_HUMANS, '{f6}{esc}')).toContain(QUIT_QUESTION);
});

test('departure: a search stops at the end of a small dictionary', () => {
  // The computer opens, with a z and no blank.
  const session = play(start({}, diskWithNoPlayableWord()), '212{enter}');

  expect(textsDrawn(session, '{f2}')).toEqual(expect.arrayContaining(["I'm thinking...", "It's your turn"]));
});

test('departure: computers that would exchange for ever are stopped with a notice', () => {
  const session = start({ ticks: 0 }, diskWithNoPlayableWord());
  expect(textsDrawn(session, '11{enter}h')).toContain('The computers would exchange for ever!');
  expect(textsDrawn(session, ' {esc}')).toContain('Do you want to play again?');
});

test('departure: a word with a tile off the board is refused after its challenges', () => {
  const junk = '1{enter}2{enter}3{enter}4{enter}5{enter}6{enter}{enter}y';
  const session = play(start({ ticks: 1010 }), AGAINST_COMPUTER, junk);
  expect(textsDrawn(session, '1{enter}{enter}')).toContain('I did not find bogst in the dictionary.');
  expect(textsDrawn(session, 'y')).toContain('That word runs off the board!');
  expect(textsDrawn(session, ' ')).toEqual([]);
});
