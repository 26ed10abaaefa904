// Builds the free disks into dist/disks/, a folder for each program and the same as a zip for the page.
import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { zipSync } from 'fflate';
import type { Disk } from '../roms/disk.ts';
import { PROGRAMS } from '../src/catalogue.ts';
import { freeDiskSources } from './free-sources.ts';

function writeDisk(program: string, disk: Disk): void {
  const folder = path.resolve(import.meta.dirname, '../dist/disks', program);
  mkdirSync(folder, { recursive: true });
  for (const name of readdirSync(folder)) if (!disk.has(name)) rmSync(path.join(folder, name), { recursive: true });
  for (const [name, bytes] of disk) writeFileSync(path.join(folder, name), bytes);
  writeFileSync(`${folder}.zip`, zipSync(Object.fromEntries(disk), { level: 9, mtime: '1990-01-01T00:00:00' }));
}

for (const { name, freeDisk } of PROGRAMS) if (freeDisk) writeDisk(name, await freeDisk(freeDiskSources(name)));
