// The real programs run out of memory at the same byte on both engines, and it is the byte that their ports have.
import { describe, expect, type TestContext, test } from 'vitest';
import { ENGINES, launchOf } from '../../../harness/engines.ts';
import { openOriginal } from '../../../harness/jsdos/open-original.ts';
import { inputsOf, portSide, Session } from '../../../index.ts';
import { textOf } from '../../../roms/bytes.ts';
import { programNamed } from '../../../src/catalogue.ts';
import { gramarcyPort } from '../../../src/gramarcy/gramarcy.ts';
import { largestDictionary } from '../../../src/scramble/formats/dictionary.ts';
import { LOADED_BYTES, PROGRAM_BYTES } from '../../../src/scramble/start-up.ts';
import { filesIn, needOriginal } from '../../support/needs.ts';
import { SWEEP } from '../../support/sweep.ts';

const CLOCK = '1990-12-05T14:30:15';
const DOES_NOT_FIT = 'does not fit';
const NO_ROOM_FOR_DICTIONARY = 'Unable to allocate memory';
/** These two hold for the dictionary that Scramble came with. */
const LEAST_TO_PLAY = 284_768;
const TURNS_IN_HISTORY = 681;

describe.for(ENGINES)('on %s', SWEEP, (engine) => {
  /** What the program shows when it first waits or ends. Scramble's dictionary may be padded to a size. */
  async function start(context: TestContext, program: 'scramble' | 'gramarcy', freeMemory: number, dictionary = 0) {
    const disk = filesIn(needOriginal(context, program));
    if (dictionary > 0) {
      const padded = new Uint8Array(dictionary);
      padded.set(disk.get('SCRAMDIC.DCT') ?? []);
      disk.set('SCRAMDIC.DCT', padded);
    }
    const scenario = { program, clock: CLOCK, freeMemory, steps: [] };
    const side = await openOriginal(engine, launchOf(programNamed(program), scenario, disk));
    const { text } = await side.screen('');
    await side.close();
    return text ? textOf(text.characters) : 'graphics';
  }

  test('Gramarcy loads from the size that its port asks for', async (context) => {
    const { minimum } = gramarcyPort({}).memory;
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

  // The history lies in the heap, above a copy of the environment.
  test("Scramble's history is full at the same turn as its port's, with as much left", async (context) => {
    const disk = filesIn(needOriginal(context, 'scramble'));
    const scenario = { program: 'scramble', clock: CLOCK, steps: [] } as const;
    const original = await openOriginal(engine, launchOf(programNamed('scramble'), scenario, disk));
    context.onTestFinished(() => original.close());
    const exchange = '{f1}{enter}{enter}';
    const logs = [];
    for (const side of [original, portSide(Session.of(scenario, disk))]) {
      for (const keys of [`22{enter}${exchange.repeat(TURNS_IN_HISTORY)}`, exchange]) {
        await side.send(inputsOf({ keys }));
        logs.push(textOf((await side.output()).written.get('ERRMSG.TXT') ?? new Uint8Array()));
      }
    }
    expect(logs.slice(0, 2)).toEqual(['', expect.stringContaining('memory left = 72')]);
    expect(logs.slice(2)).toEqual(logs.slice(0, 2));
  });
});
