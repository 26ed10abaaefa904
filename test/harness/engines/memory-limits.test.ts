// The real programs run out of memory at the same byte on both engines, and it is the byte that their ports have.
import { describe, expect, type TestContext, test } from 'vitest';
import { ENGINES, launchOf } from '../../../harness/engines.ts';
import { openOriginal } from '../../../harness/jsdos/open-original.ts';
import { textOf } from '../../../roms/bytes.ts';
import { programNamed } from '../../../src/catalogue.ts';
import { gramarcyPort } from '../../../src/gramarcy/gramarcy.ts';
import { largestDictionary } from '../../../src/scramble/formats/dictionary.ts';
import { LOADED_BYTES, PROGRAM_BYTES } from '../../../src/scramble/start-up.ts';
import { filesIn, needOriginal } from '../../support/needs.ts';
import { SWEEP } from '../../support/sweep.ts';

const DOES_NOT_FIT = 'does not fit';
const NO_ROOM_FOR_DICTIONARY = 'Unable to allocate memory';
/** With the dictionary that Scramble came with. */
const LEAST_TO_PLAY = 284_768;

describe.for(ENGINES)('on %s', SWEEP, (engine) => {
  /** What the program shows when it first waits or ends. Scramble's dictionary may be padded to a size. */
  async function start(context: TestContext, program: 'scramble' | 'gramarcy', freeMemory: number, dictionary = 0) {
    const disk = filesIn(needOriginal(context, program));
    if (dictionary > 0) {
      const padded = new Uint8Array(dictionary);
      padded.set(disk.get('SCRAMDIC.DCT') ?? []);
      disk.set('SCRAMDIC.DCT', padded);
    }
    const scenario = { program, clock: '1990-12-05T14:30:15', freeMemory, steps: [] };
    const side = await openOriginal(engine, launchOf(programNamed(program), scenario, disk));
    const { text } = await side.screen('');
    await side.close();
    return text ? textOf(text.characters) : 'graphics';
  }

  test('Gramarcy loads from the size that its port asks for', async (context) => {
    const { minimum } = gramarcyPort.memory;
    expect(await start(context, 'gramarcy', minimum)).toContain('Welcome to');
    await expect(start(context, 'gramarcy', minimum - 1)).rejects.toThrow(DOES_NOT_FIT);
  });

  test('so does Scramble, which then has no room for its dictionary', async (context) => {
    for (const freeMemory of [LOADED_BYTES, PROGRAM_BYTES - 1, PROGRAM_BYTES, LEAST_TO_PLAY - 1]) {
      expect(await start(context, 'scramble', freeMemory)).toContain(NO_ROOM_FOR_DICTIONARY);
    }
    await expect(start(context, 'scramble', LOADED_BYTES - 1)).rejects.toThrow(DOES_NOT_FIT);
    expect(await start(context, 'scramble', LEAST_TO_PLAY)).toBe('graphics');
  });

  test.for([300_007, 458_752])("Scramble's largest dictionary in %i bytes is its port's", async (free, context) => {
    expect(await start(context, 'scramble', free, largestDictionary(free))).toBe('graphics');
    expect(await start(context, 'scramble', free, largestDictionary(free) + 1)).toContain(NO_ROOM_FOR_DICTIONARY);
  });
});
