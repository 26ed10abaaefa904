import path from 'node:path';
import { type Command, Option } from 'commander';
import type { Definition } from '../../../harness/definition.ts';
import { parseClock } from '../../../harness/scenario/notation.ts';
import type { Session } from '../../../harness/session.ts';
import { pinned, startPort, withExactPolls } from '../../../harness/start.ts';
import { InputError, within } from '../../../roms/input-error.ts';
import { requireDataFiles } from '../../../roms/release.ts';
import { anyOf, PROGRAMS } from '../../catalogue.ts';
import { type DiskOptions, openDisks, refuseToWriteOnDisk } from '../disks.ts';
import { dataFolder } from '../locations.ts';
import { say, warn } from '../messages.ts';
import { diskOption, example, freeOption } from '../options.ts';
import { printerFileName } from '../printer-file.ts';
import { requireTerminal } from '../terminal.ts';
import { TerminalGame } from '../terminal-game.ts';
import { Saves } from '../terminal-saves.ts';

interface Options extends DiskOptions {
  readonly clock?: string;
  readonly speed: 'usual' | 'xt';
}

const TEXT_PROGRAMS = PROGRAMS.filter(({ isTextOnly }) => isTextOnly);
const TEXT_PROGRAM_NAMES = anyOf(TEXT_PROGRAMS.map(({ name }) => name));

export function addPlay(program: Command): void {
  program
    .command('play')
    .description(`play ${anyOf(TEXT_PROGRAMS.map(({ guide }) => guide.title))} in this terminal; Ctrl+C stops`)
    .argument('<program>', TEXT_PROGRAM_NAMES)
    .addOption(diskOption())
    .addOption(freeOption())
    .option('--clock <time>', 'the date and time to start at, which is the seed (default: now)')
    .addOption(
      new Option('--speed <name>', 'at xt, a search takes as long as it did on a 4.77 MHz XT')
        .choices(['usual', 'xt'])
        .default('usual'),
    )
    .addHelpText('after', example('play gramarcy', 'play gramarcy --speed xt', 'play bag --clock 1990-12-05T14:30:15'))
    .action(run);
}

function textProgram(name: string): Definition {
  const program = PROGRAMS.find((each) => each.name === name);
  if (!program) throw new InputError(`there is no program "${name}"; play takes ${TEXT_PROGRAM_NAMES}`);
  if (!program.isTextOnly) throw new InputError(`${name} needs graphics: play it in the workbench (crosscheck serve)`);
  return program;
}

function localTime(): string {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().split('.')[0];
}

async function run(name: string, options: Options): Promise<void> {
  const program = textProgram(name);
  const clock = options.clock ?? localTime();
  within('--clock', () => parseClock(clock));
  const disk = openDisks(options)(program);
  requireDataFiles(program.release, disk);
  requireTerminal();
  const folder = path.join(dataFolder(), 'play');
  refuseToWriteOnDisk(folder, options);

  const saves = new Saves(folder, program);
  const start = withExactPolls(program, pinned(program, { program: name, clock, files: saves.files, steps: [] }, disk));
  const session = startPort(program, start, disk);
  const game = new TerminalGame(program, session, start, saves, options.speed === 'xt');
  const { signal, error, terminalIsGone } = await game.run();

  if (!terminalIsGone && !error) sayWhatIsKept(saves, session);
  // Whoever sent a signal expects to see the process die of it.
  if (signal || terminalIsGone) process.kill(process.pid, signal ?? 'SIGHUP');
  if (error) throw error;
}

function sayWhatIsKept({ runFolder, displaced }: Saves, session: Session): void {
  say(`This run is kept in ${runFolder}`);
  if (session.output().printed.length > 0) say(`Its printout is ${printerFileName()} there; see crosscheck print.`);
  for (const [name, file] of displaced) warn(`another run also wrote ${name}; its version is kept as ${file}`);
}
