// Makes scenarios by playing the port, so that each input suits the state that the program is in.
import type { Disk } from '../../roms/disk.ts';
import { gramarcyPlayer } from '../../src/gramarcy/fuzz/player.ts';
import { scramblePlayer } from '../../src/scramble/fuzz/player.ts';
import { expandSteps } from '../scenario/format.ts';
import { type InputStep, inputsOf, type Scenario, type Step } from '../scenario/scenario.ts';
import { Dice } from './dice.ts';
import { CHECK, type Player, type Watch } from './player.ts';

export const PLAYERS = { gramarcy: gramarcyPlayer, scramble: scramblePlayer } satisfies Record<string, Player>;
export type FuzzedProgram = keyof typeof PLAYERS;

/** For a script that never finishes. */
const MOST_STEPS = 2000;

export interface Generated {
  /** One input to a step, and a check at the end. */
  readonly scenario: Scenario;
  readonly reached: readonly string[];
  /** The deliberate departure that the scenario stops short of. */
  readonly departure?: string;
}

function perform({ session }: Watch, step: InputStep): void {
  for (const input of inputsOf(step)) session.send(input);
  session.settle();
}

/** It depends on these four things alone. */
export function generate(program: FuzzedProgram, disk: Disk, seed: number, number: number): Generated {
  const dice = new Dice(`${program} ${seed} ${number}`);
  const start = PLAYERS[program].start(dice);
  const watch = PLAYERS[program].watch(start, disk);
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

  watch.session.settle();
  for (const action of watch.play(dice)) {
    if (action === CHECK) {
      check();
      continue;
    }
    for (const step of expandSteps([typeof action === 'string' ? { keys: action } : action]) as InputStep[]) {
      perform(watch, step);
      const departure = watch.departure();
      if (departure) return finish(departure);
      steps.push(step);
      inputs++;
      for (const state of watch.states()) reached.add(state);
      if (!watch.session.pause || steps.length >= MOST_STEPS) return finish();
    }
  }
  return finish();
}

/** The first deliberate departure that the port takes in this scenario. */
export function departureIn(scenario: Scenario, disk: Disk): string | undefined {
  const watch = PLAYERS[scenario.program as FuzzedProgram].watch(scenario, disk);
  for (const step of expandSteps(scenario.steps)) {
    if ('check' in step) continue;
    perform(watch, step);
    const departure = watch.departure();
    if (departure) return departure;
  }
  return undefined;
}

/** A key, a move, a click and a wait count one each. */
export function countInputs(steps: readonly Step[]): number {
  return expandSteps(steps).filter((step) => !('check' in step)).length;
}
