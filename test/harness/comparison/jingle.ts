// JINGLE.COM, which jingle.asm describes, and a port of it into which faults can be put.
import { readFileSync } from 'node:fs';
import type { Note } from '../../../bios/board/speaker.ts';
import type { Coroutine } from '../../../bios/coroutine.ts';
import type { Machine } from '../../../bios/machine.ts';
import { TICKS_PER_SECOND } from '../../../bios/services/clock.ts';
import { characterOf } from '../../../bios/services/keys.ts';
import { setupOf } from '../../../harness/scenario/scenario.ts';
import { portSide, Session } from '../../../harness/session.ts';

export const JINGLE = {
  executable: 'JINGLE.COM',
  disk: new Map([['JINGLE.COM', new Uint8Array(readFileSync(new URL('JINGLE.COM', import.meta.url)))]]),
  setup: setupOf({}),
  // No reading of the clock is followed by these bytes, so each belongs to a delay loop.
  quirks: { clockReadFollowedBy: 0xffff },
};

export const note = (hertz: number, ticks: number): Note => ({ hertz, seconds: ticks / TICKS_PER_SECOND });
export const TUNE = [note(440, 3), note(660, 2), note(0, 3), note(880, 2)];

export interface Fault {
  afterStart?: (machine: Machine) => void;
  tune?: readonly Note[];
  play?: (machine: Machine, key: string) => Coroutine;
}

export function jinglePort({ afterStart, tune = TUNE, play }: Fault = {}) {
  function* run(machine: Machine) {
    const { video, console, keyboard, speaker, printer } = machine;
    video.setOverscan(5);
    video.setPaletteRegister(9, 0x12);
    video.setCursorShape(6, 7);
    console.write('Jingle');
    afterStart?.(machine);
    for (;;) {
      const key = String.fromCharCode(characterOf(yield* keyboard.read()));
      if (play) yield* play(machine, key);
      else if ('td'.includes(key)) speaker.play(tune);
      if (key !== 'g') continue;
      video.teletype(7);
      printer.print(7);
    }
  }
  return portSide(new Session({ memory: { minimum: 16, maximum: 16 }, run }, JINGLE.setup, new Map()));
}
