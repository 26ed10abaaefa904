import type { Command } from 'commander';
import { decodeText } from '../../../../roms/text-file.ts';
import { describeEdits, editWords, splitWords } from '../../../gramarcy/tools/edit-words.ts';
import { gramarcy } from '../../../programs.ts';
import { type DiskOptions, openDisks, writeDiskFolder } from '../../disks.ts';
import { readFile } from '../../folders.ts';
import { say } from '../../messages.ts';
import { diskOption, example, freeOption } from '../../options.ts';

interface Options extends DiskOptions {
  readonly add?: string[];
  readonly remove?: string[];
  readonly addFrom?: string;
  readonly removeFrom?: string;
  readonly out: string;
  readonly force?: boolean;
}

export function addWords(program: Command): void {
  program
    .command('words')
    .description("add words to Gramarcy's files or remove them, making a new disk")
    .option('--add <words...>', 'words to add')
    .option('--remove <words...>', 'words to remove')
    .option('--add-from <file>', 'a text file of words to add')
    .option('--remove-from <file>', 'a text file of words to remove')
    .requiredOption('--out <folder>', 'where to write the new disk')
    .option('--force', 'replace different files of the same names')
    .addOption(diskOption())
    .addOption(freeOption())
    .addHelpText('after', example('words --add blog emoji --remove tram --out my-disk'))
    .action(run);
}

function wordsIn(typed: readonly string[] = [], file?: string): string[] {
  return splitWords([...typed, file === undefined ? '' : decodeText(readFile(file))].join('\n'));
}

async function run(options: Options): Promise<void> {
  const disk = openDisks(options)(gramarcy);
  const edited = editWords(disk, {
    add: wordsIn(options.add, options.addFrom),
    remove: wordsIn(options.remove, options.removeFrom),
  });
  await writeDiskFolder(options.out, new Map([...disk, ...edited.files]), options);
  for (const line of describeEdits(edited)) say(line);
  say(`The new disk is in ${options.out}.`);
}
