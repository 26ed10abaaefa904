// What thinking cost the original on an XT. It has no index, so nearly all its time goes on reading through the dictionary.
import type { Work } from '../../../bios/coroutine.ts';
import { ACROSS, columnOf, crossing, rowOf, SIZE, type Square } from './board.ts';
import type { LineName } from './computer.ts';
import type { Game, Play } from './game.ts';
import { Line } from './line.ts';
import { LETTER_A, LETTERS, letterOf, spell } from './tiles.ts';

/** A rack with a blank is searched by code of its own, which tests more for each word. */
const CYCLES_PER = {
  byteSkipped: 602,
  wordExamined: 26_100,
  wordExaminedWithBlank: 10_800,
  placeTried: 5520,
  wordScored: 149_000,
  byteLookedThrough: 540,
} as const;

type Unit = keyof typeof CYCLES_PER;

function work(count: () => Partial<Record<Unit, number>>): Work<Unit> {
  return { cyclesPer: CYCLES_PER, count };
}

export function workOfSearch({ lexicon, board, tables, mover }: Game, { direction, index }: LineName): Work<Unit> {
  return work(() => {
    const line = new Line(board, tables, mover.rack);
    line.select(direction, index);
    if (!hasUsableAnchor(line)) return {};
    const walk = lexicon.tallyWalk(line, () => mover.level === 'easy');
    return {
      byteSkipped: walk.bytesSkipped,
      [line.hasBlank ? 'wordExaminedWithBlank' : 'wordExamined']: walk.examined,
      placeTried: walk.placesTried,
      wordScored: walk.playable,
    };
  });
}

/** The original leaves a line at once if no anchor allows a letter of the rack or the line. */
function hasUsableAnchor(line: Line): boolean {
  const { anchors, allowed } = line.table;
  const squares = Array.from({ length: SIZE }, (_, position) => line.square(position));
  return squares.some((square) => anchors[square] && allowed[square] & line.pool);
}

/** The letters allowed on an empty square beside a play take a lookup each, or one in all if no tile follows the square. */
export function workOfCrossCheck({ lexicon, board }: Game, { placed, direction }: Play, square: Square): Work<Unit> {
  return work(() => {
    const lineOf = direction === ACROSS ? rowOf : columnOf;
    const along = lineOf(square) === lineOf(placed[0].square) ? direction : crossing(direction);
    const lettersFrom = (first: Square, last: Square): string =>
      spell(board.tilesBetween(first, last, along).map(letterOf));
    const before = lettersFrom(board.runStart(square, along), square - along);
    const after = lettersFrom(square + along, board.runEnd(square, along));
    const words = Array.from(
      { length: after === '' ? 1 : LETTERS },
      (_, index) => before + String.fromCharCode(LETTER_A + index) + after,
    );
    return { byteLookedThrough: words.reduce((sum, word) => sum + lexicon.bytesReadToFind(word), 0) };
  });
}
