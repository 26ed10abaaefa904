// `npm run bench:xt`: times the originals on the 8088, and the ports at their XT speed. The figures are counts of cycles, so
// the host makes no difference. With `-- --write` it also rewrites measured.json, which the tests hold the ports to.
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { startOriginal } from '../../harness/8088/session.ts';
import { startPort } from '../../harness/start.ts';
import { programNamed } from '../../src/catalogue.ts';
import { openDisks } from '../../src/cli/disks.ts';
import { fitCosts, type Sample } from './fit.ts';
import { CYCLES_PER_SECOND, GAMES, type Game, median, nameOf, type Span, spansOf, turnsOf } from './games.ts';

const TOLERANCE = 1.5;

interface Timed {
  readonly game: Game;
  readonly original: readonly Span[];
  readonly port: readonly Span[];
}

function time(game: Game, originals: string): Timed {
  const definition = programNamed(game.start.program);
  const scenario = { ...game.start, steps: [] };
  const disk = openDisks({ disk: [path.join(originals, definition.name)], free: game.use === 'free' })(definition);
  const original = spansOf(startOriginal(definition, scenario, disk), game);
  const port = spansOf(startPort(definition, scenario, disk), game);
  if (port.length !== original.length) throw new Error(`${nameOf(game)}: the sides differ in their number of polls`);
  return { game, original, port };
}

function turnsIn(games: readonly Timed[]): { kind: string; seconds: number; ratio: number }[] {
  return games.flatMap(({ game, original, port }) => {
    const portsTurns = turnsOf(port, game);
    return turnsOf(original, game).map(({ seconds }, turn) => ({
      kind: game.kinds[turn % game.kinds.length],
      seconds,
      ratio: portsTurns[turn].seconds / seconds,
    }));
  });
}

function spread(values: readonly number[], digits: number): string {
  const [middle, least, most] = [median(values), Math.min(...values), Math.max(...values)].map((value) =>
    value.toFixed(digits),
  );
  return `median ${middle}, from ${least} to ${most}`;
}

function reportTimes(games: readonly Timed[]): void {
  const turns = turnsIn(games.filter(({ game }) => game.use !== 'free'));
  console.log('  Seconds that the original takes, on its own disk');
  for (const kind of new Set(turns.map((turn) => turn.kind))) {
    const seconds = turns.filter((turn) => turn.kind === kind).map((turn) => turn.seconds);
    console.log(`    ${kind.padEnd(12)}${String(seconds.length).padStart(3)} turns: ${spread(seconds, 0)}`);
  }
}

function reportRatios(games: readonly Timed[]): void {
  console.log("  The port's time at its XT speed, over the original's");
  for (const use of ['fit', 'check', 'free']) {
    const ratios = turnsIn(games.filter(({ game }) => game.use === use)).map(({ ratio }) => ratio);
    const within = ratios.filter((ratio) => ratio <= TOLERANCE && ratio >= 1 / TOLERANCE).length;
    const count = String(ratios.length).padStart(3);
    console.log(`    ${use.padEnd(12)}${count} turns: ${spread(ratios, 2)}; ${within} within a factor of ${TOLERANCE}`);
  }
}

/** Each line of Scramble's search is a sample. Gramarcy's polls share a file's work equally, so there a search is one. */
function samplesOf({ game, original, port }: Timed): Sample[] {
  const cut = (spans: readonly Span[]): Span[] =>
    game.start.program === 'scramble' ? spans.slice(1, -1) : turnsOf(spans, game);
  const portsSpans = cut(port);
  return cut(original).map(({ seconds }, index) => {
    const { counts, delaySeconds } = portsSpans[index];
    // Long spans would otherwise settle every cost between them.
    return { counts, total: (seconds - delaySeconds) * CYCLES_PER_SECOND, weight: 1 / (1 + seconds) };
  });
}

function reportCosts(games: readonly Timed[]): void {
  const costs = fitCosts(games.filter(({ game }) => game.use === 'fit').flatMap(samplesOf));
  console.log('  The costs that fit best, in cycles');
  for (const [unit, cycles] of Object.entries(costs)) console.log(`    ${unit}: ${Number(cycles.toPrecision(3))}`);
}

function writeTable(games: readonly Timed[]): void {
  const lines = games
    .filter(({ game }) => game.use === 'free')
    .map(({ game, original }) => {
      const cycles = turnsOf(original, game).map(({ seconds }) => Math.round(seconds * CYCLES_PER_SECOND));
      return ` ${JSON.stringify(nameOf(game))}: ${JSON.stringify(cycles)}`;
    });
  writeFileSync(new URL('measured.json', import.meta.url), `{\n${lines.join(',\n')}\n}\n`);
}

const originals = process.env.CROSSCHECK_ORIGINALS;
if (!originals) {
  console.error('Set CROSSCHECK_ORIGINALS to a folder that holds scramble/ and gramarcy/, with their programs.');
  process.exit(2);
}
const timed: Timed[] = [];
for (const program of ['gramarcy', 'scramble']) {
  const games = GAMES.filter(({ start }) => start.program === program).map((game) => time(game, originals));
  console.log(programNamed(program).guide.title);
  for (const report of [reportTimes, reportRatios, reportCosts]) report(games);
  timed.push(...games);
}
if (process.argv.includes('--write')) writeTable(timed);
