// Random instruction streams come out the same under js-dos and on the 8088, whether that interprets or compiles them.
import { describe, expect, onTestFinished, test } from 'vitest';
import type { Core } from '../../../cpu/core.ts';
import { Cpu } from '../../../cpu/cpu.ts';
import { type Instruction, offsetAfter } from '../../../cpu/instruction.ts';
import { FLAG } from '../../../cpu/registers.ts';
import { bytesFromHex } from '../../cpu/bare.ts';
import { SWEEP } from '../../support/sweep.ts';
import { DEPARTURES } from './streams/departures.ts';
import { ADDRESS } from './streams/layout.ts';
import { randomStream } from './streams/random-stream.ts';
import { reachOf } from './streams/reach.ts';
import { Rehearsal, type Stream } from './streams/rehearsal.ts';
import { differences, runOn8088, runUnderJsDos } from './streams/results.ts';

const streamsFrom = (first: number, length: number) =>
  Array.from({ length }, (_, index) => randomStream(first + index));

const interpreted = (streams: readonly Stream[]) => runOn8088(streams, 1, { compiles: false });
/** The first pass makes the blocks, and the second runs them. */
const compiled = (streams: readonly Stream[]) => runOn8088(streams, 2, { visitsBeforeCompiling: 0 });

async function expectAgreement(streams: readonly Stream[], run: typeof interpreted) {
  expect(differences(streams, await run(streams), await runUnderJsDos(streams))).toEqual([]);
}

function afterEachInterpreted(act: (core: Core, instruction: Instruction) => void) {
  const { execute } = Cpu.prototype;
  Cpu.prototype.execute = function (this: Cpu, instruction: Instruction) {
    execute.call(this, instruction);
    act(this.core, instruction);
  };
  onTestFinished(() => {
    Cpu.prototype.execute = execute;
  });
}

let everyday: Stream[] | undefined;
function everydayStreams() {
  everyday ??= streamsFrom(0, 12);
  return everyday;
}

test('the interpreter agrees with js-dos', () => expectAgreement(everydayStreams(), interpreted));

test('so does compiled code', async () => {
  const streams = everydayStreams().slice(0, 1);
  const own = streams[0].steps.flat();
  const offsets = new Set(own.map(({ instruction }) => instruction.offset));
  let count = 0;
  afterEachInterpreted((_, { offset }) => offsets.has(offset) && count++);
  await expectAgreement(streams, compiled);
  // Without this, a runner that never compiled would pass. The first pass may interpret everything.
  expect(count - own.length).toBeLessThan(own.length / 2);
});

describe('many more streams agree', SWEEP, () => {
  test.for([100, 200, 300, 400, 500])('interpreted, from seed %i', (seed) =>
    expectAgreement(streamsFrom(seed, 80), interpreted),
  );
  test('compiled', () => expectAgreement(streamsFrom(1000, 60), compiled));
});

test('the streams reach all that the two processors share', () => {
  const { missing, ...reached } = reachOf(everydayStreams());
  // F4h is HLT. The rest are among the departures.
  expect(missing.join(' ')).toBe(
    '0F 54 60 61 62 63 64 65 66 67 68 69 6A 6B 6C 6D 6E 6F C0 C1 C8 C9 D0/6 D1/6 D2/6 D3/6 ' +
      'D8 D9 DA DB DC DD DE DF F4 FE/2 FE/3 FE/4 FE/5 FE/6 FE/7 FF/7',
  );
  expect(reached).toEqual({
    forms: 290,
    addressesWithOverrides: 24 * 5,
    branchesEachWay: 21 * 2,
    stringsByPrefixAndDirection: 10 * 3 * 2,
    divisionsWithAndWithoutError: 5 * 2,
    isSingleStepped: true,
  });
});

const FAULTS: Record<string, [RegExp, (core: Core, instruction: Instruction) => void]> = {
  'a wrong flag': [
    /sbb .*: flags is/,
    (core, { mnemonic }) => mnemonic === 'sbb' && core.setFlag(FLAG.auxiliaryCarry, false),
  ],
  'a wrong register': [/xlat.*: ax is/, (core, { mnemonic }) => mnemonic === 'xlat' && core.al++],
  'a jump that is not made': [
    /jn?p \w+h.* is /,
    (core, instruction) => /^jn?p$/.test(instruction.mnemonic) && core.jump(offsetAfter(instruction)),
  ],
  'a wrong word in memory': [
    /neg word .*: written is/,
    (core, { mnemonic, operands: [operand] }) =>
      mnemonic === 'neg' && operand.kind === 'memory' && operand.width === 16 && core.put(operand, 0x1234),
  ],
  'a stray write': [
    /a stray write: byte 55fffh is/,
    (core, { mnemonic }) => mnemonic === 'cwd' && core.bus.write(ADDRESS.log - 1, 0x5a),
  ],
};

let witnessed: ReturnType<typeof runUnderJsDos> | undefined;

test.for(Object.entries(FAULTS))('%s is found, with its seed and its instruction', async ([, [message, fault]]) => {
  const streams = everydayStreams().slice(0, 2);
  witnessed ??= runUnderJsDos(streams);
  afterEachInterpreted(fault);
  const [first] = differences(streams, await interpreted(streams), await witnessed);
  expect(first).toMatch(/^seed \d/);
  expect(first).toMatch(message);
});

test('each departure is real, and its rule keeps its example out of the streams', async () => {
  const zeros = new Uint8Array(ADDRESS.log - ADDRESS.data);
  const streams = DEPARTURES.map((departure) => {
    const { name, applies, example } = departure;
    const code = [...bytesFromHex(example[0])];
    expect(new Rehearsal(name, zeros, [departure]).add(code), name).toBe(applies === undefined);
    const rehearsal = new Rehearsal(name, zeros, []);
    expect(rehearsal.add(code), name).toBe(true);
    return rehearsal.finish();
  });
  const results = [await interpreted(streams), await runUnderJsDos(streams)];
  const found = DEPARTURES.map(({ name }, index) => [name, ...results.map((side) => side[index].records[0].ax)]);
  expect(found).toEqual(DEPARTURES.map(({ name, example: [, own, witness] }) => [name, own, witness]));
  expect(found.filter(([, own, witness]) => own === witness)).toEqual([]);
});
