import fc from 'fast-check';
import { expect, test } from 'vitest';
import { TILE_VALUES } from '../../../../roms/letter-tiles.ts';
import { decodeDictionary, encodeDictionary } from '../../../../src/scramble/formats/dictionary.ts';
import {
  ACROSS,
  columnOf,
  LETTER_MULTIPLIERS,
  rowOf,
  squareAt,
  WORD_MULTIPLIERS,
} from '../../../../src/scramble/rules/board.ts';
import { Analyst } from '../../../../src/scramble/tools/analyst.ts';
import { describeMove } from '../../../../src/scramble/tools/commentary.ts';
import { rackText } from '../../../../src/scramble/tools/notation.ts';
import { boardRows, parsePosition, parseRack } from '../../../../src/scramble/tools/position-text.ts';
import { freeDisk } from '../../../support/machine.ts';
import { positionText, watchGame } from '../../../support/scramble-game.ts';
import { SWEEP } from '../../../support/sweep.ts';

const disk = freeDisk('scramble');
const analyst = new Analyst(disk);

/** Tries every word on every square, with every way of using the blanks, straight from the rules of the game. */
function bruteForce(words: Set<string>, rows: string[], rack: string) {
  const at = (x: number, y: number) => rows[y]?.[x]?.replace('.', '') || '';
  const value = (tile: string) => (tile >= 'a' ? TILE_VALUES[tile.charCodeAt(0) - 97] : 0);
  const worth = (tiles: string) => [...tiles].reduce((sum, tile) => sum + value(tile), 0);
  const run = (x: number, y: number, dx: number, dy: number): string =>
    at(x + dx, y + dy) ? at(x + dx, y + dy) + run(x + dx, y + dy, dx, dy) : '';
  const moves = new Map<string, number>();

  function place(word: string, x: number, y: number, dx: number, dy: number) {
    const step = (
      index: number,
      left: string,
      laid: string[],
      main: number,
      times: number,
      cross: number,
      joins: boolean,
    ) => {
      const [cx, cy] = [x + index * dx, y + index * dy];
      if (index === word.length) {
        if (laid.length > 0 && joins) moves.set(laid.join(' '), main * times + cross + (laid.length === 7 ? 50 : 0));
      } else if (at(cx, cy)) {
        if (at(cx, cy).toLowerCase() === word[index])
          step(index + 1, left, laid, main + value(at(cx, cy)), times, cross, true);
      } else {
        for (const [from, tile] of [
          [word[index], word[index]],
          ['?', word[index].toUpperCase()],
        ]) {
          if (!left.includes(from)) continue;
          const [before, after] = [[...run(cx, cy, -dy, -dx)].reverse().join(''), run(cx, cy, dy, dx)];
          if (before + after && !words.has((before + tile + after).toLowerCase())) continue;
          const [points, premium] = [
            value(tile) * LETTER_MULTIPLIERS[squareAt(cx, cy)],
            WORD_MULTIPLIERS[squareAt(cx, cy)],
          ];
          const crossed = before + after ? (worth(before + after) + points) * premium : 0;
          const connects = joins || before + after !== '' || (cx === 7 && cy === 7);
          step(
            index + 1,
            left.replace(from, ''),
            [...laid, `${cx},${cy}${tile}`],
            main + points,
            times * premium,
            cross + crossed,
            connects,
          );
        }
      }
    };
    const fits = Math.max(x + dx * (word.length - 1), y + dy * (word.length - 1)) < 15;
    if (fits && !at(x - dx, y - dy) && !at(x + dx * word.length, y + dy * word.length))
      step(0, rack, [], 0, 1, 0, false);
  }
  for (const word of words) {
    for (let square = 0; square < 225; square++)
      for (const dx of [0, 1]) place(word, columnOf(square), rowOf(square), dx, 1 - dx);
  }
  return moves;
}

