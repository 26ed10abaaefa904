import path from 'node:path';
import type { Command } from 'commander';
import { withDiskHashes } from '../../../harness/program-disk.ts';
import { completeStart } from '../../../harness/programs.ts';
import { RECORDING } from '../../../harness/recording/recording.ts';
import { parseClock } from '../../../harness/scenario/notation.ts';
import { Session } from '../../../harness/session.ts';
import { within } from '../../../harness/validate.ts';
import { InputError } from '../../../roms/input-error.ts';
import { requireDataFiles } from '../../../roms/release.ts';
import { type DiskOptions, openDisks, refuseToWriteOnDisk } from '../disks.ts';
import { dataFolder } from '../locations.ts';
import { say, warn } from '../messages.ts';
import { diskOption, example, freeOption } from '../options.ts';
import { requireTerminal } from '../terminal.ts';
import { TerminalGame } from '../terminal-game.ts';
import { Saves } from '../terminal-saves.ts';

interface Options extends DiskOptions {
  readonly clock?: string;
}

export function addPlay(program: Command): void {
  program
    .command('play')
    .description('play Gramarcy or BAG in this terminal; Ctrl+C stops')
    .argument('<program>', 'gramarcy or bag')
    .addOption(diskOption())
    .addOption(freeOption())
    .option('--clock <time>', 'the date and time to start at, which is the seed (default: now)')
    .addHelpText('after', example('play gramarcy', 'play bag --clock 1990-12-05T14:30:15'))
    .action(run);
}

function textProgram(name: string): 'gramarcy' | 'bag' {
  if (name === 'gramarcy' || name === 'bag') return name;
  if (name === 'scramble') throw new InputError('scramble needs graphics: play it in the workbench (crosscheck serve)');
  throw new InputError(`there is no program "${name}"; play takes gramarcy or bag`);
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
  requireDataFiles(program, disk);
  requireTerminal();
  const folder = path.join(dataFolder(), 'play');
  refuseToWriteOnDisk(folder, options);

  const saves = new Saves(folder, program);
  const start = completeStart(withDiskHashes({ program, clock, files: saves.files, steps: [] }, disk));
  const session = Session.of(start, disk);
  const { signal, error, terminalIsGone } = await new TerminalGame(session, start, saves).run();

  if (!terminalIsGone && !error) sayWhatIsKept(saves, session);
  // Whoever sent a signal expects to see the process die of it.
  if (signal || terminalIsGone) process.kill(process.pid, signal ?? 'SIGHUP');
  if (error) throw error;
}

function sayWhatIsKept({ runFolder, displaced }: Saves, session: Session): void {
  say(`This run is kept in ${runFolder}`);
  if (session.output().printed.length > 0) say(`Its printout is ${RECORDING.printed} there; see crosscheck print.`);
  for (const [name, file] of displaced) warn(`another run also wrote ${name}; its version is kept as ${file}`);
}
