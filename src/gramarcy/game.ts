import type { Block } from '../../bios/dos/allocator.ts';
import type { Machine } from '../../bios/machine.ts';
import { FatalError } from './basic/errors.ts';
import { DEVICE_TIMEOUT, LinePrinter } from './basic/line-printer.ts';
import { BasicScreen } from './basic/screen.ts';
import { BEEP } from './basic/sounds.ts';
import { WordFile, wordFileName } from './formats/word-files.ts';
import { Random } from './rules/random.ts';
import { SLOTS_SIZE, Slots } from './rules/slots.ts';

/** What lasts from the program's start to its end. */
export class Game {
  readonly screen: BasicScreen;
  readonly printer: LinePrinter;
  readonly random = new Random();
  /** The menu's switch. */
  printerOn = true;
  /** Bug "leftover entries" (recording leftovers): no new round, game or player empties the slots. */
  readonly slots: Slots;
  /** Bug "leftover text" (recording leftovers): nor the entry being typed, which then starts the next round unseen. */
  currentText = '';
  /** The reader draws its first page as if this key, the last that it was given, had led there. */
  lastReaderKey?: number;

  constructor(
    readonly machine: Machine,
    block: Block,
    /** The scenario's `exactPolls`. */
    readonly hasExactPolls: boolean,
  ) {
    this.screen = new BasicScreen(machine.video, machine.speaker);
    this.printer = new LinePrinter(machine.printer);
    this.slots = new Slots(block.bytes.subarray(-SLOTS_SIZE));
  }

  readDataFile(name: string): Uint8Array {
    const bytes = this.machine.files.read(name);
    if (!bytes) throw new FatalError(`File not found: ${name}`);
    return bytes;
  }

  wordFile(length: number): WordFile {
    return new WordFile(length, this.readDataFile(wordFileName(length)));
  }

  /** A timeout is the one printer fault that the menu and the reader survive. Gives false after one. */
  survivingTimeout(print: () => void): boolean {
    try {
      print();
      return true;
    } catch (error) {
      if (!(error instanceof FatalError && error.reason === DEVICE_TIMEOUT)) throw error;
      this.printerOn = false;
      this.machine.speaker.play(BEEP);
      return false;
    }
  }
}
