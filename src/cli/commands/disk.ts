import { Argument, type Command } from 'commander';
import { count } from '../../../harness/comparison/differences.ts';
import { hashOf } from '../../../roms/disk.ts';
import { identify } from '../../../roms/identify.ts';
import { InputError } from '../../../roms/input-error.ts';
import { type ProgramName, RELEASES, titlesWithReleases } from '../../catalogue.ts';
import { surveyPath, writeDiskFolder } from '../disks.ts';
import { download, downloadFile } from '../downloads.ts';
import { say, sayJson, warn } from '../messages.ts';
import { example } from '../options.ts';

const PATH_HELP = 'a folder, a zip or a floppy image';

export function addDisk(program: Command): void {
  const disk = program
    .command('disk')
    .description('look into, unpack or download an original disk')
    .addHelpText('after', example('disk list SCRAMBLE.ZIP'))
    .helpCommand(false);
  disk
    .command('list')
    .description("list a disk's files and say which release it is")
    .argument('<path>', PATH_HELP)
    .option('--json', 'print the same as JSON, with hashes')
    .addHelpText('after', example('disk list SCRAMBLE.ZIP'))
    .action(list);
  disk
    .command('extract')
    .description('unpack a disk into one folder, with upper-case names')
    .argument('<path>', PATH_HELP)
    .requiredOption('--out <folder>', 'where to put the files')
    .option('--force', 'replace different files of the same names')
    .addHelpText('after', example('disk extract DISK1158.img --out gramarcy'))
    .action(extract);
  disk
    .command('download')
    .description('get the public copy from PCjs; later commands then use it')
    .addArgument(new Argument('<program>').choices(RELEASES.map(({ program }) => program)))
    .addHelpText('after', example('disk download gramarcy'))
    .action(async (name: ProgramName) => {
      say((await download(name)).summary);
      say(`Kept as ${downloadFile(name)}`);
    });
  disk.allowExcessArguments().action(() => {
    throw new InputError('disk needs one of list, extract or download; see "crosscheck disk --help"');
  });
}

function list(given: string, { json }: { json?: boolean }): void {
  const { disk, unreadable, passedOver } = surveyPath(given);
  const files = [...disk].map(([name, bytes]) => ({ name, size: bytes.length, sha256: hashOf(bytes) }));
  const releases = identify(disk, RELEASES);
  const leftOut = [...unreadable, ...passedOver];
  if (json) {
    sayJson({ version: 1, releases, files, leftOut });
    return;
  }
  for (const { name, size } of files) say(`${name.padEnd(12)} ${String(size).padStart(8)}`);
  for (const reason of leftOut) say(`Left out ${reason}`);
  for (const { summary } of releases) say(summary);
  if (releases.length === 0) say(`No file of ${titlesWithReleases()} is here.`);
}

async function extract(given: string, { out, force }: { out: string; force?: boolean }): Promise<void> {
  const { disk, unreadable, passedOver } = surveyPath(given);
  await writeDiskFolder(out, disk, { disk: [given], force });
  for (const reason of [...unreadable, ...passedOver]) warn(`left out ${reason}`);
  say(`${out}: ${count(disk.size, 'file')}`);
}
