import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { FRAME_WIDTH } from '../../../ega/frame.ts';
import { withDeal } from '../../../harness/start.ts';
import { Session } from '../../../index.ts';
import { tileSet } from '../../../roms/letter-tiles.ts';
import { programNamed } from '../../../src/catalogue.ts';
import { crosscheck, scratchFolder } from '../../support/cli.ts';
import { play, screenText } from '../../support/machine.ts';
import { needShared, ROOT } from '../../support/needs.ts';

const ODD_ANSWERS = path.join(ROOT, 'test/recordings/bag/odd-answers');
const IN_ORDER = tileSet('ABCDEFGHIJKLMNOPQRSTUVWXYZ⎕');
const BACKWARDS = [...IN_ORDER].reverse().join('');

const start = (fields: object = { deal: BACKWARDS }) => Session.of({ program: 'bag', ...fields }, new Map());
const linesOf = (session: Session) => new TextDecoder().decode(session.output().transcript).split('\n');
const dealAt = (clock: string) =>
  withDeal(programNamed('bag'), { program: 'bag' as const, clock, deal: undefined }).deal ?? '';

test('the recordings from GNU APL are identical', async (context) => {
  const { code, stdout } = await crosscheck('compare', needShared(context, 'recordings/bag'));
  expect(stdout).toContain('\n7 of 7 identical.');
  expect(code).toBe(0);
});

test('a transcript is compared, and a changed or missing one is caught', { timeout: 30_000 }, async () => {
  const folder = scratchFolder();
  const transcript = path.join(folder, 'transcript.txt');
  cpSync(ODD_ANSWERS, folder, { recursive: true });
  expect((await crosscheck('compare', folder)).code).toBe(0);

  writeFileSync(transcript, readFileSync(transcript, 'utf8').replace('⎕⎕ZYY', '⎕⎕ZYX'));
  const changed = await crosscheck('compare', folder, '--report', path.join(folder, 'report'));
  expect(changed.stdout).toContain('transcript: in line 1 the original has "⎕⎕ZYX", the port has "⎕⎕ZYY"');
  expect(changed.code).toBe(1);
  expect(readFileSync(path.join(folder, 'report/index.html'), 'utf8')).toContain(
    'Transcript: <span class="different">',
  );

  rmSync(transcript);
  expect(await crosscheck('compare', folder)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('nothing to compare'),
  });
});

test('replay writes the transcript, and saves the deal that the clock gave', async () => {
  const folder = scratchFolder();
  const [file, clock] = [path.join(folder, 'in.json'), '1990-12-05T14:30:15'];
  writeFileSync(file, JSON.stringify({ version: 1, program: 'bag', clock, steps: [] }));
  await crosscheck('replay', file, '--out', folder);
  const { deal } = JSON.parse(readFileSync(path.join(folder, 'scenario.json'), 'utf8'));
  expect(deal).toBe(dealAt(clock));
  expect(readFileSync(path.join(folder, 'transcript.txt'), 'utf8')).toBe(
    `${deal.slice(0, 5)}\nPLAYER A. DID YOU MAKE AN ANAGRAM? (Y/N)\n`,
  );
});

test('each clock deals the whole set, in its own order', () => {
  const deals = ['1990-12-05T14:30:15', '1990-12-05T14:30:16', '1990-12-06T14:30:15', '2099-12-31T23:59:59'].map(
    dealAt,
  );
  expect(new Set(deals).size).toBe(4);
  for (const deal of deals) expect([...deal].sort().join('')).toBe(IN_ORDER);
});

test('the blank is drawn as a quad', () => {
  const { frame, text } = play(start()).screen();
  const row = (y: number) =>
    Array.from({ length: 8 }, (_, x) => (frame[y * FRAME_WIDTH + x] & 0xff ? '#' : '.')).join('');
  expect([2, 3, 9, 10].map(row)).toEqual(['#######.', '##...##.', '##...##.', '#######.']);
  expect(programNamed('bag').characters?.[text?.characters[0] ?? 0]).toBe('⎕');
});

test('the tables are in conventional memory', () => {
  const session = play(start());
  const memory = Buffer.from(session.machine.bus.memory.buffer);
  memory.write('QQQQQ', memory.indexOf('ZYYXWWVV') + 3);
  expect(linesOf(play(session, 'N{enter}'))[3]).toBe('QQQQQ');
});

test.each([
  ['Y{backspace}{backspace}N', 'N', 'N'],
  ['NO{left}{up}{f1}é', 'Né', 'Né'],
  ['N{0x1e01}{tab}{backspace}{backspace}O', 'NO', 'NO'],
  ['N{0x1e01}', 'N☺', 'N^A'],
  ['Y{esc}N', 'N', 'Y\\\nN'],
  [`${'x'.repeat(82)}${'{backspace}'.repeat(81)}`, 'x', 'x'],
])('the keys %s are the answer %s', (keys, answer, shown) => {
  const session = play(start(), `${keys}{enter}`);
  expect(linesOf(session)[2]).toBe(answer);
  expect(screenText(session)).toContain(`(Y/N)\n${shown}\nXWWVV\n`);
});

test('an answer stops growing when its buffer is full', () => {
  expect(linesOf(play(start(), `${'x'.repeat(300)}{enter}`))[2]).toBe('x'.repeat(254));
});
