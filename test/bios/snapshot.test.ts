import { expect, test } from 'vitest';
import type { Machine } from '../../bios/machine.ts';
import { KEY } from '../../bios/services/keys.ts';
import { ATTRIBUTE, PALETTE_ADDRESS_SOURCE, PORT } from '../../ega/registers.ts';
import { borderPixel, scanOut } from '../../ega/scan-out.ts';
import { bytesOf, textOf } from '../../roms/bytes.ts';
import { newMachine } from '../support/machine.ts';
import { hashOf } from '../support/workbench.ts';

/** Leaves every device in the middle of something. */
function begin(mode: 0x03 | 0x10) {
  const machine = newMachine();
  const { video, mouse, console, keyboard, printer, files, clock, bus } = machine;
  video.setMode(mode);
  console.write('under the pointer');
  mouse.reset();
  mouse.show();
  mouse.moveTo(11, 3);
  machine.receive({ kind: 'press', button: 'left' });
  keyboard.type(KEY.f1);
  console.poll();
  printer.print(1);
  files.append('LOG', bytesOf('a'));
  files.append('LOG', bytesOf('b'));
  clock.advance(86_400);
  machine.allocator.allocate(3);
  bus.read(mode === 0x10 ? 0xa0140 : 0xb8000);
  bus.in(PORT.inputStatus);
  bus.out(PORT.attributeController, PALETTE_ADDRESS_SOURCE | ATTRIBUTE.overscan);
  return machine;
}

/** Goes on from there, and gives all that can be seen of the result. */
function finish(machine: Machine) {
  const { mouse, console, printer, files, clock, bus, ega } = machine;
  bus.out(PORT.attributeController, 5);
  mouse.hide();
  printer.print(2);
  files.append('LOG', bytesOf('c'));
  clock.advance(1);
  console.write('!');
  return {
    picture: hashOf(new Uint8Array(scanOut(ega).buffer)),
    card: [borderPixel(ega), ega.graphicsController.latches, bus.in(PORT.inputStatus)],
    mouse: [mouse.status(), mouse.presses('left')],
    console: [console.poll(), console.transcript],
    written: [[...printer.printed], textOf(files.written.get('LOG') ?? new Uint8Array())],
    time: [clock.date(), clock.time(), clock.ticks()],
    blocks: machine.allocator.chain(),
    calls: structuredClone(machine.calls.recent()),
  };
}

test.for([0x03, 0x10] as const)('a copy goes on just as the machine does, in mode %i', (mode) => {
  const machine = begin(mode);
  const snapshot = machine.snapshot();
  const expected = finish(machine);
  expect(expected.console[0]).toBe(0x3b);
  expect(expected.written).toEqual([[1, 2], 'abc']);
  for (const target of [newMachine(), machine, machine]) {
    target.restore(snapshot);
    expect(finish(target)).toEqual(expected);
  }
});

test('going back does not change what the host was given', () => {
  const machine = begin(0x03);
  const snapshot = machine.snapshot();
  finish(machine);
  const [printed, log] = [machine.printer.printed, machine.files.peek('LOG')];
  machine.restore(snapshot);
  machine.printer.print(9);
  machine.files.append('LOG', bytesOf('z'));
  expect([[...printed], log]).toEqual([[1, 2], bytesOf('abc')]);
});
