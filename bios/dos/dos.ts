// The part of DOS that only an executable needs: it loads one program, and keeps its open files and settings.
// Left out: a shell, child programs, overlays and resident programs.
import type { FarPointer } from '../../cpu/instruction.ts';
import { FLAG, type Registers } from '../../cpu/registers.ts';
import { upperCaseName } from '../../roms/disk.ts';
import { InputError } from '../../roms/input-error.ts';
import type { Machine } from '../machine.ts';
import { type Block, PARAGRAPH } from './allocator.ts';
import { type DeviceData, Devices, idleDevices } from './devices.ts';
import { Drive, type DriveData, mountedDrive } from './drive.ts';
import type { ErrorCode } from './errors.ts';
import { type Executable, type MzExecutable, PREFIX_SIZE, SEGMENT_SIZE } from './executable.ts';
import { type HandleData, Handles, standardFiles } from './handles.ts';
import { BASE_LENGTH, DRIVE_C, resolvePath } from './names.ts';
import {
  ENVIRONMENT_PARAGRAPHS,
  LONGEST_COMMAND_TAIL,
  PREFIX,
  writeCommandTail,
  writeDosArea,
  writeEnvironment,
  writePrefix,
} from './prefix.ts';
import { type RecordData, Records } from './records.ts';
import { type Memory, Structure } from './structure.ts';

/** A program's control block ends with its name. */
const NAME_IN_CONTROL_BLOCK = 8;
/** MS-DOS happens to leave these in CX and BP, and some programs count on it. */
const LEFT_OVER = { cx: 0x00ff, bp: 0x091c } as const;

type Start = MzExecutable['start'];

export interface DosData extends DriveData, DeviceData, HandleData, RecordData {
  /** This is undefined until the program ends. */
  exitCode: number | undefined;
  lastError: ErrorCode | undefined;
  /** These two are kept for the program to read back, and change nothing. */
  checksBreak: boolean;
  verifiesWrites: boolean;
  /** Whether function 0Ch has emptied the keyboard buffer and now waits, so that it must not do so again. */
  hasFlushed: boolean;
}

export class Dos {
  readonly data: DosData;
  readonly devices: Devices;
  readonly drive: Drive;
  readonly handles: Handles;
  readonly records: Records;

  /** The machine's bus has no ROM, and a program may want to write that to a file. */
  constructor(
    private readonly machine: Machine,
    readonly memory: Memory = machine.bus,
  ) {
    const { clock, console, files } = machine;
    this.data = {
      ...mountedDrive(files, clock),
      ...idleDevices(),
      prefix: 0,
      openFiles: standardFiles(),
      currentDrive: DRIVE_C,
      transferArea: { segment: 0, offset: 0 },
      exitCode: undefined,
      lastError: undefined,
      checksBreak: false,
      verifiesWrites: false,
      hasFlushed: false,
    };
    this.devices = new Devices(this.data, console);
    this.drive = new Drive(this.data, files, clock);
    this.handles = new Handles(this.data, memory, this.drive, this.devices);
    this.records = new Records(this.data, memory, clock, this.drive, this.devices);
  }

  /** Makes a program ready to run in the block that it was given. `tail` is all that follows its name on the line. */
  load(executable: Executable, block: Block, registers: Registers, tail = ''): void {
    const { machine, memory } = this;
    const { segment } = block;
    const name = upperCaseName(executable.name);
    if (tail.length > LONGEST_COMMAND_TAIL) {
      throw new InputError(`the arguments have ${tail.length} characters, and DOS takes ${LONGEST_COMMAND_TAIL}`);
    }
    const environment = machine.allocator.allocateFromSystem(ENVIRONMENT_PARAGRAPHS);
    if (environment === undefined) throw new InputError('so much free memory leaves none for DOS itself');

    writeDosArea(memory);
    writeEnvironment(memory, environment, name);
    writePrefix(memory, segment, block.bytes.length / PARAGRAPH, environment);
    const missingDrives = writeCommandTail(memory, segment, tail);
    const controlBlock = this.at({ segment: segment - 1, offset: NAME_IN_CONTROL_BLOCK });
    controlBlock.setText(0, name.split('.')[0].padEnd(BASE_LENGTH, '\0'));
    this.data.prefix = segment;
    this.data.transferArea = { segment, offset: PREFIX.commandTail };

    const start = executable.format === 'MZ' ? this.placeMz(executable, block) : this.placeCom(executable.image, block);
    Object.assign(registers, start, LEFT_OVER, { ds: segment, es: segment, flags: FLAG.interrupt });
    Object.assign(registers, { ax: missingDrives, bx: missingDrives, dx: segment, si: start.ip, di: start.sp });
  }

  /** INT 21h AH=4Ch. Nothing is buffered, so there is nothing to save. */
  exit(code: number): void {
    this.data.exitCode = code;
  }

  at(pointer: FarPointer): Structure {
    return new Structure(this.memory, pointer);
  }

  /** The name that the path at this address leads to. */
  nameAt(pointer: FarPointer): string {
    const path = this.at(pointer);
    return resolvePath(path.text(0, path.lengthBefore(0, PREFIX_SIZE)), this.data.currentDrive);
  }

  /** The stack starts with a zero, so that a near return goes to the prefix's INT 20h. */
  private placeCom(image: Uint8Array, { segment, bytes }: Block): Start {
    const sp = Math.min(bytes.length, SEGMENT_SIZE) - 2;
    const program = this.at({ segment, offset: 0 });
    program.setBytes(PREFIX_SIZE, image);
    program.setWord(sp, 0);
    return { cs: segment, ip: PREFIX_SIZE, ss: segment, sp };
  }

  private placeMz({ image, relocations, start, roomAtTop }: MzExecutable, block: Block): Start {
    const offset = roomAtTop === undefined ? PREFIX_SIZE : block.bytes.length - roomAtTop;
    const segment = block.segment + offset / PARAGRAPH;
    this.machine.bus.memory.set(image, block.segment * PARAGRAPH + offset);
    const loaded = this.at({ segment, offset: 0 });
    for (const place of relocations) loaded.setWord(place, loaded.word(place) + segment);
    return { ...start, cs: start.cs + segment, ss: start.ss + segment };
  }
}
