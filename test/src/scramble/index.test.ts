// The word graph must give just what the plain search of the file gives.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Session } from '../../../index.ts';
import { decodeDictionary, encodeDictionary } from '../../../src/scramble/formats/dictionary.ts';
import { layMove, MoveSearch, SEARCH_ORDER } from '../../../src/scramble/rules/computer.ts';
import { Dictionary } from '../../../src/scramble/rules/dictionary.ts';
import { GAME_BYTES, Game } from '../../../src/scramble/rules/game.ts';
import { IndexedDictionary } from '../../../src/scramble/rules/index/indexed-dictionary.ts';
import { buildWordGraph } from '../../../src/scramble/rules/index/word-graph.ts';
import type { Lexicon } from '../../../src/scramble/rules/lexicon.ts';
import { Line } from '../../../src/scramble/rules/line.ts';
import { Random } from '../../../src/scramble/rules/random.ts';
import { BLANK, spell } from '../../../src/scramble/rules/tiles.ts';
import { PROGRAM_BYTES } from '../../../src/scramble/start-up.ts';
import { freeDisk, play } from '../../support/machine.ts';
import { SWEEP } from '../../support/sweep.ts';

const disk = freeDisk('scramble');
const file = disk.get('SCRAMDIC.DCT') as Uint8Array;
const words = decodeDictionary(file).words;
/** Every eleventh word changes places with its neighbour, within an initial, and many are left out. */
const shuffled = words
  .filter((word, index) => word.length < 4 || index % 3 === 0)
  .map((word, index, all) => {
    const other = all[index % 11 === 5 ? index + 1 : index % 11 === 6 ? index - 1 : index];
    return other?.slice(0, 2) === word.slice(0, 2) && !other.startsWith(word) && !word.startsWith(other) ? other : word;
  });

function both(bytes: Uint8Array) {
  const plain = Dictionary.open(bytes) as Dictionary;
  const graph = buildWordGraph(bytes);
  expect(graph).toBeDefined();
  return { plain, indexed: new IndexedDictionary(plain, graph as Int32Array) };
}

function playableWords(lexicon: Lexicon, line: Line) {
  const found: string[] = [];
  lexicon.findPlayableWords(
    line,
    (word, length, start) => found.push(`${spell(word.subarray(0, length))}@${start}`) < 0,
  );
  return found;
}

for (const [name, bytes] of [
  ['the free dictionary', file],
  ['a dictionary that is out of order', encodeDictionary(shuffled)],
] as const) {
  test(`${name}: every line of a game gives the same words in the same order, with and without blanks`, SWEEP, () => {
    const { plain, indexed } = both(bytes);
    let compared = 0;
    const sameWords = (seed: number, blanks: number) => {
      const game = new Game(new Uint8Array(GAME_BYTES), indexed, new Random(seed), () => {});
      game.start([{ isComputer: true, level: 'hard' }]);
      for (let turn = 0; turn < 18; turn++) {
        const rack = game.mover.rack.slice().fill(BLANK, 0, blanks);
        const line = new Line(game.board, game.tables, rack);
        for (const { direction, index } of turn % 4 === 1 ? SEARCH_ORDER : []) {
          line.select(direction, index);
          const expected = playableWords(plain, line);
          expect(playableWords(indexed, line)).toEqual(expected);
          compared += expected.length;
        }
        const search = new MoveSearch(game);
        for (const each of SEARCH_ORDER) search.searchLine(each);
        if (search.best) game.play(layMove(game, search.best));
      }
    };
    fc.assert(fc.property(fc.integer({ min: 1, max: 32_767 }), fc.nat(2), sameWords), { seed: 1990, numRuns: 9 });
    expect(compared).toBeGreaterThan(2000);
  });

  test(`${name}: lookups agree`, () => {
    const { plain, indexed } = both(bytes);
    const sameLookup = (word: string, place: number) => {
      const [before, after] = [word.slice(0, place % word.length), word.slice((place % word.length) + 1)];
      expect(indexed.has(word)).toBe(plain.has(word));
      expect(indexed.lettersBetween(before, after)).toBe(plain.lettersBetween(before, after));
      expect(indexed.has(before)).toBe(plain.has(before));
    };
    fc.assert(fc.property(fc.constantFrom(...shuffled), fc.nat(7), sameLookup), { seed: 1990, numRuns: 400 });
  });
}

test.for([
  ['ab', 'ab'],
  ['a', 'ab'],
  ['ab', 'aC'],
  ['ba', 'ab'],
])('no graph is built from %j', (list) => {
  expect(buildWordGraph(encodeDictionary(list))).toBeUndefined();
});

test('the graph gives way when memory is short, and the game is the same', () => {
  const [roomy, tight] = [undefined, PROGRAM_BYTES + file.length + 1024].map((freeMemory) =>
    play(Session.of({ program: 'scramble', clock: '1990-12-05T14:30:15', freeMemory }, disk), '2{enter}{f2}{f2}'),
  );
  const blocks = ({ machine }: Session) => machine.allocator.chain().filter(({ owner }) => owner === 'program').length;
  expect([blocks(roomy), blocks(tight)]).toEqual([3, 2]);
  expect(Buffer.from(tight.screen().frame.buffer).equals(Buffer.from(roomy.screen().frame.buffer))).toBe(true);
});
