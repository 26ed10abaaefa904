import { describe, test, vi } from 'vitest';
import type { Machine } from '../../bios/machine.ts';
import { CRTC, GRAPHICS } from '../../ega/registers.ts';
import { SWEEP } from '../support/sweep.ts';
import { differences } from './differences.ts';
import { runUnderJsDos } from './dos-side.ts';
import { runOnMachine } from './machine-side.ts';
import type { Outcome } from './steps.ts';
import { TABLES } from './tables/tables.ts';
import { cursorShapes } from './tables/video-bios.ts';

const underJsDos = new Map<string, Promise<Outcome[]>>();

async function compare(name: string, prepare?: (machine: Machine) => void) {
  const steps = TABLES[name];
  const theirs = underJsDos.get(name) ?? runUnderJsDos(steps);
  underJsDos.set(name, theirs);
  return differences(steps, runOnMachine(steps, { prepare }), await theirs);
}

describe.concurrent('the machine agrees with js-dos on', () => {
  test.for(Object.keys(TABLES))('%s', SWEEP, async (name, { expect }) => {
    expect((await compare(name)).slice(0, 5)).toEqual([]);
  });

  // DOSBox lights the lines from its start register to its end register. Other shapes are among the departures.
  test('the lines of the thin cursors, and of the hidden one', async ({ expect }) => {
    const shapes = [0x0607, 0x0507, 0x0707, 0x0000, 0x0003, 0x0102, 0x0303, 0x2000, 0x2607];
    const steps = cursorShapes(shapes);
    const lines = [...Array(14).keys()];
    const registers = (await runUnderJsDos(steps)).flatMap((outcome, index) =>
      steps[index].kind === 'in' ? outcome.registers.al : [],
    );
    const ours: number[][] = [];
    runOnMachine(steps, {
      beforeStep: ({ kind }, { ega: { crtc } }) =>
        kind === 'in' && crtc.index === CRTC.cursorEnd && ours.push(lines.filter((line) => crtc.cursorCovers(line))),
    });
    expect(ours).toEqual(
      shapes.map((_, at) => lines.filter((line) => line >= registers[2 * at] && line <= registers[2 * at + 1])),
    );
  });
});

interface Fault {
  readonly fault: string;
  readonly table: string;
  readonly report: RegExp;
  readonly inject: (machine: Machine) => void;
}

const FAULTS: Fault[] = [
  {
    fault: 'a rotate count of 7 that acts as 6',
    table: 'the data path',
    report: /save at a000.*: byte/,
    inject: ({ ega: { graphicsController: chip } }) => {
      const write = chip.write.bind(chip);
      chip.write = (value) => write(chip.index === GRAPHICS.dataRotate && (value & 7) === 7 ? value - 1 : value);
    },
  },
  {
    fault: 'one wrong colour of the 64',
    table: 'the display in mode 10h',
    report: /look.*: pixel/,
    inject: ({ ega: { attributeController: chip } }) => {
      const colourOf = chip.colourOf.bind(chip);
      chip.colourOf = (pixel) => (colourOf(pixel) === 0x2a ? 0x2b : colourOf(pixel));
    },
  },
  {
    fault: 'a cursor that lacks its last line',
    table: 'INT 10h in mode 03h',
    report: /look.*: pixel/,
    inject: ({ ega: { crtc } }) => {
      const covers = crtc.cursorCovers.bind(crtc);
      crtc.cursorCovers = (line) => covers(line) && covers(line + 1);
    },
  },
  {
    fault: 'a mouse that forgets its presses',
    table: 'the mouse in mode 03h',
    report: /INT 33h AX=0005h/,
    inject: ({ mouse }) => vi.spyOn(mouse, 'presses').mockReturnValue({ count: 0, x: 0, y: 0 }),
  },
  {
    fault: 'blocks that are a paragraph too long',
    table: 'the allocator',
    report: /INT 21h AH=48h.*: a[hl]/,
    inject: ({ allocator }) => {
      const allocate = allocator.allocate.bind(allocator);
      allocator.allocate = (paragraphs) => allocate(paragraphs + 1);
    },
  },
];

test.for(FAULTS)('the comparison finds $fault', SWEEP, async ({ table, report, inject }, { expect }) => {
  expect((await compare(table, inject)).join('\n')).toMatch(report);
});
