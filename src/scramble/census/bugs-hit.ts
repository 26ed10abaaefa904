// Which of the original's bugs a computer's turn shows, worked out from the outside.
import { crossing, positionAlong } from '../rules/board.ts';
import type { ComputerPlay, Move } from '../rules/computer.ts';
import type { Game } from '../rules/game.ts';
import { LONGEST_SHORT_WORD } from '../rules/lexicon.ts';
import { Line, NOWHERE } from '../rules/line.ts';
import { BLANK, bitOf, crossSumValue, isNamedBlank, letterOf, spell, tileValue } from '../rules/tiles.ts';
import { Scorer } from '../tools/legal-moves.ts';
import { generateMoves } from '../tools/move-generator.ts';

/** Notes the bugs that change a score or a rack. `rack` is as it was before the play. */
export function noteBugsOfPlay(bugs: Set<string>, { board, tables }: Game, play: ComputerPlay, rack: Uint8Array): void {
  const other = crossing(play.direction);
  for (const [index, { square, tile }] of play.placed.entries()) {
    if (isNamedBlank(tile) && rack[play.slots[index]] !== BLANK) bugs.add('garbled move');
    if (!board.hasNeighbour(square, other)) continue;
    const run = board.runThrough(square, other);
    const [worth, withPhantoms] = [tileValue, crossSumValue].map((value) =>
      run.reduce((sum, each) => sum + value(each), -value(tile)),
    );
    const stored = tables.of(play.direction).crossSums[square];
    if (withPhantoms > worth) bugs.add('phantom value');
    if (stored === 0 && tileValue(tile) > 0) bugs.add('worthless cross word');
    if (stored > withPhantoms) bugs.add(positionAlong(square, other) === 1 ? 'edge doubling' : 'counted twice');
  }
}

/** Notes the bug that hid from a hard player the move that the original would have scored highest. */
export function noteBugsOfSearch(bugs: Set<string>, game: Game, graph: Int32Array, chosen: Move | undefined): void {
  if (game.mover.level !== 'hard') return;
  const scorer = new Scorer(game);
  let best: Move | undefined;
  generateMoves(graph, game.board, game.mover.rack, (start, direction, word, length) => {
    const { originalScore: score } = scorer.score(start, direction, word, length);
    if (score > ((best ?? chosen)?.score ?? 0)) best = { start, direction, word: [...word.subarray(0, length)], score };
  });
  if (best) bugs.add(whyMissed(game, best));
}

function whyMissed({ board, tables, mover, lexicon }: Game, { start, direction, word }: Move): string {
  const line = new Line(board, tables, mover.rack);
  line.select(direction, positionAlong(start, crossing(direction)));
  const letters = Uint8Array.from(word, letterOf);
  for (let length = 2; length < letters.length && length <= LONGEST_SHORT_WORD; length++) {
    const isWord = lexicon.has(spell(letters.subarray(0, length)));
    if (isWord && line.firstFit(letters, length) === NOWHERE) return 'short word hides long ones';
  }
  if (letters.some((letter) => !(line.pool & bitOf(letter)))) return 'timid blank';
  return line.firstFit(letters, letters.length) === positionAlong(start, direction)
    ? 'other missed move'
    : 'first fit only';
}
