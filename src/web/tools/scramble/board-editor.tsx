import { type Signal, useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import {
  ACROSS,
  Board,
  type Direction,
  DOWN,
  LETTER_MULTIPLIERS,
  SIZE,
  SQUARES,
  type Square,
  STAR,
  squareAt,
  WORD_MULTIPLIERS,
} from '../../../scramble/rules/board.ts';
import type { Placement } from '../../../scramble/rules/history.ts';
import { EMPTY, isNamedBlank, spell } from '../../../scramble/rules/tiles.ts';
import { squareName } from '../../../scramble/tools/notation.ts';

const IN_READING_ORDER = Array.from({ length: SQUARES }, (_, index) =>
  squareAt(index % SIZE, Math.floor(index / SIZE)),
);
const ARROWS: Readonly<Record<string, number>> = {
  ArrowLeft: -ACROSS,
  ArrowRight: ACROSS,
  ArrowUp: -DOWN,
  ArrowDown: DOWN,
};

/** A field for each square. Typing goes on across, or down after an up or down arrow. */
export function BoardEditor({ board, preview }: { board: Signal<Board>; preview: readonly Placement[] }): JSX.Element {
  const grid = useRef<HTMLFieldSetElement>(null);
  const direction = useRef<Direction>(ACROSS);
  /** The one square that Tab stops at. */
  const current = useSignal(STAR);
  const focus = (square: Square): void =>
    grid.current?.querySelector<HTMLElement>(`[data-square="${square}"]`)?.focus();
  const put = (square: Square, tile: number): void => {
    board.value = new Board(board.value.tiles.with(square, tile));
  };
  const onKeyDown = (square: Square, event: KeyboardEvent): void => {
    const step = ARROWS[event.key];
    if (step) direction.current = Math.abs(step) as Direction;
    const goesBack = event.key === 'Backspace' && !board.value.isOccupied(square) && square >= direction.current;
    if (!step && !goesBack) return;
    event.preventDefault();
    if (goesBack) put(square - direction.current, EMPTY);
    focus(square + (step ?? -direction.current));
  };
  const onInput = (square: Square, { data }: InputEvent): void => {
    const letter = /[a-z]$/i.exec(data ?? '')?.[0];
    put(square, letter?.charCodeAt(0) ?? EMPTY);
    if (letter) focus(square + direction.current);
  };
  const onFocus = (square: Square, field: HTMLInputElement): void => {
    current.value = square;
    field.select();
  };
  return (
    <fieldset class="board-editor" aria-label="Practice board" ref={grid}>
      {IN_READING_ORDER.map((square) => {
        const own = board.value.tiles[square];
        const tile = own || (preview.find((each) => each.square === square)?.tile ?? EMPTY);
        return (
          <input
            key={square}
            aria-label={squareName(square)}
            title={squareName(square)}
            tabIndex={square === current.value ? 0 : -1}
            autocapitalize="off"
            autocomplete="off"
            data-square={square}
            data-premium={`${LETTER_MULTIPLIERS[square]}${WORD_MULTIPLIERS[square]}`}
            data-tile={tile === EMPTY ? undefined : own ? 'laid' : 'suggested'}
            data-blank={isNamedBlank(tile)}
            placeholder={square === STAR ? '★' : undefined}
            value={tile === EMPTY ? '' : spell([tile])}
            onKeyDown={(event) => onKeyDown(square, event)}
            onInput={(event) => onInput(square, event)}
            onFocus={({ currentTarget }) => onFocus(square, currentTarget)}
          />
        );
      })}
    </fieldset>
  );
}
