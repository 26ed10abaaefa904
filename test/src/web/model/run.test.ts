import { expect, test, vi } from 'vitest';
import { writtenFileNamed } from '../../../../harness/definition.ts';
import { bytesOf, textOf } from '../../../../roms/bytes.ts';
import { gramarcy } from '../../../../src/gramarcy/definition.ts';
import { outcomeOf } from '../../../../src/web/model/file-writes.ts';
import { Paper } from '../../../../src/web/model/paper.ts';
import { freeDisk } from '../../../support/machine.ts';

// The page's settings ask what kind of pointer there is.
vi.stubGlobal('matchMedia', () => ({ matches: false }));
const { PortRun } = await import('../../../../src/web/model/port-run.ts');
vi.unstubAllGlobals();

const ROUND = ['9{enter}', ' ', 'deep{enter}', '{esc}'];
const SAVE = [' ', ' ', '{esc}', ...'     '];

/** A Gramarcy game whose writes go to `stored`, as the page would put them. */
function game(stored = new Map<string, Uint8Array>(), files = new Map(stored)) {
  const start = { program: 'gramarcy', clock: '1990-12-05T14:30:15' };
  const run = new PortRun({ start, source: 'free', disk: freeDisk('gramarcy'), files });
  const notices: string[] = [];
  const type = (...inputs: string[]) => {
    for (const keys of inputs) {
      for (const [key] of keys.matchAll(/\{.+?\}|./g)) {
        run.live.enter({ keys: key });
        while (run.advance(0, 100));
      }
      store();
    }
  };
  const store = () => {
    for (const write of run.takeEffects().writes) {
      const { bytes, notice } = outcomeOf(
        write,
        stored.get(write.name) ?? null,
        writtenFileNamed(gramarcy, write.name),
      );
      stored.set(write.name, bytes);
      if (notice) notices.push(notice);
    }
  };
  const scores = () => textOf(stored.get('ANN.GAM') ?? new Uint8Array()).match(/"[A-Z]+",\d+,\d+/g) ?? [];
  return { run, stored, notices, type, store, scores };
}

test('from the end of a round on, the stored score file is the one that the game will write', () => {
  const { run, stored, notices, type, scores } = game();
  type('1Ann{enter}');
  for (const rounds of [1, 2]) {
    type(...ROUND);
    expect(scores()).toHaveLength(rounds);
    if (rounds === 1) type('   ');
  }
  const early = stored.get('ANN.GAM');
  expect(textOf(run.session.machine.files.peek('ANN.GAM') ?? new Uint8Array())).not.toMatch(/[A-Z]/);
  for (const key of SAVE) {
    type(key);
    expect(stored.get('ANN.GAM')).toEqual(early);
  }
  expect(run.session.machine.files.peek('ANN.GAM')).toEqual(early);
  expect(notices).toEqual([]);
});

test('replaying a run stores nothing until it is played on', () => {
  const { run, stored, type, store, scores } = game();
  type('1Ann{enter}', ...ROUND, ' ', ' ', '{esc}');
  stored.clear();
  run.seek(run.position, true);
  run.advance(0, 100);
  store();
  expect(stored.size).toBe(0);
  type(' ');
  expect(scores()).toHaveLength(1);
});

test('a game that does not know a player keeps the scores, and adds to them', () => {
  const first = game();
  first.type('1Ann{enter}', ...ROUND, ...SAVE);
  const [earned] = first.scores();
  const unlisted = new Map([...first.stored].filter(([name]) => name !== 'NAMES'));
  // The file was added after the game began, or came with an imported run.
  for (const second of [game(new Map(unlisted), new Map()), game(new Map(), unlisted)]) {
    second.type('1Ann{enter}');
    expect(second.scores()).toEqual([earned]);
    expect(second.notices).toEqual([expect.stringContaining('ANN.GAM afresh')]);
    second.type('8{enter}', ' ', '{esc}', ...SAVE);
    expect(second.scores()).toEqual([expect.any(String), earned]);
  }
});

test('held input reaches the port, the log and the files when the run is left', () => {
  const { run, stored, store } = game();
  for (const keys of ['1', 'A', '{enter}']) run.live.enter({ keys });
  run.advance(0, 100, { isReady: false });
  expect(run.steps).toEqual([]);
  run.deliverHeldInput();
  store();
  expect(run.steps).toEqual([{ keys: '1' }, { keys: 'A' }, { keys: '{enter}' }]);
  expect([...stored.keys()].sort()).toEqual(['A.GAM', 'NAMES']);
});

test('each byte is torn off once, whoever printed it and wherever the run stands', () => {
  const paper = new Paper();
  paper.print(bytesOf('tool'));
  for (const printed of ['one', 'one', 'o']) paper.tearOff(bytesOf(printed));
  expect(paper.takeChanges().sheets.map(textOf)).toEqual(['onetool']);
  paper.print(bytesOf('page'));
  expect(textOf(paper.after(bytesOf('o')))).toBe('page');
  expect(textOf(paper.after(bytesOf('onetwo')))).toBe('twopage');
});

test.for([
  { tornOff: 5, printed: 'one', tools: 'abcd', sheets: [], left: 'cd' },
  { tornOff: 6, printed: 'one!', tools: '', sheets: ['x', 'one'], left: '!' },
  { tornOff: 6, printed: 'one', tools: '', sheets: [], left: '' },
])('a tear of format 1 at $tornOff leaves "$left"', ({ tornOff, printed, tools, sheets, left }) => {
  const paper = new Paper(tornOff, bytesOf(tools));
  paper.correctOldTear(bytesOf(printed), sheets.map(bytesOf));
  expect(textOf(paper.after(bytesOf(printed)))).toBe(left);
  expect(textOf(paper.after(bytesOf(`${printed}+`)))).toContain('+');
});
