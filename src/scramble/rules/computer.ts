// The computer player. It has no strategy beyond the score.
import { ACROSS, type Direction, DOWN, SIZE, type Square } from './board.ts';
import type { Game, Play } from './game.ts';
import type { Placement } from './history.ts';
import type { PlayableWordVisitor } from './lexicon.ts';
import { Line } from './line.ts';
import { BLANK, blankFor, EMPTY, letterOf, RACK_SIZE, spell, type Tile } from './tiles.ts';

export interface LineName {
  readonly direction: Direction;
  readonly index: number;
}

/** The columns, then the rows. */
export const SEARCH_ORDER: readonly LineName[] = ([DOWN, ACROSS] as const).flatMap((direction) =>
  Array.from({ length: SIZE }, (_, index) => ({ direction, index })),
);

export interface Move {
  readonly start: Square;
  readonly direction: Direction;
  /** The whole word, with this turn's blanks in capitals. */
  readonly word: readonly Tile[];
  readonly score: number;
}

export interface ComputerPlay extends Play {
  /** The rack slot that was emptied for each tile placed. */
  readonly slots: readonly number[];
  /** How many squares the word covers. */
  readonly length: number;
}

/** The original has room for two blanks' positions. For a third it finds its count of the blanks that it has used. */
const STRAY_BLANK_SLOT = 2;
const FEWEST_EXCHANGED = 3;

/** The search for the mover's best move, a line at a time so that the keyboard can be read in between. */
export class MoveSearch {
  best?: Move;
  private readonly line: Line;

  constructor(private readonly game: Game) {
    this.line = new Line(game.board, game.tables, game.mover.rack);
  }

  /** Gives false if the line has no anchor and was left out. */
  searchLine({ direction, index }: LineName): boolean {
    this.line.select(direction, index);
    if (this.line.anchors === 0) return false;
    this.game.lexicon.findPlayableWords(this.line, this.consider);
    return true;
  }

  /** Only a higher score replaces the best so far. The easy level stops at the first playable word of each line. */
  private readonly consider: PlayableWordVisitor = (word, length, position) => {
    const { game, line } = this;
    const score = line.score(word, length, position);
    game.stray.clearTileList();
    // The original scores every word in the same variable, which Undo shows if the search is abandoned.
    game.lastPoints = score;
    if (score > (this.best?.score ?? 0)) {
      this.best = {
        start: line.square(position),
        direction: line.direction,
        word: line.withBlanks(word, length),
        score,
      };
      game.stray.noteBestMove(this.best.start);
    }
    return game.mover.level === 'easy';
  };
}

/** Moves the tiles from the rack to the board. */
export function layMove({ board, mover: { rack } }: Game, { start, direction, word }: Move): ComputerPlay {
  // Bug "garbled move": the blanks' positions are counted without the gaps, so after a gap the wrong slot is emptied.
  const blankSlots = [...rack.filter((tile) => tile !== EMPTY).entries()]
    .filter(([, tile]) => tile === BLANK)
    .map(([slot]) => slot);
  if (blankSlots.length === 2) blankSlots.push(STRAY_BLANK_SLOT);

  const placed: Placement[] = [];
  const slots: number[] = [];
  // Stats has a capital wherever a blank went down, whatever the search intended.
  const listed = word.map(letterOf);
  let square = start;
  for (const [index, letter] of listed.entries()) {
    if (!board.isOccupied(square)) {
      const hasLetter = rack.includes(letter);
      const slot = hasLetter ? rack.indexOf(letter) : blankSlots.shift();
      if (slot === undefined) continue;
      if (!hasLetter) listed[index] = blankFor(letter);
      board.tiles[square] = listed[index];
      rack[slot] = EMPTY;
      placed.push({ square, tile: board.tiles[square] });
      slots.push(slot);
    }
    square += direction;
  }
  return { placed, direction, word: spell(listed), slots, length: (square - start) / direction };
}

/** With no move it exchanges its leftmost tiles, however few the bag holds, or passes if the bag is empty. */
export function exchangeOrPass(game: Game): 'exchange' | 'pass' {
  if (game.bag.count === 0) {
    game.pass();
    return 'pass';
  }
  const count = game.random.between(FEWEST_EXCHANGED, RACK_SIZE);
  game.exchange(Array.from({ length: count }, (_, slot) => slot));
  return 'exchange';
}

/** Notices when computers that only exchange have come back to where they were, and so will go round for ever. */
export class EndlessGameWatch {
  private readonly seen = new Set<string>();

  /** Call this after every turn. Only an unbroken run of computers' exchanges can be endless. */
  isEndlessAfter(game: Game, wasComputerExchange: boolean): boolean {
    if (!wasComputerExchange) {
      if (this.seen.size > 0) this.seen.clear();
      return false;
    }
    // The board cannot have changed during the run, and the racks determine the bag.
    const state = `${game.random.state} ${game.current} ${game.players.map(({ rack }) => spell(rack)).join()}`;
    if (this.seen.has(state)) return true;
    this.seen.add(state);
    return false;
  }
}
