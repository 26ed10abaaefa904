import { expect, test } from 'vitest';
import { Random } from '../../../src/scramble/rules/random.ts';
import { spell } from '../../../src/scramble/rules/tiles.ts';
import { loadHeadless } from '../../../src/scramble/start-up.ts';
import { crosscheck } from '../../support/cli.ts';
import { freeDisk } from '../../support/machine.ts';

test('the generator’s states from 1', () => {
  const random = new Random(1);
  const states = [257, 515, 1287, 2061, 5405, 8759, 20851, 209];
  expect(states.map(() => random.between(0, 0x7fff))).toEqual(states);
});

test.for([
  [950_651, [41, 65, 18, 68, 86], 'ioepuzu tn{utae eigokra arglatr', 8873],
  [786_520, [16, 20, 29, 2, 97], 'defazct ni{oihh eprtrdi rmluayx', 9894],
] as const)('the draws and the deal at tick %i', ([ticks, draws, racks, state]) => {
  const random = new Random(ticks);
  expect(draws.map(() => random.between(0, 99))).toEqual(draws);
  const game = loadHeadless(freeDisk('scramble'))(ticks);
  game.start(Array(4).fill({ isComputer: false, level: 'hard' }));
  expect(game.players.map(({ rack }) => spell(rack)).join(' ')).toBe(racks);
  expect(game.random.state).toBe(state);
});

test.for([
  [[], '--clock or --ticks'],
  [['--clock', 'noon'], '--clock'],
  [['--ticks', '1573040'], '--ticks'],
  [['--ticks', '1', '--players', 'hard,medium'], 'easy or hard'],
  [['--ticks', '1', '--players', 'easy,easy,easy,easy,easy'], '1 to 4'],
] as const)('selfplay refuses %j in one line', async ([args, cause]) => {
  const { code, stdout, stderr } = await crosscheck('selfplay', ...args);
  expect({ code, stdout }).toEqual({ code: 2, stdout: '' });
  expect(stderr.trimEnd().split('\n')).toEqual([expect.stringContaining(cause)]);
});

test('a missing or damaged dictionary is named', () => {
  expect(() => loadHeadless(new Map())).toThrow('lacks SCRAMDIC.DCT');
  expect(() => loadHeadless(new Map([['SCRAMDIC.DCT', new Uint8Array(9)]]))).toThrow('SCRAMDIC.DCT is damaged');
});
