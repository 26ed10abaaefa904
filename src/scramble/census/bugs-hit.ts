// Which of the original's bugs a computer's turn shows, worked out from the outside.
import { crossing, positionAlong } from '../rules/board.ts';
import type { ComputerPlay, Move } from '../rules/computer.ts';
import type { Game } from '../rules/game.ts';
import { type Lexicon, LONGEST_SHORT_WORD } from '../rules/lexicon.ts';
import { Line, NOWHERE } from '../rules/line.ts';
import {
  BLANK,
  bitOf,
  crossSumValue,
  isNamedBlank,
  LETTER_A,
  letterOf,
  lowestOf,
  spell,
  tileValue,
} from '../rules/tiles.ts';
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

/** A miss can have several causes. This gives the first that applies. */
function whyMissed({ board, tables, mover, lexicon }: Game, { start, direction, word }: Move): string {
  const line = new Line(board, tables, mover.rack);
  line.select(direction, positionAlong(start, crossing(direction)));
  const letters = Uint8Array.from(word, letterOf);
  const isFirstFit = line.firstFit(letters, letters.length) === positionAlong(start, direction);
  // The same word on the same squares can score less only by having its blank on another of them.
  if (isScored(lexicon, line, spell(letters))) return isFirstFit ? 'blank comes last' : 'first fit only';

  for (let length = 2; length < letters.length && length <= LONGEST_SHORT_WORD; length++) {
    const isWord = lexicon.has(spell(letters.subarray(0, length)));
    if (isWord && line.firstFit(letters, length) === NOWHERE) return 'short word hides long ones';
  }
  if (letters.some((letter) => !(line.pool & bitOf(letter)))) return 'timid blank';
  if (!isFirstFit) return 'first fit only';
  if (letters[0] < LETTER_A + lowestOf(line.starters)) return 'early words skipped';
  // Only a dictionary with a word out of order, or one without a vowel, leads here.
  return 'other missed move';
}

/** Whether the computer's walk of the dictionary finds a place for the word on this line. */
function isScored(lexicon: Lexicon, line: Line, wanted: string): boolean {
  let isFound = false;
  lexicon.findPlayableWords(line, (word, length) => {
    isFound = spell(word.subarray(0, length)) === wanted;
    return isFound;
  });
  return isFound;
}
