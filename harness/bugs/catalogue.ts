// Every bug of the originals that the port reproduces. The workbench and docs/fidelity.md both list them from here.
import type { ProgramName } from '../../roms/release.ts';
import { BAG_BUGS } from '../../src/bag/bugs.ts';
import { GRAMARCY_BUGS } from '../../src/gramarcy/bugs.ts';
import { SCRAMBLE_INPUT_BUGS } from '../../src/scramble/bugs/input.ts';
import { SCRAMBLE_RULES_BUGS } from '../../src/scramble/bugs/rules.ts';
import { SCRAMBLE_SCREEN_BUGS } from '../../src/scramble/bugs/screen.ts';
import type { Bug } from '../bugs.ts';

export const BUGS: Readonly<Record<ProgramName, readonly Bug[]>> = {
  scramble: [...SCRAMBLE_RULES_BUGS, ...SCRAMBLE_INPUT_BUGS, ...SCRAMBLE_SCREEN_BUGS],
  gramarcy: GRAMARCY_BUGS,
  bag: BAG_BUGS,
};
