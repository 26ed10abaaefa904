// `npm run bench`, or `npm run bench -- game page` for some of its parts. Run it on a machine that is otherwise idle.
import { availableParallelism, cpus } from 'node:os';
import path from 'node:path';
import { openDisks } from '../src/cli/disks.ts';
import { scramble } from '../src/programs.ts';
import { benchPage } from './page.ts';
import { benchGame, benchMoveGenerator, benchScanOut } from './scramble.ts';

const originals = process.env.CROSSCHECK_ORIGINALS;
const disk = openDisks({ disk: originals ? [path.join(originals, 'scramble')] : [] })(scramble);
const PARTS = { game: benchGame, frame: benchScanOut, moves: benchMoveGenerator, page: benchPage };
const wanted = process.argv.slice(2);

console.log(`${cpus()[0]?.model}, ${availableParallelism()} cores, Node ${process.versions.node}`);
for (const [name, part] of Object.entries(PARTS)) if (wanted.length === 0 || wanted.includes(name)) await part(disk);
