// What Scramble keeps in the machine's memory, it really reads from there.
import { expect, test } from 'vitest';
import { withoutPausing } from '../../../bios/coroutine.ts';
import { PARAGRAPH } from '../../../bios/dos/allocator.ts';
import type { Machine } from '../../../bios/machine.ts';
import { Session } from '../../../index.ts';
import { bytesOf } from '../../../roms/bytes.ts';
import { encodeDictionary } from '../../../src/scramble/formats/dictionary.ts';
import { IndexedDictionary } from '../../../src/scramble/rules/index/indexed-dictionary.ts';
import type { Lexicon } from '../../../src/scramble/rules/lexicon.ts';
import { gameOn } from '../../../src/scramble/scramble.ts';
import { loadDictionary } from '../../../src/scramble/start-up.ts';
import { freeDisk, newMachine, play } from '../../support/machine.ts';

function programBlocks({ allocator, bus }: Machine) {
  return allocator
    .chain()
    .filter(({ owner }) => owner === 'program')
    .map(({ segment, paragraphs }) => bus.memory.subarray(segment * PARAGRAPH, (segment + paragraphs) * PARAGRAPH));
}

test("the word graph is built from the dictionary's block, not from the file", () => {
  const words = Array.from('abcdefghijklmnopqrstuvwxyz', (initial) => `${initial}nt`);
  const small = new Map([['SCRAMDIC.DCT', encodeDictionary(words)]]);
  const [intact, altered] = [newMachine({}, small), newMachine({}, small)];
  const found = [intact, altered].map((machine) => {
    const loading = loadDictionary(machine);
    // It first pauses between the loading of the block and the building of the graph.
    loading.next();
    if (machine === altered) programBlocks(machine)[0].set(bytesOf('art'));
    const lexicon = withoutPausing(loading) as Lexicon;
    expect(lexicon).toBeInstanceOf(IndexedDictionary);
    return [lexicon.has('ant'), lexicon.has('art')];
  });
  expect(found).toEqual([
    [true, false],
    [false, true],
  ]);
});

test("with the graph's block wiped, the computer finds no word", () => {
  const disk = freeDisk('scramble');
  const wordsPlayed = [false, true].map((wipes) => {
    const session = play(Session.of({ program: 'scramble', clock: '1990-12-05T14:30:15' }, disk), '2{enter}');
    if (wipes) programBlocks(session.machine)[2].fill(0);
    return gameOn(play(session, '{f2}').machine)?.turns.filter(({ tiles }) => tiles !== '').length;
  });
  expect(wordsPlayed).toEqual([1, 0]);
});
