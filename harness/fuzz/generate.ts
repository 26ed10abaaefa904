// Makes scenarios by playing the port, so that each input suits the state that the program is in.
import type { Disk } from '../../roms/disk.ts';
import { InputError } from '../../roms/input-error.ts';
import type { Definition } from '../definition.ts';
import { expandSteps } from '../scenario/format.ts';
import { type InputStep, inputsOf, type Scenario, type Step } from '../scenario/scenario.ts';
import type { Session } from '../session.ts';
import { startPort } from '../start.ts';
import { Dice } from './dice.ts';
import { CHECK, type FuzzPlayer } from './player.ts';

/** This stops a script that never finishes. */
const MOST_STEPS = 2000;

export interface Generated {
  /** It has one input to a step, and a check at the end. */
  readonly scenario: Scenario;
  readonly reached: readonly string[];
  /** The deliberate departure that the scenario stops short of. */
  readonly departure?: string;
}

function perform(session: Session, step: InputStep): void {
  for (const input of inputsOf(step)) session.send(input);
  session.settle();
}

export function fuzzPlayerOf({ name, fuzzPlayer }: Definition): Promise<FuzzPlayer> {
  if (!fuzzPlayer) throw new InputError(`${name} has no fuzz player`);
  return fuzzPlayer();
}

/** The scenario depends on these four things alone. */
export async function generate(definition: Definition, disk: Disk, seed: number, number: number): Promise<Generated> {
  const player = await fuzzPlayerOf(definition);
  const dice = new Dice(`${definition.name} ${seed} ${number}`);
  const start = { program: definition.name, ...player.start(dice) };
  const session = startPort(definition, start, disk);
  const game = player.join(session, start, disk);
  const steps: Step[] = [];
  const reached = new Set<string>();
  let inputs = 0;
  const check = (): void => {
    if (!('check' in (steps.at(-1) ?? {}))) steps.push({ check: `after-${inputs}` });
  };
  const finish = (departure?: string): Generated => {
    check();
    return { scenario: { ...start, steps }, reached: [...reached], departure };
  };

  session.settle();
  for (const action of game.play(dice)) {
    if (action === CHECK) {
      check();
      continue;
    }
    for (const step of expandSteps([typeof action === 'string' ? { keys: action } : action]) as InputStep[]) {
      perform(session, step);
      const departure = game.departure();
      if (departure) return finish(departure);
      steps.push(step);
      inputs++;
      for (const state of game.states()) reached.add(state);
      if (!session.pause || steps.length >= MOST_STEPS) return finish();
    }
  }
  return finish();
}

/** The first deliberate departure that the port takes in this scenario. */
export async function departureIn(definition: Definition, scenario: Scenario, disk: Disk): Promise<string | undefined> {
  const session = startPort(definition, scenario, disk);
  const game = (await fuzzPlayerOf(definition)).join(session, scenario, disk);
  for (const step of expandSteps(scenario.steps)) {
    if ('check' in step) continue;
    perform(session, step);
    const departure = game.departure();
    if (departure) return departure;
  }
  return undefined;
}
