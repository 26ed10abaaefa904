import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { type Command, InvalidArgumentError } from 'commander';
import type { Disk } from '../../../../roms/disk.ts';
import { scramble } from '../../../programs.ts';
import { type CensusEntry, type CensusTerms, censusTerms } from '../../../scramble/census/census.ts';
import { findingsOf } from '../../../scramble/census/findings.ts';
import type { Level } from '../../../scramble/rules/game.ts';
import { SEED_COUNT } from '../../../scramble/rules/random.ts';
import { type DiskOptions, openDisks, refuseToWriteOnDisk } from '../../disks.ts';
import { CENSUS_WORKER } from '../../locations.ts';
import { say } from '../../messages.ts';
import { diskOption, example, freeOption, wholeNumber } from '../../options.ts';
import { startProgress } from '../../progress.ts';
import { openCensusFile } from './census-file.ts';
import { playersOption } from './selfplay.ts';

const BATCH = 64;

interface Shard {
  readonly index: number;
  readonly count: number;
}

interface Options extends DiskOptions {
  readonly players: Level[];
  readonly out: string;
  readonly shard?: Shard;
  readonly limit?: number;
  readonly missedMoves?: boolean;
}

function parseShard(text: string): Shard {
  const [index, count] = /^(\d+)\/(\d+)$/.exec(text)?.slice(1).map(Number) ?? [];
  if (count >= 1 && index <= count) return { index, count };
  throw new InvalidArgumentError('It must be I/N with I no more than N, such as 1/4.');
}

export function addCensus(program: Command): void {
  program
    .command('census')
    .description(`play Scramble between computers from each of its ${SEED_COUNT} seeds`)
    .requiredOption('--out <file>', 'a line of JSON for each game; games that it has already are not played again')
    .addOption(playersOption())
    .option('--shard <I/N>', 'only the seeds that leave the same remainder as I when divided by N', parseShard)
    .option('--limit <count>', 'only the first so many of the seeds', wholeNumber(1, SEED_COUNT))
    .option('--missed-moves', 'also find the bugs that hid a better move, which is several times slower')
    .addOption(diskOption())
    .addOption(freeOption())
    .addHelpText('after', example('census --players hard,hard --out census.jsonl'))
    .action(run);
}

async function run(options: Options): Promise<void> {
  const { out, shard: { index, count } = { index: 0, count: 1 } } = options;
  const disk = openDisks(options)(scramble);
  const terms = censusTerms(disk, options.players, options.missedMoves ?? false);
  refuseToWriteOnDisk(out, options);
  const file = await openCensusFile(out, terms);
  const entries = new Map(file.entries.map((entry) => [entry.ticks, entry]));
  const wanted = [...Array(SEED_COUNT).keys()]
    .filter((ticks) => ticks % count === index % count)
    .slice(0, options.limit);
  const seeds = wanted.filter((ticks) => !entries.has(ticks));

  const progress = startProgress();
  let done = wanted.length - seeds.length;
  await playOnAllCores(disk, terms, seeds, (batch) => {
    file.append(batch);
    for (const entry of batch) entries.set(entry.ticks, entry);
    done += batch.length;
    progress.update(`${done} of ${wanted.length} games`, done / wanted.length);
  }).finally(() => {
    progress.clear();
    file.close();
  });
  for (const line of findingsOf([...entries.values()])) say(line);
}

/** Batches are handed to `take` in the order of their seeds, however the threads finish. */
async function playOnAllCores(
  disk: Disk,
  terms: CensusTerms,
  seeds: number[],
  take: (batch: CensusEntry[]) => void,
): Promise<void> {
  const batches = Math.ceil(seeds.length / BATCH);
  const finished = new Map<number, CensusEntry[]>();
  let [started, taken] = [0, 0];
  const feed = async (worker: Worker): Promise<void> => {
    while (started < batches) {
      const number = started++;
      worker.postMessage(seeds.slice(number * BATCH, (number + 1) * BATCH));
      finished.set(number, (await once(worker, 'message'))[0]);
      for (let batch = finished.get(taken); batch; batch = finished.get(++taken)) take(batch);
    }
  };
  const workers = Array.from(
    { length: Math.min(availableParallelism(), batches) },
    () => new Worker(CENSUS_WORKER, { workerData: { disk, terms } }),
  );
  await Promise.all(workers.map(feed)).finally(() => Promise.all(workers.map((worker) => worker.terminate())));
}
