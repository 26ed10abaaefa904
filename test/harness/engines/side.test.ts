// What the library's dosSide promises on either engine.
import { describe, expect, onTestFinished, test } from 'vitest';
import { ENGINES } from '../../../harness/engines.ts';
import { dosSide, type EngineName, InputError, inputsOf, NeverWaitsError } from '../../../index.ts';
import { testProgram } from '../../support/executables.ts';
import { SETUP } from './calls.ts';

const HANG = inputsOf({ keys: 'h' });

async function openReporter(engine: EngineName, timeLimitSeconds?: number) {
  const disk = new Map([['REPORTER.COM', testProgram('REPORTER.COM')]]);
  const side = await dosSide({ engine, executable: 'REPORTER.COM', disk, setup: SETUP, timeLimitSeconds });
  onTestFinished(() => side.close());
  return side;
}

describe.for(ENGINES)('on %s', (engine) => {
  test('calls take their turn', async () => {
    const side = await openReporter(engine);
    const [, first, , second] = await Promise.all(
      ['x', 'y'].flatMap((keys) => [side.send(inputsOf({ keys })), side.output()]),
    );
    expect([first?.printed.length, second?.printed.length]).toEqual([2, 4]);
  });

  test('the input that starts a runaway is rejected, and the side is then closed', async () => {
    const side = await openReporter(engine, engine === '8088' ? 0.1 : 1);
    const sending = side.send(HANG);
    await expect(sending).rejects.toThrow(NeverWaitsError);
    await expect(sending).rejects.toThrow('raise timeLimitSeconds');
    await expect(side.output()).rejects.toThrow('has been closed');
  });

  test('a runaway leaves the host free to close it', async () => {
    const side = await openReporter(engine);
    setImmediate(() => side.close());
    await expect(side.send(HANG)).rejects.toThrow('closed while it was running');
  });
});

test('an unknown engine is refused', async () => {
  await expect(openReporter('8086' as EngineName)).rejects.toThrow(
    new InputError('"engine" must be one of "js-dos", "8088"'),
  );
});
