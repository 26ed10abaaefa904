// The port of test/harness/jsdos/programs/typewriter.asm, for our machine.
import type { Program } from '../../bios/machine.ts';
import { characterOf } from '../../bios/services/keys.ts';
import { bytesOf } from '../../roms/bytes.ts';

const [LINE_FEED, ENTER, ESCAPE] = [10, 13, 27];
const YELLOW_ON_BLUE = 0x1e;
const CAPACITY = 4096;

export const typewriter: Program = {
  memory: { minimum: 0x10000, maximum: 0x10000 },
  *run({ video, keyboard, printer, files }) {
    video.setMode(0x03);
    video.writeCell(0x20, YELLOW_ON_BLUE, 80);
    for (const code of bytesOf(' TYPEWRITER   Esc saves and exits')) video.teletype(code);
    video.setCursorPosition(2, 0);

    const typed: number[] = [];
    function strike(code: number) {
      typed.push(code);
      printer.print(code);
      video.teletype(code);
    }
    for (;;) {
      const code = characterOf(yield* keyboard.read());
      if (code === ESCAPE) break;
      if (code !== 0) strike(code);
      if (code === ENTER) strike(LINE_FEED);
    }
    files.write('TYPED.TXT', Uint8Array.from(typed.slice(0, CAPACITY)));
  },
};
