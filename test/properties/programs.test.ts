// Random play. A crash fails the property, and so does a program that never waits.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { KEY } from '../../bios/services/keys.ts';
import { FRAME_HEIGHT, FRAME_WIDTH } from '../../ega/frame.ts';
import { formatKey } from '../../harness/scenario/notation.ts';
import type { InputStep } from '../../harness/scenario/scenario.ts';
import { Session } from '../../index.ts';
import { type ProgramName, RELEASES } from '../../src/catalogue.ts';
import { freeDisk, play } from '../support/machine.ts';
import { SWEEP } from '../support/sweep.ts';
import { mutatedBytes, Outcomes, seeded } from './mutations.ts';

/** Chance alone would seldom get past a menu. */
const PLAY = {
  scramble: {
    openings: ['', '12{enter}', '22{enter}', '22{enter}{f2}', '22{enter}z{enter}i{enter}p{enter}{enter}y'],
    phrases: ['{enter}y', '1{enter}2{enter}{enter}y', '{esc}y', '{f2}', '{f3}', '1', '2', '3', 'y', 'n'],
  },
  gramarcy: {
    openings: ['', '2', '1Al{enter}', '1Al{enter}7{enter} ', '1Al{enter}5{enter} ', '1Al{enter}11{enter} '],
    phrases: ['a{enter}', 'tea{enter}', '{enter}', '{tab}', '{esc}', ' ', '1', '2', '7{enter}', 'y', 'n'],
  },
  bag: { openings: [''], phrases: ['Y{enter}', 'N{enter}', '{enter}', '7{enter}'] },
};

const printer = fc.constantFrom('online', 'offline', 'no-paper');

function steps(program: ProgramName) {
  const { openings, phrases } = PLAY[program];
  const key = fc.oneof(
    fc.constantFrom(...Object.values(KEY)).map(formatKey),
    fc.constantFrom(...'abcdefghijklmnopqrstuvwxyz0123456789 *?,."'),
    fc.integer({ min: 1, max: 0xffff }).map(formatKey),
  );
  const poll = fc.option(fc.integer({ min: 1, max: 50 }), { nil: undefined, freq: 2 });
  const step = fc.oneof(
    { weight: 5, arbitrary: fc.record({ keys: fc.constantFrom(...phrases) }) },
    { weight: 5, arbitrary: fc.record({ keys: key, poll }) },
    { weight: 2, arbitrary: fc.record({ move: fc.tuple(fc.nat(FRAME_WIDTH - 1), fc.nat(FRAME_HEIGHT - 1)) }) },
    { weight: 2, arbitrary: fc.record({ click: fc.constantFrom('left', 'right') }) },
    fc.record({ wait: fc.constantFrom(1, 7, 600, 86_400) }),
    fc.oneof(fc.record({ printer }), fc.record({ capsLock: fc.boolean() })),
  );
  return fc
    .tuple(fc.constantFrom(...openings), fc.array(step, { maxLength: 120, size: 'max' }))
    .map(([opening, rest]): InputStep[] => [{ keys: opening }, ...rest]);
}

const start = fc.record({
  clock: fc.constantFrom('1990-12-05T14:30:15', '1980-01-01T00:00:00', '1999-12-31T23:59:58', '2099-12-31T23:59:59'),
  ticks: fc.nat(0xffff),
  printer,
  mouse: fc.boolean(),
  freeMemory: fc.option(fc.integer({ min: 1024, max: 458_752 }), { nil: undefined, freq: 2 }),
});

function expectToSettle(session: Session, inputs: InputStep[]) {
  play(session, ...inputs);
  expect(session.busy).toBe(false);
  expect(session.screen().frame).toHaveLength(FRAME_WIDTH * FRAME_HEIGHT);
}

test.each(['scramble', 'gramarcy', 'bag'] as const)('%s takes any input', SWEEP, (program) => {
  const disk = freeDisk(program);
  const property = fc.property(start, steps(program), (fields, inputs) =>
    expectToSettle(Session.of({ program, ...fields }, disk), inputs),
  );
  fc.assert(property, { ...seeded(30), unbiased: true });
});

describe.each(RELEASES.map(({ program }) => program))('%s', (program) => {
  test('refuses a mutated data file, or plays on it', SWEEP, async () => {
    const disk = freeDisk(program);
    // A word file with anything but letters in it is refused at once.
    const byte = fc.oneof(fc.nat(255), { weight: 4, arbitrary: fc.integer({ min: 0x61, max: 0x7a }) });
    const file = fc.oneof(...[...disk].map(([name, bytes]) => fc.tuple(fc.constant(name), mutatedBytes(bytes, byte))));
    const outcomes = new Outcomes();
    const property = fc.asyncProperty(file, start, steps(program), (mutated, fields, inputs) =>
      outcomes.of(() => expectToSettle(Session.of({ program, ...fields }, new Map([...disk, mutated])), inputs)),
    );
    await fc.assert(property, { ...seeded(40), unbiased: true, endOnFailure: true });
    expect(outcomes.accepted).toBeGreaterThan(5);
  });
});
