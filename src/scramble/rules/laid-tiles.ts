// The tiles that a human has put down this turn, and the checks on them.
import { ACROSS, crossing, type Direction, DOWN, LAST, type Square, STAR, squareAt } from './board.ts';
import type { Game, Play } from './game.ts';
import { EMPTY, letterOf, spell, type Tile, withoutName } from './tiles.ts';

/** Either can be 15: see the bug "cursor beyond the edge". */
export interface Place {
  readonly column: number;
  readonly row: number;
}

export type PlacementError = 'tooShort' | 'notStraight' | 'missesStar' | 'unconnected' | 'fragmented' | 'offBoard';

export interface TakenBack {
  readonly place: Place;
  readonly slot: number;
}

export function squareOf({ column, row }: Place): Square {
  return squareAt(column, row);
}

function positionOf({ column, row }: Place, direction: Direction): number {
  return direction === ACROSS ? column : row;
}

export class LaidTiles {
  /** The places are in the order laid, until the checks sort them. */
  places: Place[] = [];
  /** The direction is known once the first two checks have passed. */
  direction: Direction = ACROSS;

  constructor(private readonly game: Game) {}

  tileAt(place: Place): Tile {
    return this.game.board.tiles[squareOf(place)];
  }

  /** Gives false if the square is occupied. Nothing else is checked yet. */
  lay(place: Place, slot: number, tile: Tile): boolean {
    if (this.tileAt(place) !== EMPTY) return false;
    this.put(place, tile);
    this.game.mover.rack[slot] = EMPTY;
    this.places.push(place);
    return true;
  }

  put(place: Place, tile: Tile): void {
    this.game.board.tiles[squareOf(place)] = tile;
  }

  /** Where the cursor goes after a tile is laid: on past any tiles, down only if the last two share a column. */
  nextPlace(): Place {
    let { column, row } = this.places[this.places.length - 1];
    const goesDown = this.places.at(-2)?.column === column;
    while (this.tileAt({ column, row }) !== EMPTY && (goesDown ? row : column) < LAST) {
      if (goesDown) row++;
      else column++;
    }
    return { column, row };
  }

  /** Each tile goes to the leftmost gap, which can reorder the rack. */
  takeBack(): TakenBack[] {
    const { rack } = this.game.mover;
    return this.places.splice(0).map((place) => {
      const slot = rack.indexOf(EMPTY);
      rack[slot] = withoutName(this.tileAt(place));
      this.put(place, EMPTY);
      return { place, slot };
    });
  }

  /** The first check that fails. */
  check(): PlacementError | undefined {
    const { places } = this;
    const direction = this.findDirection();
    if (direction === undefined) return places.length === 1 ? 'tooShort' : 'notStraight';
    this.direction = direction;
    const squares = places.map(squareOf);
    if (this.game.isFirstMove) {
      if (!squares.includes(STAR)) return 'missesStar';
    } else {
      const touched = places.flatMap((place) => [...this.neighbours(place, ACROSS), ...this.neighbours(place, DOWN)]);
      if (touched.every((square) => squares.includes(square))) return 'unconnected';
    }
    places.sort((a, b) => squareOf(a) - squareOf(b));
    const line = this.game.board.tilesBetween(Math.min(...squares), Math.max(...squares), direction);
    return line.includes(EMPTY) ? 'fragmented' : undefined;
  }

  get isOffBoard(): boolean {
    return this.places.some(({ column, row }) => column > LAST || row > LAST);
  }

  /** Gives the main word and then each cross word. The checks must have passed. */
  words(): string[] {
    const { places, direction } = this;
    const crossWords = places.map((place) => this.wordOver(place, place, crossing(direction)));
    const mainWord = this.wordOver(places[0], places[places.length - 1], direction);
    return [mainWord, ...crossWords.filter((word) => word.length > 1)];
  }

  /** Leaves the tiles on the board for good. The checks must have passed. */
  accept(): Play {
    const [word] = this.words();
    const placed = this.places.splice(0).map((place) => ({ square: squareOf(place), tile: this.tileAt(place) }));
    return { placed, direction: this.direction, word };
  }

  private findDirection(): Direction | undefined {
    const [first, ...rest] = this.places;
    if (rest.length === 0)
      return ([ACROSS, DOWN] as const).find((direction) => this.neighbours(first, direction).length > 0);
    if (rest.every(({ row }) => row === first.row)) return ACROSS;
    return rest.every(({ column }) => column === first.column) ? DOWN : undefined;
  }

  /** Spells the word with the runs that touch it. It goes by places, since row 15 has the squares of row 0. */
  private wordOver(first: Place, last: Place, direction: Direction): string {
    const { board } = this.game;
    const start = board.runStart(squareOf(first), direction, positionOf(first, direction));
    const end = board.runEnd(squareOf(last), direction, positionOf(last, direction));
    return spell(board.tilesBetween(start, end, direction).map(letterOf));
  }

  /** The occupied squares on either side. */
  private neighbours(place: Place, direction: Direction): Square[] {
    const position = positionOf(place, direction);
    const square = squareOf(place);
    const beside = [...(position > 0 ? [square - direction] : []), ...(position < LAST ? [square + direction] : [])];
    return beside.filter((each) => this.game.board.isOccupied(each));
  }
}
