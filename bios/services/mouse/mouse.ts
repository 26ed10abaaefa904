// INT 33h: a two-button driver that draws its own pointer.
// Left out: mickeys, limits, pointer shapes, event handlers and pages other than 0.
import type { Ega } from '../../../ega/ega.ts';
import { FRAME_HEIGHT, FRAME_WIDTH } from '../../../ega/frame.ts';
import type { Bus } from '../../board/bus.ts';
import type { CallLog } from '../../call-log.ts';
import type { MouseButton } from '../../setup.ts';
import { ROWS, TEXT_MEMORY } from '../video/modes.ts';
import type { Video } from '../video/video.ts';
import { drawArrow, type Erase, invertCell } from './pointer.ts';

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** How often a button has changed since the last call, and where the pointer was the last time. */
export interface ButtonHistory extends Point {
  readonly count: number;
}

type Histories = Record<MouseButton, ButtonHistory>;

const NEVER: ButtonHistory = { count: 0, x: 0, y: 0 };
/** In text modes the driver counts on a 640x200 screen, in whole cells. */
const TEXT_CELL_HEIGHT = 8;

export class Mouse {
  private exact: Point = { x: 0, y: 0 };
  /** The position as programs see it: in a text mode, the corner of its cell. */
  private at = this.exact;
  /** Each hide needs a show. */
  private hidden = 1;
  private erase?: Erase;
  private readonly held: Record<MouseButton, boolean> = { left: false, right: false };
  private pressed: Histories = { left: NEVER, right: NEVER };
  private released: Histories = { left: NEVER, right: NEVER };

  constructor(
    private readonly bus: Bus,
    private readonly calls: CallLog,
    private readonly video: Video,
    private readonly ega: Ega,
    private readonly installed: boolean,
  ) {
    video.onModeSet = () => {
      this.erase = undefined;
      this.hidden = 1;
      this.snapToMode();
    };
  }

  /** INT 33h AX=0000h: hides the pointer and centres it. False if there is no driver. */
  reset(): boolean {
    this.calls.note('33h/00h reset mouse');
    this.hidden = 1;
    this.pressed = { left: NEVER, right: NEVER };
    this.released = { left: NEVER, right: NEVER };
    this.moveTo(FRAME_WIDTH / 2, this.height / 2);
    return this.installed;
  }

  /** INT 33h AX=0001h. */
  show(): void {
    this.calls.note('33h/01h show pointer');
    this.hidden = Math.max(0, this.hidden - 1);
    this.redraw();
  }

  /** INT 33h AX=0002h. */
  hide(): void {
    this.calls.note('33h/02h hide pointer');
    this.hidden++;
    this.redraw();
  }

  /** INT 33h AX=0003h. */
  status(): Point & Record<MouseButton, boolean> {
    this.calls.note('33h/03h mouse status');
    return { ...this.at, ...this.held };
  }

  /** INT 33h AX=0004h. The user's hand has the same effect. */
  moveTo(x: number, y: number): void {
    if (!this.installed) return;
    const clamp = (value: number, limit: number): number => Math.max(0, Math.min(value, limit - 1));
    this.exact = { x: clamp(x, FRAME_WIDTH), y: clamp(y, this.height) };
    this.snapToMode();
    this.redraw();
  }

  /** INT 33h AX=0005h. */
  presses(button: MouseButton): ButtonHistory {
    this.calls.note('33h/05h button presses');
    return takeHistory(this.pressed, button);
  }

  /** INT 33h AX=0006h. */
  releases(button: MouseButton): ButtonHistory {
    this.calls.note('33h/06h button releases');
    return takeHistory(this.released, button);
  }

  /** The host's side. */
  setButton(button: MouseButton, down: boolean): void {
    if (!this.installed || this.held[button] === down) return;
    this.held[button] = down;
    const histories = down ? this.pressed : this.released;
    histories[button] = { ...this.at, count: histories[button].count + 1 };
  }

  /** The host's side: where the pointer is, if it is showing. */
  get pointer(): Point | undefined {
    return this.erase && this.at;
  }

  private get height(): number {
    return this.video.isGraphics ? FRAME_HEIGHT : ROWS * TEXT_CELL_HEIGHT;
  }

  private snapToMode(): void {
    const [width, height] = this.video.isGraphics ? [1, 1] : [FRAME_WIDTH / this.video.columns, TEXT_CELL_HEIGHT];
    const { x, y } = this.exact;
    this.at = { x: x - (x % width), y: y - (y % height) };
  }

  private redraw(): void {
    this.erase?.();
    this.erase = this.installed && this.hidden === 0 ? this.draw(this.at) : undefined;
  }

  private draw({ x, y }: Point): Erase {
    if (this.video.isGraphics) return drawArrow(this.ega, x, y);
    const { columns } = this.video;
    const cell = Math.floor(y / TEXT_CELL_HEIGHT) * columns + Math.floor((x * columns) / FRAME_WIDTH);
    return invertCell(this.bus, TEXT_MEMORY + 2 * cell);
  }
}

function takeHistory(histories: Histories, button: MouseButton): ButtonHistory {
  const history = histories[button];
  if (history.count > 0) histories[button] = { ...history, count: 0 };
  return history;
}
