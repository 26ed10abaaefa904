// How input is decoded on the board: in a human's turn, while marking tiles, and after the game.
import { type Coroutine, WAITING } from '../../../bios/coroutine.ts';
import { KEY } from '../../../bios/services/keys.ts';
import type { Place } from '../rules/laid-tiles.ts';
import { BLANK, blankFor, EMPTY, isLetter, letterOf, RACK_SIZE, type Tile } from '../rules/tiles.ts';
import { TILE } from '../screen/artwork.ts';
import { BOARD_CORNER } from '../screen/board-view.ts';
import { RACK_CORNER } from '../screen/rack-view.ts';
import { contains, rectangle } from '../screen/rectangle.ts';
import type { GameUi } from './game-ui.ts';
import { type Choice, chosenBy, type Key, takeEvent, type UserEvent } from './input.ts';

export type Command =
  | { readonly kind: 'move'; readonly right: number; readonly down: number }
  | { readonly kind: 'square'; readonly place: Place }
  | { readonly kind: 'slot'; readonly slot: number }
  | { readonly kind: 'enter' | 'exchange' | 'pass' | 'undo' | 'stats' | 'skill' | 'quit' | 'scramble' };

const BOARD_AREA = rectangle(104, 463, 26, 294);
const RACK_AREA = rectangle(177, 343, 325, 339);
const DIGIT_1 = 0x31;
/** Bug "punctuation names a blank": the test for a letter lets these codes through as well. */
const LOOSE_LETTERS = { first: 41, last: 64 } as const;

function move(key: number, right: number, down: number): Choice<Command> {
  return { value: { kind: 'move', right, down }, keys: [key] };
}

const FIXED_COMMANDS: readonly Choice<Command>[] = [
  move(KEY.home, -1, -1),
  move(KEY.up, 0, -1),
  move(KEY.pgup, 1, -1),
  move(KEY.left, -1, 0),
  move(KEY.right, 1, 0),
  move(KEY.end, -1, 1),
  move(KEY.down, 0, 1),
  move(KEY.pgdn, 1, 1),
  { value: { kind: 'enter' }, keys: [KEY.enter] },
  { value: { kind: 'exchange' }, keys: [KEY.f1], area: rectangle(528, 601, 14, 46) },
  { value: { kind: 'pass' }, keys: [KEY.f2], area: rectangle(528, 601, 50, 82) },
  { value: { kind: 'undo' }, keys: [KEY.f3], area: rectangle(528, 601, 86, 118) },
  { value: { kind: 'stats' }, keys: [KEY.f4], area: rectangle(528, 601, 122, 154) },
  { value: { kind: 'skill' }, keys: [KEY.f5], area: rectangle(528, 601, 158, 190) },
  { value: { kind: 'quit' }, keys: [KEY.esc], area: rectangle(528, 601, 194, 226) },
  { value: { kind: 'scramble' }, keys: [KEY.f6], area: rectangle(376, 448, 314, 348) },
];

/** Letters do not find the tiles in `marked`. */
export function* nextCommand({ machine, rack }: GameUi, marked: ReadonlySet<number> = new Set()): Coroutine<Command> {
  for (;;) {
    const event = takeEvent(machine);
    const command = event && decode(event, rack, marked);
    if (command) return command;
    if (event) continue;
    // Bug "delayed Enter": only this state asks for the right button, so a press made in a dialog fires here.
    if (machine.mouse.presses('right').count > 0) return { kind: 'enter' };
    yield WAITING;
  }
}

function decode(event: UserEvent, rack: Uint8Array, marked: ReadonlySet<number>): Command | undefined {
  const fixed = chosenBy(event, FIXED_COMMANDS);
  if (fixed) return fixed;
  if ('key' in event) {
    const slot = slotForKey(event.key, rack, marked);
    return slot < 0 ? undefined : { kind: 'slot', slot };
  }
  const { x, y } = event.click;
  if (contains(RACK_AREA, event.click)) return { kind: 'slot', slot: Math.floor((x - RACK_CORNER.x) / TILE.width) };
  if (!contains(BOARD_AREA, event.click)) return undefined;
  const place = {
    column: Math.floor((x - BOARD_CORNER.x) / TILE.width),
    row: Math.floor((y - BOARD_CORNER.y - 1) / TILE.height),
  };
  return { kind: 'square', place };
}

/** Gives -1 for no slot. A letter that the rack lacks names its leftmost blank there and then. */
function slotForKey(key: Key, rack: Uint8Array, marked: ReadonlySet<number>): number {
  if (key >= DIGIT_1 && key < DIGIT_1 + RACK_SIZE) return key - DIGIT_1;
  if (!isLetter(key) && (key < LOOSE_LETTERS.first || key > LOOSE_LETTERS.last)) return -1;
  const letter = letterOf(key);
  const find = (wanted: (tile: Tile) => boolean): number =>
    rack.findIndex((tile, slot) => tile !== EMPTY && !marked.has(slot) && wanted(tile));
  const slot = find((tile) => tile === letter);
  if (slot >= 0) return slot;
  const blank = find((tile) => tile === BLANK || (!isLetter(tile) && isLetter(letterOf(tile))));
  if (blank >= 0) rack[blank] = blankFor(letter);
  return blank;
}
