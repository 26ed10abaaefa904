import { COLOUR } from './colours.ts';
import type { Button, DialogName, Painter } from './painter.ts';
import { type Rectangle, shifted } from './rectangle.ts';

export interface DialogLayout {
  readonly name: DialogName;
  readonly panel: Rectangle;
  /** What it puts back when it closes, if that is not just the panel. */
  readonly saved?: Rectangle;
  /** How much higher on the hidden page that is kept, to stay clear of the artwork. */
  readonly keptHigherBy?: number;
  readonly buttons?: readonly Button[];
}

/** A panel over the screen, with what it covers kept on the hidden page. */
export class Dialog {
  private readonly saved: Rectangle;
  private readonly kept: Rectangle;

  /** Opens it; `draw` adds its text. */
  constructor(
    private readonly painter: Painter,
    private readonly layout: DialogLayout,
    draw: (dialog: Dialog) => void,
  ) {
    painter.openDialogs.push(layout.name);
    this.saved = layout.saved ?? layout.panel;
    this.kept = shifted(this.saved, 0, -(layout.keptHigherBy ?? 0));
    painter.hidingPointer(() => {
      painter.graphics.keep(this.saved, this.kept.left, this.kept.top);
      painter.panel(layout.panel, COLOUR.salmon);
      draw(this);
      for (const button of layout.buttons ?? []) painter.button(button);
    });
  }

  message(text: string, row: number, between: Pick<Rectangle, 'left' | 'right'> = this.layout.panel): void {
    this.painter.centred(text, between, row, { ink: COLOUR.black, paper: COLOUR.salmon });
  }

  write(text: string, x: number, row: number, ink: number = COLOUR.black): void {
    this.painter.text(text, x, row, { ink, paper: COLOUR.salmon });
  }

  /** Leaves its picture on the screen. */
  abandon(): void {
    this.painter.openDialogs.pop();
  }

  close(): void {
    this.abandon();
    this.painter.hidingPointer(() => this.painter.graphics.show(this.kept, this.saved.left, this.saved.top));
  }
}
