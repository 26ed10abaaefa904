import { expect, test } from 'vitest';
import type { Machine, Program } from '../../bios/machine.ts';
import { KEY, keyFor } from '../../bios/services/keys.ts';
import { setupOf } from '../../harness/scenario/scenario.ts';
import { Session } from '../../harness/session.ts';
import { bytesOf } from '../../roms/bytes.ts';
import { newMachine, play } from '../support/machine.ts';

function logOf({ calls }: Machine) {
  return calls.recent().map(({ service, times }) => (times > 1 ? `${service} ×${times}` : service));
}

test('writing through DOS is one call, however the BIOS shows it', () => {
  const machine = newMachine();
  machine.console.write(`hello${'\r\n'.repeat(30)}`);
  expect(logOf(machine)).toEqual(['21h/40h write to console']);
});

test('writing through the BIOS is a call for each character, also where it scrolls', () => {
  const machine = newMachine();
  machine.video.setCursorPosition(24, 78);
  for (const code of bytesOf('hello')) machine.video.teletype(code);
  expect(logOf(machine)).toEqual(['10h/02h set cursor position', '10h/0Eh teletype ×5']);
});

test.for<[string, (machine: Machine) => unknown]>([
  ['10h/00h set mode', ({ video }) => video.setMode(0x10)],
  ['10h/03h get cursor position', ({ video }) => video.cursorPosition()],
  ['10h/05h select page', ({ video }) => video.selectPage(1)],
  ['10h/08h read character', ({ video }) => video.readCell()],
  ['10h/09h write character and attribute', ({ video }) => video.writeCell(65, 7)],
  ['10h/0Ah write character', ({ video }) => video.writeCell(65)],
  ['16h/00h read key', ({ keyboard }) => keyboard.read().next()],
  ['21h/06h poll console', ({ console }) => console.poll()],
  ['21h/07h read character', ({ console }) => console.read().next()],
  ['21h/0Ah read line', ({ console }) => console.readLine(new Uint8Array(9)).next()],
  ['33h/00h reset mouse', ({ mouse }) => mouse.reset()],
  ['33h/04h move pointer', ({ mouse }) => mouse.moveTo(1, 1)],
])('%s is logged alone', ([service, call]) => {
  const machine = newMachine();
  for (const key of [keyFor(0x61), KEY.tab, KEY.backspace, KEY.enter]) machine.keyboard.type(key);
  call(machine);
  expect(logOf(machine)).toEqual([service]);
});

test('loading a program, its inputs, looking at it and ending it are not its calls', () => {
  const program: Program = {
    memory: { minimum: 16, maximum: 16 },
    *run({ keyboard }) {
      yield* keyboard.read();
    },
  };
  const session = play(new Session(program, setupOf({}), new Map()), { move: [9, 9] }, { wait: 1 }, 'a');
  session.screen();
  session.output();
  expect(session.pause).toBeUndefined();
  expect(logOf(session.machine)).toEqual(['16h/00h read key']);
});

test('only the latest calls are kept', () => {
  const machine = newMachine();
  for (let round = 0; round < 500; round++) {
    machine.clock.date();
    machine.clock.time();
  }
  machine.mouse.hide();
  expect(logOf(machine)).toHaveLength(32);
  expect(logOf(machine).slice(-2)).toEqual(['21h/2Ch get time', '33h/02h hide pointer']);
});
