import { describe, expect, test } from 'vitest';
import { checkAccount, isSettled, parseAccount, untakenBranches } from '../../../harness/coverage/account.ts';
import { hasRun } from '../../../harness/coverage/coverage.ts';
import { formatBranch } from '../../../harness/coverage/notation.ts';
import { Dice } from '../../../harness/fuzz/dice.ts';
import { Coverage, type CoverageSummary, coverRun, setupOf } from '../../../index.ts';
import { bytesOf } from '../../../roms/bytes.ts';
import { bytesFromHex } from '../../cpu/bare.ts';
import { mzFile } from '../../support/executables.ts';
import { CHOOSE, INLINE, instructionsIn, PACKED_INLINE } from './programs.ts';

function run(file: Uint8Array, keys = '', freeMemory?: number) {
  const setup = setupOf({ clock: '1990-12-05T14:30:00', freeMemory });
  return coverRun({ executable: 'A.EXE', disk: new Map([['A.EXE', file]]), setup }, keys ? [{ keys }] : []);
}

function cover(file: Uint8Array, runs = [''], ownCodeEnd?: number) {
  const coverage = new Coverage(ownCodeEnd);
  for (const keys of runs) coverage.add(keys, run(file, keys));
  return coverage.summary();
}

const listing = ({ lines }: CoverageSummary) =>
  lines.map((line) => line.instruction.mnemonic + (hasRun(line) ? '' : ' unrun'));

test('a jump table is followed, and data after a call or an exit is not', () => {
  const summary = cover(CHOOSE, ['0q']);
  expect(listing(summary)).toEqual(instructionsIn('choose.asm').filter((line) => !line.endsWith('hidden')));
  expect(summary.all).toEqual({ instructions: { executed: 24, total: 33 }, branches: { taken: 4, total: 6 } });
  expect(summary.own).toEqual(summary.all);
  expect(summary.lines.filter(({ isUntold }) => isUntold)).toHaveLength(2);
});

test('the total is the same when almost nothing has run', () => {
  expect(cover(CHOOSE).all).toEqual({ instructions: { executed: 2, total: 33 }, branches: { taken: 0, total: 6 } });
});

test('runs add up, and code behind a pointer joins the total once it has run', () => {
  const summary = cover(CHOOSE, ['0q', '1', '2', '12']);
  expect(summary.all).toEqual({ instructions: { executed: 31, total: 35 }, branches: { taken: 6, total: 8 } });
  const firsts = summary.lines.filter(({ instruction }) => instruction.mnemonic === 'jz').map(({ first }) => first);
  expect(firsts).toEqual([
    { ran: '1', jump: '1' },
    { ran: '0q', jump: '0q', fall: '0q' },
  ]);
});

test('routines that take inline data, go where it says or never return are told without running them', () => {
  expect(listing(cover(INLINE))).toEqual(instructionsIn('inline.asm'));
});

test('a packed program counts as its own code and its unpacker, though both ran at the same offsets', () => {
  const summary = cover(PACKED_INLINE);
  expect(listing(summary).sort()).toEqual([...instructionsIn('inline.asm'), ...instructionsIn('unpack.asm')].sort());
  expect(summary.lines.filter(({ offset }) => offset === 0).map(({ instruction }) => instruction.mnemonic)).toEqual([
    'push',
    'xor',
  ]);
});

test('runs at different addresses add up, though the loader has patched their far calls differently', () => {
  // The first call runs. The second is not reached, and leads to a LOOP in the next paragraph.
  const code = '9a 12 00 00 00  74 05  9a 00 00 02 00  b4 4c cd 21  90 90  31 c0 cb';
  const file = mzFile([...bytesFromHex(code), ...Array(11).fill(0), 0xe2, 0xfe, 0xcb], {
    relocations: [
      [0, 3],
      [0, 10],
    ],
    ss: 4,
  });
  const coverage = new Coverage();
  const runs = [100_000, 400_000].map((freeMemory) => run(file, '', freeMemory));
  for (const each of runs) coverage.add('run', each);
  expect(runs[0].executed[0].instruction).not.toEqual(runs[1].executed[0].instruction);
  expect(coverage.summary().all).toEqual({ instructions: { executed: 6, total: 9 }, branches: { taken: 1, total: 4 } });
});

test('an untaken branch into random bytes is followed to an end, within the image', () => {
  const totals = Array.from({ length: 5 }, (_, seed) => {
    const dice = new Dice(`bytes ${seed}`);
    // Short calls are made common, since they cost the most to follow.
    const noise = Array.from({ length: 400 }, () =>
      dice.chance(0.1) ? [0xe8, dice.between(0, 99), 0] : [dice.between(0, 255)],
    );
    const { all, lines } = cover(Uint8Array.from([...bytesFromHex('31 c0 75 01 c3'), ...noise.flat()]));
    expect([all.instructions.executed, all.branches.taken]).toEqual([3, 1]);
    expect(lines.filter(({ offset, image }) => offset < 0 || offset >= image.size)).toEqual([]);
    return all.instructions.total;
  });
  expect(Math.max(...totals)).toBeGreaterThan(50);
});

describe('an account', () => {
  // PRINT starts here, and stands for a library.
  const ownCodeEnd = CHOOSE.indexOf(0x5e);
  const summary = cover(CHOOSE, ['0'], ownCodeEnd);
  const fileOf = (...entries: object[]) => bytesOf(JSON.stringify({ version: 1, program: 'A.EXE', entries }));
  const entry = (...branches: string[]) => ({ branches, kind: 'impossible', reason: 'It is so.' });
  const check = (...branches: string[]) => checkAccount(parseAccount(fileOf(entry(...branches))), summary);

  test('concerns only the own code', () => {
    expect([summary.own.branches, summary.all.branches]).toEqual([
      { taken: 1, total: 4 },
      { taken: 3, total: 6 },
    ]);
    expect(untakenBranches(summary).map(formatBranch)).toEqual(['0008 jump', '002D jump', '002D fall']);
  });

  test('is settled when it lists just the untaken branches', () => {
    expect(isSettled(check('8 jump', '2d BOTH'))).toBe(true);
  });

  test('is not when it leaves one out', () => {
    const result = check('0008 jump', '002D jump');
    expect([isSettled(result), result.unexplained.map(formatBranch)]).toEqual([false, ['002D fall']]);
  });

  test('is not when it lists too much', () => {
    const inLibrary = (ownCodeEnd + 4).toString(16);
    const result = check('8 both', '2d both', '9 jump', `${inLibrary} jump`);
    expect([isSettled(result), ...result.stale.map(({ why }) => why)]).toEqual([
      false,
      '0 takes it',
      'no conditional jump was found there',
      "it is outside the program's own code",
    ]);
  });

  test.for([
    [[entry('8 taken')], 'entry 1: "branches.0" must be an offset'],
    [[entry('8 both'), entry('0008 fall')], 'entry 2: 0008 fall is listed twice'],
    [[{ ...entry('8 jump'), kind: 'boring' }], '"kind" must be one of impossible, departure, dos-failure'],
    [[{ ...entry('8 jump'), reason: ' ' }], '"reason" must give the reason'],
    [[entry()], 'at least one branch'],
  ] as const)('is refused if malformed: %j', ([entries, message]) => {
    expect(() => parseAccount(fileOf(...entries))).toThrow(message);
  });
});
