import { InvalidArgumentError, Option } from 'commander';

export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
  };
}

export function diskOption(): Option {
  const description =
    'a folder, zip or floppy image; repeat it to lay one over another (default: a download, else the free disk)';
  return new Option('--disk <path>', description).argParser((path, earlier: string[] = []) => [...earlier, path]);
}

export function freeOption(): Option {
  return new Option('--free', 'run on the free disk, taking only the original program from --disk or a download');
}

export function timeLimitOption(): Option {
  return new Option('--time-limit <seconds>', 'stop an original that uses this much processor time without waiting')
    .argParser(wholeNumber(1, 86_400))
    .default(120);
}

export function example(...commands: string[]): string {
  return `\nExample:\n${commands.map((command) => `  crosscheck ${command}`).join('\n')}`;
}
