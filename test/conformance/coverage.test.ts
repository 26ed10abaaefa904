import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import type { Ega } from '../../ega/ega.ts';
import { GRAPHICS } from '../../ega/registers.ts';
import { ROOT } from '../support/needs.ts';
import { DEPARTURES } from './departures.ts';
import { machineForTables, runOnMachine } from './machine-side.ts';
import { type Step, serviceOf } from './steps.ts';
import { TABLES } from './tables/tables.ts';

/** The different values that the card holds when the table makes a step of this kind. */
function seenAt(table: string, kind: Step['kind'], observe: (ega: Ega) => unknown[]) {
  const machine = machineForTables();
  const seen = TABLES[table].flatMap((step) => {
    const values = step.kind === kind ? observe(machine.ega) : [];
    if (step.kind !== 'look' && step.kind !== 'save') runOnMachine([step], machine);
    return values;
  });
  return new Set(seen);
}

const { mode, dataRotate, bitMask, setReset, enableSetReset, readMapSelect, colourCompare, colourDontCare } = GRAPHICS;

test.for<[string, number, (registers: Uint8Array, mapMask: number) => number[]]>([
  ['logic function and rotate count', 4 * 8, (registers) => [registers[dataRotate]]],
  ['bit mask', 256, (registers) => [registers[bitMask]]],
  ['set/reset value and enable', 16 * 16, (registers) => [registers[setReset], registers[enableSetReset]]],
  ['map mask', 16, (_, mapMask) => [mapMask]],
])('each of the three write modes is used with every %s', ([, count, values]) => {
  const seen = seenAt('the data path', 'write', ({ graphicsController: { registers }, sequencer }) => [
    [registers[mode] & 3, ...values(registers, sequencer.mapMask)].join(),
  ]);
  expect(seen.size).toBe(3 * count);
});

test('read mode 0 is used with every plane, and read mode 1 with every colour and every set of planes', () => {
  const seen = seenAt('the data path', 'read', ({ graphicsController: { registers } }) => [
    registers[mode] & 0x08 ? `${registers[colourCompare]} in ${registers[colourDontCare]}` : registers[readMapSelect],
  ]);
  expect(seen.size).toBe(4 + 16 * 16);
});

test('all 64 colours are shown', () => {
  const seen = seenAt('the display in mode 10h', 'look', ({ attributeController }) =>
    Array.from({ length: 16 }, (_, pixel) => attributeController.colourOf(pixel)),
  );
  expect(seen.size).toBe(64);
});

test.for(['01h', '03h', '10h'])('mode %s is shown from several start addresses and with several offsets', (name) => {
  const table = `the display in mode ${name}`;
  expect(seenAt(table, 'look', ({ crtc }) => [crtc.startAddress]).size).toBeGreaterThan(2);
  expect(seenAt(table, 'look', ({ crtc }) => [crtc.rowStride]).size).toBeGreaterThan(2);
});

/** Each function that a comment of the form `INT 21h AH=3Dh and 3Fh` names in bios/. */
function servicesInSource() {
  const folder = path.join(ROOT, 'bios');
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.ts'));
  const source = names.map((name) => readFileSync(path.join(folder, name), 'utf8')).join('\n');
  const services = [...source.matchAll(/\* (INT \w\wh) (A[HX]=.*)/g)].flatMap(([, interrupt, rest]) =>
    [...rest.matchAll(/(?:A[HX]=|and )([0-9A-F]+)h/g)].map(
      ([, number]) => `${interrupt} ${number.length === 2 ? 'AH' : 'AX'}=${number}h`,
    ),
  );
  return [...new Set(services)];
}

function servicesCalled(steps: readonly Step[]) {
  return new Set(steps.filter(({ kind }) => kind === 'interrupt').map(serviceOf));
}

test('every service in bios/ is in a table, but for the printer and the program loader', () => {
  const agreed = servicesCalled(Object.values(TABLES).flat());
  const pinned = servicesCalled(DEPARTURES.flatMap(({ steps }) => steps));
  const rest = servicesInSource().filter((service) => !agreed.has(service));
  // js-dos has no printer.
  expect(rest.filter((service) => pinned.has(service))).toEqual(['INT 17h AH=00h', 'INT 17h AH=02h']);
  // The machine's programs are coroutines, so there is no file that both sides could load.
  expect(rest.filter((service) => !pinned.has(service))).toEqual(['INT 21h AH=4Bh']);
});
