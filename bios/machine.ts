// An IBM PC with 512 KB, an EGA, a mouse and a printer. It has no processor: a program is a coroutine that calls
// the same services, ports and memory as its original did.
import { Ega } from '../ega/ega.ts';
import { CHARACTER_ROM } from '../roms/character-rom.ts';
import type { Disk } from '../roms/disk.ts';
import { Bus, MEMORY_SIZE } from './board/bus.ts';
import { Speaker } from './board/speaker.ts';
import { CallLog } from './call-log.ts';
import type { Coroutine, Program } from './coroutine.ts';
import { Allocator, paragraphsFor } from './dos/allocator.ts';
import { DosConsole } from './dos/console.ts';
import { Files } from './dos/files.ts';
import { Clock } from './services/clock.ts';
import { DATA_AREA } from './services/data-area.ts';
import { Keyboard } from './services/keyboard.ts';
import { Mouse } from './services/mouse/mouse.ts';
import { Printer } from './services/printer.ts';
import { Video } from './services/video/video.ts';
import type { Input, Setup } from './setup.ts';

export class Machine {
  readonly ega = new Ega();
  readonly bus = new Bus(this.ega);
  readonly calls = new CallLog();
  readonly speaker = new Speaker();
  readonly keyboard = new Keyboard(this.bus, this.calls);
  readonly allocator: Allocator;
  readonly clock: Clock;
  readonly video: Video;
  readonly mouse: Mouse;
  readonly printer: Printer;
  readonly files: Files;
  readonly console: DosConsole;

  /** Switches on, to a cleared 80x25 screen. */
  constructor(setup: Setup, disk: Disk, characterRom: Uint8Array = CHARACTER_ROM) {
    const { bus, calls } = this;
    this.allocator = new Allocator(bus, calls, setup.freeMemory);
    this.clock = new Clock(bus, calls, setup.clock, setup.ticks);
    this.video = new Video(bus, calls, this.speaker, characterRom);
    this.mouse = new Mouse(bus, calls, this.video, this.ega, setup.mouse);
    this.printer = new Printer(calls, setup.printer);
    this.files = new Files(calls, disk);
    this.console = new DosConsole(calls, this.video, this.keyboard);
    bus.writeWord(DATA_AREA.memoryKilobytes, MEMORY_SIZE / 1024);
    this.video.setMode(0x03);
  }

  /** INT 21h AH=4Bh: gives the program its block, runs it, and frees all that it held. */
  *execute(program: Program): Coroutine {
    const { allocator } = this;
    let block = allocator.allocate(paragraphsFor(program.memory.maximum));
    if ('largest' in block && block.largest >= paragraphsFor(program.memory.minimum)) {
      block = allocator.allocate(block.largest);
    }
    if ('error' in block) return this.console.write('Program too big to fit in memory\r\n');
    yield* program.run(this, block);
    for (const { segment, owner } of allocator.chain()) if (owner === 'program') allocator.free(segment);
  }

  receive(input: Input): void {
    switch (input.kind) {
      case 'key':
        this.keyboard.type(input.key);
        break;
      case 'move':
        this.mouse.moveTo(input.x, input.y);
        break;
      case 'press':
      case 'release':
        this.mouse.setButton(input.button, input.kind === 'press');
        break;
      case 'wait':
        this.clock.advance(input.seconds);
        break;
      case 'capsLock':
        this.keyboard.capsLock = input.on;
        break;
      case 'printer':
        this.printer.state = input.state;
        break;
    }
  }
}
