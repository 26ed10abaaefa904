import type { Disk } from '../roms/disk.ts';
import { hashesOf, hashOf } from '../roms/disk.ts';
import { dataFileNames } from '../roms/release.ts';
import { type Scenario, withScenarioFiles } from './scenario/scenario.ts';

/** The scenario with its `disk` field set from the data files that it runs on. */
export function withDiskHashes(scenario: Scenario, disk: Disk): Scenario {
  const wanted = dataFileNames(scenario.program);
  const dataFiles = [...withScenarioFiles(disk, scenario)].filter(([name]) => wanted.includes(name));
  return dataFiles.length > 0 ? { ...scenario, disk: hashesOf(new Map(dataFiles)) } : scenario;
}

/** A note if the scenario was made with other files than this disk has. */
export function diskNotes(scenario: Scenario, disk: Disk): string[] {
  const files = withScenarioFiles(disk, scenario);
  const changed = Object.entries(scenario.disk ?? {}).filter(([name, hash]) =>
    [files.get(name), disk.get(name)].every((bytes) => !bytes || hashOf(bytes) !== hash),
  );
  if (changed.length === 0) return [];
  return [`the scenario was made with other disk contents: ${changed.map(([name]) => name).join(', ')} did not match`];
}
