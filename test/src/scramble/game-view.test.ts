import { expect, test } from 'vitest';
import { setupOf } from '../../../harness/scenario/scenario.ts';
import { Session } from '../../../harness/session.ts';
import { firstDifference } from '../../../roms/bytes.ts';
import type { GameView } from '../../../src/scramble/game-view.ts';
import { gameOn, scramblePort } from '../../../src/scramble/scramble.ts';
import { freeDisk, play } from '../../support/machine.ts';

function watched() {
  const session = play(new Session(scramblePort, setupOf({ ticks: 1234 }), freeDisk('scramble')));
  const view = gameOn(session.machine) as GameView;
  expect(view).toBeDefined();
  return { session, view };
}

test('before the first deal it is empty', () => {
  const { view } = watched();
  expect([view.rack, view.turns, view.playableMoves()]).toEqual(['', [], []]);
});

test('it names the dialog in front, through to a second game', () => {
  const { session, view } = watched();
  const dialogs = ['', '1', '{enter}', '{f1}', '{enter}', 'n', '{f4}', '{esc}{f2}', ' {esc}', 'y', '1{enter}'].map(
    (keys) => {
      play(session, keys);
      return view.dialog ?? '-';
    },
  );
  expect(dialogs.join(' ')).toBe('players lineUp - exchange confirm - stats result playAgain players -');
});

test('a move that it offers is accepted, and shows on the board and in the turns', () => {
  const { session, view } = watched();
  play(session, '1{enter}');
  const [{ word, tiles }] = view.playableMoves();
  for (const { place, letter } of tiles) {
    play(session, letter, { move: [110 + 24 * place.column, 30 + 18 * place.row] }, { click: 'left' });
  }
  expect(view.tilesLaid).toBe(word.length);
  play(session, '{enter}');
  expect(view.turns).toMatchObject([{ isComputer: false, tiles: expect.stringMatching(new RegExp(`^${word}$`, 'i')) }]);
  expect(tiles.map(({ place }) => view.tileAt(place).toLowerCase()).join('')).toBe(word);
  expect(view.tilesInBag).toBe(100 - 7 - word.length);
});

test('asking for moves changes neither the memory nor the rest of the game', () => {
  const [asked, left] = [watched(), watched()];
  for (const keys of ['2{enter}', '{f2}', '{f1}1{enter}y', '{f1}2{enter}y']) {
    for (const { session } of [asked, left]) play(session, keys);
    expect(asked.view.playableMoves()).not.toEqual([]);
    expect(firstDifference(asked.session.machine.bus.memory, left.session.machine.bus.memory)).toBeUndefined();
  }
});
