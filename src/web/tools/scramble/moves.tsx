// Finding the legal moves of a run, and showing them.
import type { JSX } from 'preact';
import { FRAME_HEIGHT, FRAME_WIDTH } from '../../../../ega/frame.ts';
import { type Board, columnOf, rowOf } from '../../../scramble/rules/board.ts';
import type { Placement } from '../../../scramble/rules/history.ts';
import { isNamedBlank, letterOf, spell } from '../../../scramble/rules/tiles.ts';
import { TILE } from '../../../scramble/screen/artwork.ts';
import { BOARD_CORNER } from '../../../scramble/screen/board-view.ts';
import { Analyst } from '../../../scramble/tools/analyst.ts';
import { describeMove } from '../../../scramble/tools/commentary.ts';
import type { LegalMove } from '../../../scramble/tools/legal-moves.ts';
import type { Run } from '../../model/run.ts';
import { diskOf } from '../../model/tools.ts';
import { Button } from '../../views/controls.tsx';

const analysts = new WeakMap<Run, Analyst>();

export function analystFor(run: Run): Analyst {
  const analyst = analysts.get(run) ?? new Analyst(diskOf(run));
  analysts.set(run, analyst);
  return analyst;
}

export function newTilesOf({ start, direction, word }: LegalMove, board: Board): Placement[] {
  const tiles = Array.from(word, (letter, index) => ({
    square: start + index * direction,
    tile: letter.charCodeAt(0),
  }));
  return tiles.filter(({ square }) => !board.isOccupied(square));
}

/** Shows tiles over the board. They are no part of the machine's picture. */
export function MoveOverlay({ tiles }: { tiles: readonly Placement[] }): JSX.Element {
  const percent = (pixels: number, whole: number): string => `${(100 * pixels) / whole}%`;
  return (
    <div class="move-overlay" aria-hidden="true">
      {tiles.map(({ square, tile }) => (
        <span
          key={square}
          data-blank={isNamedBlank(tile)}
          style={{
            left: percent(BOARD_CORNER.x + TILE.width * columnOf(square), FRAME_WIDTH),
            top: percent(BOARD_CORNER.y + TILE.height * rowOf(square), FRAME_HEIGHT),
            width: percent(TILE.width, FRAME_WIDTH),
            height: percent(TILE.height, FRAME_HEIGHT),
          }}
        >
          {spell([letterOf(tile)])}
        </span>
      ))}
    </div>
  );
}

const MOVES_LISTED = 8;

interface MoveListProps {
  readonly moves: readonly LegalMove[];
  readonly chosen: LegalMove | undefined;
  readonly choose: (move: LegalMove) => void;
  readonly resumes?: boolean;
}

export function MoveList({ moves, chosen, choose, resumes }: MoveListProps): JSX.Element {
  return (
    <ol class="moves">
      {moves.slice(0, MOVES_LISTED).map((move) => (
        <li key={describeMove(move)}>
          <Button on={move === chosen} action={() => choose(move)} resumes={resumes}>
            {describeMove(move)}
          </Button>
        </li>
      ))}
    </ol>
  );
}
