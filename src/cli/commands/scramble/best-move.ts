import type { Command } from 'commander';
import { count } from '../../../../harness/comparison/differences.ts';
import { within } from '../../../../roms/input-error.ts';
import { decodeText } from '../../../../roms/text-file.ts';
import { scramble } from '../../../programs.ts';
import { columnOf, rowOf } from '../../../scramble/rules/board.ts';
import { Analyst } from '../../../scramble/tools/analyst.ts';
import { describeMove } from '../../../scramble/tools/commentary.ts';
import type { LegalMove } from '../../../scramble/tools/legal-moves.ts';
import { directionName, squareName } from '../../../scramble/tools/notation.ts';
import { blankSquares, parsePosition } from '../../../scramble/tools/position-text.ts';
import { type DiskOptions, openDisks } from '../../disks.ts';
import { readFile } from '../../folders.ts';
import { say, sayJson } from '../../messages.ts';
import { diskOption, example, freeOption, wholeNumber } from '../../options.ts';

const FORMAT = `
The file has 15 rows of 15 squares, then the rack. "." is an empty square, a lower-case letter
a tile, and a capital a blank:
  ...............
  .......caT.....   (and so on)
  rack: aeirst?`;

interface Options extends DiskOptions {
  readonly count: number;
  readonly all?: boolean;
  readonly json?: boolean;
}

export function addBestMove(program: Command): void {
  program
    .command('best-move')
    .description("list the best Scramble moves in a position, and the original's choice")
    .argument('<position>', 'a text file with a board and a rack')
    .option('--count <number>', 'how many moves to list', wholeNumber(1, 1_000_000), 10)
    .option('--all', 'list every legal move')
    .addOption(diskOption())
    .addOption(freeOption())
    .option('--json', 'print the moves as JSON')
    .addHelpText('after', `${FORMAT}\n${example('best-move position.txt --count 5')}`)
    .action(run);
}

/** Rows and columns count from 0, as in the output of `selfplay`. */
function moveAsJson(move: LegalMove | undefined): object | null {
  if (!move) return null;
  const { start, direction, ...rest } = move;
  return {
    square: squareName(start),
    row: rowOf(start),
    column: columnOf(start),
    direction: directionName(direction),
    ...rest,
  };
}

function run(file: string, options: Options): void {
  const bytes = readFile(file);
  const position = within(file, () => parsePosition(decodeText(bytes)));
  const { moves, choices } = new Analyst(openDisks(options)(scramble)).practise(position);
  const listed = options.all ? moves : moves.slice(0, options.count);
  if (options.json) {
    const original = { hard: moveAsJson(choices.hard), easy: moveAsJson(choices.easy) };
    sayJson({ version: 1, legalMoves: moves.length, moves: listed.map(moveAsJson), original });
    return;
  }
  const blanks = blankSquares(position.board).map(squareName);
  say(
    `${count(moves.length, 'legal move')}. A capital is a blank${blanks.length > 0 ? `, as at ${blanks.join(' and ')}` : ''}.`,
  );
  for (const [index, move] of listed.entries()) say(`${String(index + 1).padStart(3)}. ${describeMove(move)}`);
  for (const [level, move] of Object.entries(choices))
    say(`The original, ${level}: ${move ? describeMove(move) : 'finds no move'}`);
}
