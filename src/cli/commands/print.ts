// `print`, which renders what a program sent to the printer.
import path from 'node:path';
import type { Command } from 'commander';
import { InputError } from '../../../roms/input-error.ts';
import { toPng } from '../../printout/png.ts';
import { toText } from '../../printout/text.ts';
import { readFile } from '../folders.ts';
import { concerning } from '../messages.ts';
import { example } from '../options.ts';
import { writeOutputFile } from '../output-file.ts';

interface Options {
  readonly out: string;
  readonly force?: boolean;
}

type Renderer = (bytes: Uint8Array) => Uint8Array | Promise<Uint8Array>;

const RENDERERS = new Map<string, Renderer>([
  ['.txt', (bytes) => new TextEncoder().encode(toText(bytes))],
  // Loaded late, so that pdf-lib does not slow the start of every other command.
  ['.pdf', async (bytes) => (await import('../../printout/pdf.ts')).toPdf(bytes)],
  ['.png', toPng],
]);

export function addPrint(program: Command): void {
  program
    .command('print')
    .description('render printer bytes as text, PDF or PNG')
    .argument('<file>', 'the bytes that were sent to the printer')
    .requiredOption('--out <file>', 'the file to write: .txt, .pdf or .png')
    .option('--force', 'overwrite the output without asking')
    .addHelpText('after', example('print printer.prn --out game.pdf'))
    .action(print);
}

async function print(input: string, { out, force }: Options): Promise<void> {
  const render = RENDERERS.get(path.extname(out).toLowerCase());
  if (!render) throw new InputError(`${out}: the name must end in .txt, .pdf or .png`);
  const bytes = readFile(input);
  await writeOutputFile(out, await concerning(input, () => render(bytes)), { input, force });
}
