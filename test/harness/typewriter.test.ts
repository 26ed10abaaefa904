// One small DOS program under js-dos, against its port on our machine.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { keyFor } from '../../bios/services/keys.ts';
import { FIELDS_PER_BLINK, scanOut } from '../../ega/scan-out.ts';
import { compareSides } from '../../harness/comparison/compare.ts';
import { compareFrames } from '../../harness/comparison/screens.ts';
import { nodeEngine } from '../../harness/jsdos/node-engine.ts';
import { Original } from '../../harness/jsdos/original.ts';
import { formatKey } from '../../harness/scenario/notation.ts';
import { setupOf } from '../../harness/scenario/scenario.ts';
import { portSide, Session } from '../../harness/session.ts';
import { SWEEP } from '../support/sweep.ts';
import { typewriter } from '../support/typewriter.ts';

async function bothSides() {
  const [executable, setup] = ['TYPEWRIT.COM', setupOf({})];
  const disk = new Map([[executable, readFileSync(path.join(import.meta.dirname, 'jsdos/programs', executable))]]);
  const original = await Original.boot({ engine: nodeEngine, executable, disk, setup });
  onTestFinished(() => original.close());
  const session = new Session(typewriter, setup, disk);
  return { original, port: portSide(session), session };
}

test('cells, cursor, printer and file agree through wrapping, scrolling and a printer fault', SWEEP, async () => {
  const { checks, differences, outputs } = await compareSides(await bothSides(), [
    { check: 'start' },
    { keys: `{backspace}Hellp{backspace}o{f1}{enter}${'wrap '.repeat(40)}` },
    { check: 'wrapped' },
    { printer: 'offline' },
    { keys: 'unprinted' },
    { printer: 'online' },
    { keys: `${'line{enter}'.repeat(21)}${'x'.repeat(170)}` },
    { check: 'scrolled' },
    { keys: '{esc}ignored' },
    { check: 'ended' },
  ]);
  expect([checks, differences]).toEqual([4, []]);
  expect([outputs.original.printed.length, outputs.original.written.get('TYPED.TXT')?.length]).toEqual([506, 515]);
});

test('every pixel agrees, up to the blink phase, with each glyph that can be typed', SWEEP, async () => {
  const controls = [0, 7, 8, 10, 13, 27];
  const codes = [...Array(256).keys()].filter((code) => !controls.includes(code));
  const sides = await bothSides();
  const keys = codes.map((code) => formatKey(keyFor(code))).join('');
  expect((await compareSides(sides, [{ keys }, { check: 'glyphs' }])).differences).toEqual([]);
  const { frame, text } = await sides.original.screen();
  expect(new Set(text?.characters)).toEqual(new Set(codes));
  const phases = [0, FIELDS_PER_BLINK].map((field) => compareFrames(frame, scanOut(sides.session.machine.ega, field)));
  expect(phases).toContain(undefined);
});
