// Loading the dictionary and setting a game up in the 512 KB, with or without a screen.
import { type Coroutine, delay, withoutPausing } from '../../bios/coroutine.ts';
import { type Allocator, type Block, paragraphsFor } from '../../bios/dos/allocator.ts';
import { Machine } from '../../bios/machine.ts';
import { DEFAULT_FREE_MEMORY, type Setup } from '../../bios/setup.ts';
import { bytesOf, sameBytes } from '../../roms/bytes.ts';
import type { Disk } from '../../roms/disk.ts';
import { InputError } from '../../roms/input-error.ts';
import { Dictionary } from './rules/dictionary.ts';
import { GAME_BYTES, Game } from './rules/game.ts';
import { IndexedDictionary } from './rules/index/indexed-dictionary.ts';
import { buildWordGraph } from './rules/index/word-graph.ts';
import type { Lexicon } from './rules/lexicon.ts';
import { Random } from './rules/random.ts';
import type { START_UP_ERRORS } from './screen/text-screens.ts';

/** The program's block holds its prefix, its code and a full data segment. */
export const PROGRAM_BYTES = 152_624;
/** The least that DOS loads it into. With less than its full size it takes all, and the dictionary is refused. */
export const LOADED_BYTES = 101_424;
const DATA_SEGMENT_BYTES = 65_536;
const SPARE_DICTIONARY_BYTES = 64;
const READ_SIZE = 1024;
const READS_PER_DOT = 10;
// The original set no pace for these.
const TIME_PER_DOT = delay(0.2);
const TIME_TO_CHECK = delay(1);

export type StartUpError = keyof typeof START_UP_ERRORS;

export function* loadDictionary({ files, allocator, console }: Machine): Coroutine<Lexicon | StartUpError> {
  const file = files.read('scramdic.dct');
  if (!file) return 'noDictionary';
  const block = allocator.allocate(paragraphsFor(file.length + SPARE_DICTIONARY_BYTES));
  if ('error' in block) return 'noMemory';
  block.bytes.set(file);
  const dots = Math.floor(Math.ceil(file.length / READ_SIZE) / READS_PER_DOT);
  for (let dot = 0; dot < dots; dot++) {
    console.write('.');
    yield TIME_PER_DOT;
  }
  yield TIME_TO_CHECK;
  const dictionary = Dictionary.open(block.bytes.subarray(0, file.length));
  return dictionary ? withIndex(dictionary, allocator) : 'badDictionary';
}

/** Building a graph takes longer than many games do, so the last is kept with a copy of the bytes that it came from. */
let lastBuilt: { readonly from: Uint8Array; readonly graph: Int32Array | undefined } | undefined;

function graphOf(bytes: Uint8Array): Int32Array | undefined {
  if (!lastBuilt || !sameBytes(lastBuilt.from, bytes))
    lastBuilt = { from: bytes.slice(), graph: buildWordGraph(bytes) };
  return lastBuilt.graph;
}

/**
 * The index is built from the dictionary's block into a block of its own. It takes only memory that is left over, so a
 * dictionary fits exactly when it would fit the original.
 */
function withIndex(dictionary: Dictionary, allocator: Allocator): Lexicon {
  const graph = graphOf(dictionary.bytes);
  const block = graph && allocator.allocate(paragraphsFor(graph.byteLength));
  if (!block || 'error' in block) return dictionary;
  const inMemory = new Int32Array(block.bytes.buffer, block.bytes.byteOffset, graph.length);
  inMemory.set(graph);
  return new IndexedDictionary(dictionary, inMemory);
}

/** The board, the square tables, the bag's flags and the history go in the data segment. Racks and scores do not. */
export function createGame({ files }: Machine, program: Block, lexicon: Lexicon, ticks: number): Game {
  const memory = program.bytes.subarray(-DATA_SEGMENT_BYTES).subarray(0, GAME_BYTES);
  return new Game(memory, lexicon, new Random(ticks), (line) => files.append('errmsg.txt', bytesOf(`${line}\r\n`)));
}

/** Tools that need no screen run the rules on a machine of their own, set up like this. */
const SETUP: Setup = {
  clock: { year: 1990, month: 1, day: 1, hour: 0, minute: 0, second: 0 },
  printer: 'online',
  mouse: false,
  freeMemory: DEFAULT_FREE_MEMORY,
};

const CAUSES: Readonly<Record<StartUpError, string>> = {
  noDictionary: 'the disk lacks SCRAMDIC.DCT, which scramble needs',
  noMemory: 'SCRAMDIC.DCT is too large for the 512 KB machine',
  badDictionary: 'SCRAMDIC.DCT is damaged: it must have words for each letter from a to z, in that order',
};

/** Loads the dictionary once, and gives a way to seed a game. They share the memory, so only the latest is of use. */
export function loadHeadless(disk: Disk): (ticks: number) => Game {
  const machine = new Machine(SETUP, disk);
  const block = machine.allocator.allocate(paragraphsFor(PROGRAM_BYTES));
  if ('error' in block) throw new InputError(CAUSES.noMemory);
  const lexicon = withoutPausing(loadDictionary(machine));
  if (typeof lexicon === 'string') throw new InputError(CAUSES[lexicon]);
  return (ticks) => createGame(machine, block, lexicon, ticks);
}
