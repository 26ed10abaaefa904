// Makes scenarios by playing the port, so that each input suits the state that the program is in.
import type { Disk } from '../../roms/disk.ts';
import { InputError } from '../../roms/input-error.ts';
import type { Definition } from '../definition.ts';
import type { Scenario } from '../scenario/scenario.ts';
import { withExactPolls } from '../start.ts';
import { Dice } from './dice.ts';
import type { FuzzPlayer } from './player.ts';
import { type Generated, Playthrough } from './playthrough.ts';

export function fuzzPlayerOf({ name, fuzzPlayer }: Definition): Promise<FuzzPlayer> {
  if (!fuzzPlayer) throw new InputError(`${name} has no fuzz player`);
  return fuzzPlayer();
}

/** The scenario depends on these four things alone. */
export async function generate(definition: Definition, disk: Disk, seed: number, number: number): Promise<Generated> {
  const player = await fuzzPlayerOf(definition);
  const dice = new Dice(`${definition.name} ${seed} ${number}`);
  const start = withExactPolls(definition, { program: definition.name, ...player.start(dice) });
  const playthrough = new Playthrough(definition, player, start, disk);
  playthrough.playOn(dice);
  return playthrough.finish();
}

/** The first deliberate departure that the port takes in this scenario. */
export async function departureIn(definition: Definition, scenario: Scenario, disk: Disk): Promise<string | undefined> {
  const playthrough = new Playthrough(definition, await fuzzPlayerOf(definition), scenario, disk);
  playthrough.give(scenario.steps);
  return playthrough.departure;
}