test('the generator finds just the moves and scores that brute force does, each once', SWEEP, () => {
  const all = decodeDictionary(disk.get('SCRAMDIC.DCT') as Uint8Array).words;
  const words = all.filter((word, index) => word.length < 4 || index % 25 === 0 || word.startsWith('x'));
  const small = new Map([['SCRAMDIC.DCT', encodeDictionary(words)]]);
  const smallAnalyst = new Analyst(small);
  let compared = 0;
  const agree = (seed: number, turn: number, blanks: number) =>
    void watchGame(
      seed,
      (game) => {
        if (game.history.length !== turn) return;
        const rack = '?'.repeat(blanks) + rackText(game.mover.rack).slice(blanks);
        const found = smallAnalyst
          .legalMoves({ ...game, rack: parseRack(rack) })
          .map(({ start, direction, word, score }) => {
            const squares = Array.from(word, (tile, index) => ({ tile, square: start + index * direction }));
            const laid = squares.filter(({ square }) => !game.board.isOccupied(square));
            return [
              laid.map(({ tile, square }) => `${columnOf(square)},${rowOf(square)}${tile}`).join(' '),
              score,
            ] as const;
          });
        expect(found.toSorted()).toEqual([...bruteForce(new Set(words), boardRows(game.board), rack)].sort());
        expect(found.map(([, score]) => score)).toEqual(found.map(([, score]) => score).sort((a, b) => b - a));
        compared += found.length;
      },
      small,
    );
  const cases = fc.property(fc.integer({ min: 1, max: 32_767 }), fc.nat(30), fc.nat(2), agree);
  fc.assert(cases, { seed: 1988, numRuns: 12, examples: [[5, 0, 1]] });
  expect(compared).toBeGreaterThan(3000);
});

test("every move of the computer's is legal, and has the original score that the game then awards", () => {
  const offered: string[][] = [];
  const { turns } = watchGame(379, (game) => {
    const moves = analyst.legalMoves({ ...game, rack: game.mover.rack });
    offered.push(
      moves.map(
        ({ start, direction, word, originalScore }) =>
          `${rowOf(start)} ${columnOf(start)} ${direction === ACROSS ? 'across' : 'down'} ${word} ${originalScore}`,
      ),
    );
  });
  // A single tile that makes two words is listed across, whichever way the computer found it.
  const plays = turns.flatMap((turn, index) =>
    turn.action === 'play' && (turn.direction === 'across' || turn.word.length > 4) ? [{ ...turn, index }] : [],
  );
  expect(plays.length).toBeGreaterThan(9);
  for (const { index, row, column, direction, word, score } of plays)
    expect(offered[index]).toContain(`${row} ${column} ${direction} ${word} ${score}`);
});

test('a cross word through a blank shows both scores', () => {
  // SO is 2 and EGGS is 4, to which the original adds 8 for a blank named G.
  const { moves } = analyst.practise(parsePosition(positionText('so', 'G8 across eGg')));
  expect(moves.map(describeMove)).toContain('so at J8 down for 6 (the original gives 14)');
});

test('on an empty board the original chooses as it does in a game', () => {
  let rack = '';
  const [first] = watchGame(88, (game) => {
    rack ||= rackText(game.mover.rack);
  }).turns;
  const { hard } = analyst.practise(parsePosition(`rack: ${rack}`)).choices;
  expect(first).toMatchObject({ word: hard?.word, score: hard?.originalScore, row: rowOf(hard?.start ?? 0) });
});

test.for([
  [positionText('abc', 'H8 across cat', 'A1 across to'), 'the tile at A1 is not joined'],
  [positionText('abc', 'A1 across to'), 'the star at H8 is empty'],
  [positionText('abc', 'H8 across a'), 'H8 is alone'],
  [positionText('abc', 'H8 across jazz'), 'K8 has one "z" too many'],
  [positionText('q', 'H8 across qi'), 'the rack has one "q" too many'],
  [positionText('?', 'H8 across CAt'), 'the rack has one blank too many'],
  [positionText('abc', 'H8 across c4t'), 'I8 has "4"'],
  [positionText('ab3'), 'the rack has "3"'],
  [positionText('abcdefgh'), 'the rack has 8 tiles'],
  [positionText('abc').replace('.', ''), 'row 1 has 14 squares'],
  [positionText('abc').slice(16), 'the board has 14 rows'],
  [positionText('abc').replace(/rack.*/, ''), 'there is no rack'],
])('an impossible position is refused: %#', ([text, cause]) => {
  expect(() => parsePosition(text)).toThrow(cause);
});

test('a position reads the same with labels, spaces, comments, CRLF and the capitals of analysers', () => {
  const plain = positionText('ab?', 'H8 across caRts');
  const rows = plain
    .split('\n')
    .slice(0, 15)
    .map((row, index) => `${index + 1} ${[...row].join(' ')}`);
  const dressed = ['# from a club game', 'A B C D E F G H I J K L M N O', ...rows, '', 'A B *'].join('\r\n');
  expect(parsePosition(dressed)).toEqual(parsePosition(plain));
  expect(parsePosition(positionText('AB?', 'H8 across CArTS'))).toEqual(parsePosition(plain));
});
