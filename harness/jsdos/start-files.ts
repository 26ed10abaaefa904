import type { Disk } from '../../roms/disk.ts';
import type { EngineConfiguration, EngineFile } from './engine.ts';
import { PROBE } from './probe-bytes.ts';
import { encodeRequest, PROBE_FILES, PROBE_FOLDER, PROGRAM_FOLDER, STATUS_SIZE } from './protocol.ts';

/** An EGA PC with nothing to spare, which runs these commands. */
export function dosboxConfiguration(cycles: string, ...commands: string[]): string {
  return `
[dosbox]
machine=ega
memsize=1
[cpu]
core=normal
cycles=${cycles}
[render]
frameskip=0
aspect=false
scaler=none
[mixer]
nosound=true
[dos]
xms=false
ems=false
umb=false
[autoexec]
@echo off
${commands.join('\n')}
`;
}

/**
 * This is about what js-dos manages in a millisecond. DOSBox's own estimate, "max", takes each pause for a slow host and
 * falls to almost nothing when it is looked at after every input.
 */
const CYCLES = 'fixed 40000';
const START_PROBE = [`mount c ${PROGRAM_FOLDER}`, `mount p ${PROBE_FOLDER}`, 'c:', 'cls', 'p:\\probe'];

/** All that js-dos starts with. Each of the probe's files is there at once, since a missing one cannot be asked for. */
export function startFiles(disk: Disk, settings: Uint8Array): (EngineConfiguration | EngineFile)[] {
  const file = (path: string, bytes: ArrayLike<number> = []): EngineFile => ({ path, contents: new Uint8Array(bytes) });
  return [
    { dosboxConf: dosboxConfiguration(CYCLES, ...START_PROBE), jsdosConf: { version: '8' } },
    file(PROBE_FILES.probe, PROBE),
    file(PROBE_FILES.settings, settings),
    file(PROBE_FILES.request, encodeRequest(0, [])),
    file(PROBE_FILES.status, new Uint8Array(STATUS_SIZE)),
    file(PROBE_FILES.screen),
    file(PROBE_FILES.paper),
    ...[...disk].map(([name, bytes]) => file(`${PROGRAM_FOLDER}/${name}`, bytes)),
  ];
}
