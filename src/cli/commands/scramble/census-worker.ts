// A worker thread of `census`: it is sent seeds, and answers with their games.
import { parentPort, workerData } from 'node:worker_threads';
import { censusTaker } from '../../../scramble/census/census.ts';

const take = censusTaker(workerData.disk, workerData.terms);
parentPort?.on('message', (seeds: number[]) => parentPort?.postMessage(seeds.map((ticks) => take(ticks))));
