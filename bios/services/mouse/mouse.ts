// INT 33h: a two-button driver that draws its own pointer.
// Left out: mickeys, pointer shapes, event handlers and pages other than 0.
import type { Ega } from '../../../ega/ega.ts';
import { FRAME_HEIGHT, FRAME_WIDTH } from '../../../ega/frame.ts';
import type { Bus } from '../../board/bus.ts';
import type { CallLog } from '../../call-log.ts';
import type { MouseButton } from '../../setup.ts';
import { ROWS, TEXT_MEMORY } from '../video/modes.ts';
import type { Video } from '../video/video.ts';
import { drawArrow, eraseArrow, invertCell, type UnderPointer } from './pointer.ts';

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** How often a button has changed since the last call, and where the pointer was the last time. */
export interface ButtonHistory extends Point {
  readonly count: number;
}

type Histories = Record<MouseButton, ButtonHistory>;

/** The least and the most that a coordinate may be. */
type Range = readonly [least: number, most: number];

const NEVER: ButtonHistory = { count: 0, x: 0, y: 0 };
/** In text modes the driver counts on a 640x200 screen, in whole cells. */
const TEXT_CELL_HEIGHT = 8;

interface MouseData {
  exact: Point;
  /** The position as programs see it: in a text mode, the corner of its cell. */
  at: Point;
  /** The ranges that the program has set. A reset or a change of mode gives the pointer the whole screen again. */
  limits: { x?: Range; y?: Range };
  /** The pointer shows when this is 0. Each hide needs a show. */
  hidden: number;
  /** It is undefined unless the pointer is on the screen. */
  under: UnderPointer | undefined;
  held: Record<MouseButton, boolean>;
  pressed: Histories;
  released: Histories;
}

export class Mouse {
  readonly data: MouseData = {
    exact: { x: 0, y: 0 },
    at: { x: 0, y: 0 },
    limits: {},
    hidden: 1,
    under: undefined,
    held: { left: false, right: false },
    pressed: { left: NEVER, right: NEVER },
    released: { left: NEVER, right: NEVER },
  };

  constructor(
    private readonly bus: Bus,
    private readonly calls: CallLog,
    private readonly video: Video,
    private readonly ega: Ega,
    readonly installed: boolean,
  ) {
    video.onModeSet = () => {
      this.data.under = undefined;
      this.data.hidden = 1;
      this.data.limits = {};
      this.snapToMode();
    };
  }

  /** INT 33h AX=0000h: hides the pointer and centres it. False if there is no driver. */
  reset(): boolean {
    this.calls.note('33h/00h reset mouse');
    this.data.hidden = 1;
    this.data.limits = {};
    this.data.pressed = { left: NEVER, right: NEVER };
    this.data.released = { left: NEVER, right: NEVER };
    this.place(FRAME_WIDTH / 2, this.height / 2);
    return this.installed;
  }

  /** INT 33h AX=0001h. */
  show(): void {
    this.calls.note('33h/01h show pointer');
    this.data.hidden = Math.max(0, this.data.hidden - 1);
    this.redraw();
  }

  /** INT 33h AX=0002h. */
  hide(): void {
    this.calls.note('33h/02h hide pointer');
    this.data.hidden++;
    this.redraw();
  }

  /** INT 33h AX=0003h. */
  status(): Point & Record<MouseButton, boolean> {
    this.calls.note('33h/03h mouse status');
    // Programs poll this, and spreading the two objects would take several times as long.
    const { at, held } = this.data;
    return { x: at.x, y: at.y, left: held.left, right: held.right };
  }

  /** INT 33h AX=0004h. */
  moveTo(x: number, y: number): void {
    this.calls.note('33h/04h move pointer');
    this.place(x, y);
  }

  /** The host's side: the user has moved the mouse. */
  place(x: number, y: number): void {
    if (!this.installed) return;
    const { x: across = [0, FRAME_WIDTH - 1], y: down = [0, this.height - 1] } = this.data.limits;
    this.data.exact = { x: clamp(x, across), y: clamp(y, down) };
    this.snapToMode();
    this.redraw();
  }

  /** INT 33h AX=0005h. */
  presses(button: MouseButton): ButtonHistory {
    this.calls.note('33h/05h button presses');
    return takeHistory(this.data.pressed, button);
  }

  /** INT 33h AX=0006h. */
  releases(button: MouseButton): ButtonHistory {
    this.calls.note('33h/06h button releases');
    return takeHistory(this.data.released, button);
  }

  /** INT 33h AX=0007h and 0008h: keeps the pointer between these two, and on the screen. */
  setLimits(axis: keyof Point, one: number, other: number): void {
    this.calls.note(axis === 'x' ? '33h/07h set horizontal limits' : '33h/08h set vertical limits');
    const screen: Range = [0, (axis === 'x' ? FRAME_WIDTH : this.height) - 1];
    this.data.limits[axis] = [clamp(Math.min(one, other), screen), clamp(Math.max(one, other), screen)];
    this.place(this.data.exact.x, this.data.exact.y);
  }

  /** The host's side: the user has pressed or released a button. */
  setButton(button: MouseButton, down: boolean): void {
    if (!this.installed || this.data.held[button] === down) return;
    this.data.held[button] = down;
    const histories = down ? this.data.pressed : this.data.released;
    histories[button] = { ...this.data.at, count: histories[button].count + 1 };
  }

  /** The host's side: where the pointer is, if it is showing. */
  get pointer(): Point | undefined {
    return this.data.under && this.data.at;
  }

  private get height(): number {
    return this.video.isGraphics ? FRAME_HEIGHT : ROWS * TEXT_CELL_HEIGHT;
  }

  private snapToMode(): void {
    const [width, height] = this.video.isGraphics ? [1, 1] : [FRAME_WIDTH / this.video.columns, TEXT_CELL_HEIGHT];
    const { x, y } = this.data.exact;
    this.data.at = { x: x - (x % width), y: y - (y % height) };
  }

  private redraw(): void {
    this.erase();
    this.data.under = this.installed && this.data.hidden === 0 ? this.draw(this.data.at) : undefined;
  }

  private erase(): void {
    const { under } = this.data;
    if (!under) return;
    if ('cell' in under) this.bus.writeWord(under.address, under.cell);
    else eraseArrow(this.ega, under);
  }

  private draw({ x, y }: Point): UnderPointer {
    if (this.video.isGraphics) return drawArrow(this.ega, x, y);
    const { columns } = this.video;
    const cell = Math.floor(y / TEXT_CELL_HEIGHT) * columns + Math.floor((x * columns) / FRAME_WIDTH);
    return invertCell(this.bus, TEXT_MEMORY + 2 * cell);
  }
}

function clamp(value: number, [least, most]: Range): number {
  return Math.max(least, Math.min(value, most));
}

function takeHistory(histories: Histories, button: MouseButton): ButtonHistory {
  const history = histories[button];
  if (history.count > 0) histories[button] = { ...history, count: 0 };
  return history;
}
