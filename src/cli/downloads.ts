// The public copies: fetched once, checked, and kept as flat zips in the user's data folder.
import { existsSync, mkdirSync } from 'node:fs';
import path from 'node:path';
import { zipSync } from 'fflate';
import { concatenate } from '../../roms/bytes.ts';
import { readDisk } from '../../roms/containers/read-disk.ts';
import { type Identification, identify } from '../../roms/identify.ts';
import { InputError, within } from '../../roms/input-error.ts';
import { PUBLIC_COPIES } from '../../roms/release.ts';
import { type ProgramName, programNamed, RELEASES } from '../catalogue.ts';
import { dataFolder } from './locations.ts';
import { writeOutputFile } from './output-file.ts';
import { startProgress } from './progress.ts';

/** The JSON of a full 1.44 MB floppy is about 4 MB. */
const DOWNLOAD_LIMITS = { megabytes: 16, stallSeconds: 30 };

export function publicCopiesOrigin(): string {
  return (process.env.CROSSCHECK_PUBLIC_COPIES || PUBLIC_COPIES).replace(/\/+$/, '');
}

export function downloadFile(program: string): string {
  return path.join(dataFolder(), 'downloads', `${program}.zip`);
}

export function downloadedPrograms(): ProgramName[] {
  return RELEASES.map(({ program }) => program).filter((program) => existsSync(downloadFile(program)));
}

export async function download(program: ProgramName, limits = DOWNLOAD_LIMITS): Promise<Identification> {
  const { release } = programNamed(program);
  if (!release) throw new InputError(`${program} has no disk to download`);
  const url = publicCopiesOrigin() + release.publicPath;
  const bytes = await receive(url, limits);
  const disk = within(url, () => readDisk([{ path: path.posix.basename(release.publicPath), bytes }], RELEASES));
  const found = identify(disk, [release]).at(0);
  if (!found || found.missing.length + found.altered.length > 0 || found.executable === 'unknown') {
    throw new InputError(`${url} is not the published disk, and was not kept. ${found?.summary ?? ''}`);
  }
  const file = downloadFile(program);
  mkdirSync(path.dirname(file), { recursive: true });
  await writeOutputFile(file, zipSync(Object.fromEntries(disk)), { force: true });
  return found;
}

async function receive(url: string, { megabytes, stallSeconds }: typeof DOWNLOAD_LIMITS): Promise<Uint8Array> {
  const progress = startProgress();
  const controller = new AbortController();
  const stall = setTimeout(
    () => controller.abort(new Error(`nothing came for ${stallSeconds} s`)),
    stallSeconds * 1000,
  );
  try {
    progress.update(`Asking for ${url}`);
    const response = await fetch(url, { signal: controller.signal });
    if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
    // The stated length of a compressed response is not that of what arrives.
    const total = response.headers.has('content-encoding') ? 0 : Number(response.headers.get('content-length'));
    const pieces: Uint8Array[] = [];
    let received = 0;
    for await (const piece of response.body) {
      stall.refresh();
      received += piece.length;
      if (Math.max(received, total) > megabytes * 2 ** 20) throw new Error(`over the limit of ${megabytes} MB`);
      pieces.push(piece);
      progress.update(`${Math.round(received / 1024)} KB of ${url}`, total ? received / total : undefined);
    }
    return concatenate(pieces);
  } catch (error) {
    // Node's fetch says only "fetch failed", and keeps the reason as the cause.
    const { message, cause } = error as Error;
    throw new InputError(`could not download ${url}: ${(cause instanceof Error && cause.message) || message}`);
  } finally {
    clearTimeout(stall);
    controller.abort();
    progress.clear();
  }
}
