import { expect, test } from 'vitest';
import type { Machine } from '../../bios/machine.ts';
import { compareSides } from '../../harness/comparison/compare.ts';
import { recordedSide } from '../../harness/recording/recorded-side.ts';
import { record } from '../../harness/recording/recording.ts';
import { setupOf } from '../../harness/scenario/scenario.ts';
import { portSide, Session } from '../../harness/session.ts';
import { bytesOf } from '../../roms/bytes.ts';
import { typewriter } from '../support/typewriter.ts';

type Ending = (machine: Machine) => unknown;
const STEPS = [{ keys: 'abc' }, { check: 'typed' }, { keys: '{esc}' }, { check: 'end' }];

function side(ending: Ending) {
  function* run(...start: Parameters<typeof typewriter.run>) {
    yield* typewriter.run(...start);
    ending(start[0]);
  }
  return portSide(new Session({ ...typewriter, run }, setupOf({}), new Map()));
}

/** Between a recording of the typewriter with one ending and a run with another. */
async function differences(recorded: Ending, played: Ending) {
  const files = await record(side(recorded), STEPS);
  const original = recordedSide({ read: (name) => files.get(name), list: () => ['TYPED.TXT'] });
  return (await compareSides({ original, port: side(played) }, STEPS)).differences;
}

const nothing: Ending = () => {};
const graphics: Ending = ({ video }) => video.setMode(0x10);
const screen = { kind: 'screen', name: 'end' };

test('a run is identical to its own recording, in text and in graphics', async () => {
  for (const ending of [nothing, graphics]) expect(await differences(ending, ending)).toEqual([]);
});

test.for<[string, Ending, object]>([
  ['attribute', ({ bus }) => bus.write(0xb8000 + 3999, 0x87), { ...screen, cell: { row: 24, column: 79 } }],
  ['character', ({ bus }) => bus.write(0xb8000 + 162, 0), { ...screen, cell: { row: 1, column: 1 } }],
  ['cursor position', ({ video }) => video.setCursorPosition(2, 4), { ...screen, cell: { row: 2, column: 3 } }],
  [
    'cursor shape',
    ({ video }) => video.setCursorShape(0x20, 0),
    { ...screen, message: expect.stringContaining('hidden') },
  ],
  ['mode', graphics, { ...screen, message: expect.stringContaining('graphics mode') }],
  ['printer byte', ({ printer }) => printer.printed.fill(0, 1, 2), { kind: 'printer', offset: 1 }],
  ['printout length', ({ printer }) => printer.print(0), { kind: 'printer', offset: 3 }],
  ['file', ({ files }) => files.write('TYPED.TXT', bytesOf('abC')), { kind: 'file', name: 'TYPED.TXT', offset: 2 }],
  [
    'set of files',
    ({ files }) => files.write('MORE', bytesOf('')),
    { name: 'MORE', message: 'only the port wrote it' },
  ],
])('one changed %s is caught and located', async ([, change, expected]) => {
  expect(await differences(nothing, change)).toMatchObject([expected]);
});

test('one changed pixel is caught and located', async () => {
  const found = await differences(graphics, ({ video }) => {
    video.setMode(0x10);
    video.writePixel(639, 349, 8);
  });
  expect(found).toMatchObject([{ ...screen, box: { left: 639, top: 349, right: 639, bottom: 349 } }]);
});
