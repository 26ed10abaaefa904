// One game between two hard computers: the original on each engine, and the port with and without its screen.
import { ticksAt } from '../bios/services/clock.ts';
import { createFrame } from '../ega/frame.ts';
import { scanOut } from '../ega/scan-out.ts';
import { ENGINES } from '../harness/engines.ts';
import { inputsOf, type Scenario, setupOf } from '../harness/scenario/scenario.ts';
import type { Session } from '../harness/session.ts';
import { startPort } from '../harness/start.ts';
import type { Disk } from '../roms/disk.ts';
import { scramble } from '../src/programs.ts';
import { DICTIONARY_NAME } from '../src/scramble/formats/dictionary.ts';
import { selfplay } from '../src/scramble/rules/selfplay.ts';
import { BLANK } from '../src/scramble/rules/tiles.ts';
import { loadHeadless } from '../src/scramble/start-up.ts';
import { legalMoves } from '../src/scramble/tools/legal-moves.ts';
import { sortedWordGraph } from '../src/scramble/tools/move-generator.ts';
import { costOfComparing } from './command.ts';
import { against, medianTime, report } from './timing.ts';

const GAME: Scenario = { program: 'scramble', clock: '1990-12-05T14:30:15', steps: [] };
const TICKS = ticksAt(setupOf(GAME).clock);
/** These are the keys up to the last question, and the answer that starts the game. Each side is timed from that key to the result. */
const SET_UP = { keys: '21{enter}h' };
const START = { keys: 'h' };
const MID_GAME_TURN = 14;
const POSITIONS = 100;

function setUpPort(disk: Disk): Session {
  const session = startPort(scramble, GAME, disk);
  for (const input of inputsOf(SET_UP)) session.send(input);
  session.settle();
  return session;
}

function playOut(session: Session): Session {
  for (const input of inputsOf(START)) session.send(input);
  session.settle();
  return session;
}

/** Gives the time of the game under js-dos. */
function benchOriginal(disk: Disk): number {
  const [jsDos, own] = ENGINES.map((engine) => {
    const setUp = costOfComparing({ ...GAME, steps: [SET_UP] }, disk, engine);
    const whole = costOfComparing({ ...GAME, steps: [SET_UP, START] }, disk, engine);
    return { setUp: setUp.milliseconds, game: whole.milliseconds - setUp.milliseconds, megabytes: whole.megabytes };
  });
  const ratio = jsDos.game / own.game;
  const memory = `${own.megabytes} MB ${against('under 200', own.megabytes < 200)}`;
  report('Starting, original under js-dos', jsDos.setUp);
  report('Starting, original on the 8088', own.setUp);
  report('The game, original under js-dos', jsDos.game, `${jsDos.megabytes} MB`);
  report(
    'The game, original on the 8088',
    own.game,
    `${ratio.toFixed(1)} times as fast ${against('2', ratio >= 2)}, ${memory}`,
  );
  return jsDos.game;
}

export function benchGame(disk: Disk): void {
  const seeded = loadHeadless(disk);
  const headless = medianTime(
    () => seeded(TICKS),
    (game) => selfplay(game, ['hard', 'hard']),
  );
  const drawn = medianTime(() => setUpPort(disk), playOut);
  const original = disk.has('SCRAMBLE.EXE') ? benchOriginal(disk) : undefined;
  const ratio = (time: number, target: number): string =>
    original
      ? `${Math.round(original / time)} times as fast ${against(String(target), original / time >= target)}`
      : '';
  if (!original)
    console.log('No SCRAMBLE.EXE, so no ratios: set CROSSCHECK_ORIGINALS, or run "crosscheck disk download scramble".');
  report('The game, selfplay', headless, ratio(headless, 10_000));
  report('The game, drawn through the EGA', drawn, ratio(drawn, 300));
}

export function benchScanOut(disk: Disk): void {
  const frame = createFrame();
  for (const [name, session] of [
    ['graphics', playOut(setUpPort(disk))],
    ['text', startPort(scramble, GAME, disk)],
  ] as const) {
    const time = medianTime(
      () => session.machine.ega,
      (ega) => scanOut(ega, 0, frame),
    );
    report(`Scanning out a frame of ${name}`, time, against('under 1 ms', time < 1));
  }
}

/** It is timed at the 15th turn of each of the first hundred seeds, with the rack's first tile made its one blank. */
export function benchMoveGenerator(disk: Disk): void {
  const seeded = loadHeadless(disk);
  const graph = sortedWordGraph(disk.get(DICTIONARY_NAME) ?? new Uint8Array());
  const timeAt = (ticks: number): number => {
    const game = seeded(ticks);
    let time = 0;
    const chose = (): void => {
      if (game.history.length !== MID_GAME_TURN) return;
      const rack = Uint8Array.of(BLANK, ...game.mover.rack.filter((tile) => tile !== BLANK).slice(-6));
      const start = performance.now();
      legalMoves(graph, { board: game.board, tables: game.tables, rack });
      time = performance.now() - start;
    };
    selfplay(game, ['hard', 'hard'], { chose });
    return time;
  };
  const [, times] = [0, 1].map(() =>
    Array.from({ length: POSITIONS }, (_, index) => timeAt(index + 1)).sort((a, b) => a - b),
  );
  const [median, slowest] = [times[POSITIONS >> 1], times[POSITIONS - 1]];
  report(
    'Every legal move, mid-game with a blank',
    median,
    `slowest ${slowest.toFixed(1)} ms ${against('under 5 ms', median < 5)}`,
  );
}
