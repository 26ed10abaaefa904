import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { InputError, Session } from '../../index.ts';
import { PROGRAMS } from '../../src/catalogue.ts';
import { freeDisk } from '../support/machine.ts';
import { ROOT } from '../support/needs.ts';

test('every folder with a definition is in the list', () => {
  const source = path.join(ROOT, 'src');
  const defined = readdirSync(source).filter((name) => existsSync(path.join(source, name, 'definition.ts')));
  expect(PROGRAMS.map(({ name }) => name).sort()).toEqual(defined.sort());
});

test('a name that is not in the list boots nothing', () => {
  const start = () => Session.of({ program: 'chess' as never, clock: '1990-12-05T14:30:15' }, freeDisk('gramarcy'));
  expect(start).toThrow(InputError);
  expect(start).toThrow('there is no program "chess"; the programs are scramble, gramarcy, bag');
});

test("a game from the library is one of the library's sessions", () => {
  expect(Session.of({ program: 'bag', clock: '1990-12-05T14:30:15' }, new Map())).toBeInstanceOf(Session);
});
