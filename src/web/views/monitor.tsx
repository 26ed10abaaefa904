import { effect, type ReadonlySignal, signal } from '@preact/signals';
import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Frame } from '../../../ega/frame.ts';
import { showBlinking } from '../devices/blinking.ts';
import { CanvasScreen } from '../devices/canvas-screen.ts';
import { takeKeyEvent, typeText } from '../input/keyboard.ts';
import { MOUSE_HANDLERS } from '../input/mouse.ts';
import { watchRun } from '../model/playback.ts';
import { Bezel } from './bezel.tsx';

/** Draws on the screen for as long as it is shown, and gives a function that stops. */
type Feed = (screen: CanvasScreen, cursor: HTMLElement) => () => void;

interface PictureProps {
  readonly caption: string;
  readonly feed: Feed;
  readonly takesFocus?: boolean;
  /** These are laid over the picture. */
  readonly children?: ComponentChildren;
}

/** A 4:3 picture. Every one passes keys and clicks to the same machine. */
function Picture({ caption, feed, takesFocus, children }: PictureProps): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const cursor = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    const element = canvas.current as HTMLCanvasElement;
    const screen = new CanvasScreen(element);
    const stop = feed(screen, cursor.current as HTMLElement);
    if (takesFocus && document.activeElement === document.body) element.focus({ preventScroll: true });
    return () => {
      stop();
      screen.close();
    };
  }, [feed, takesFocus]);
  return (
    <div class="picture">
      <canvas
        ref={canvas}
        tabIndex={0}
        aria-label={`${caption}. Keys go to the game; Shift+Tab leaves.`}
        onKeyDown={takeKeyEvent}
        onPaste={(event) => typeText(event.clipboardData?.getData('text') ?? '')}
        {...MOUSE_HANDLERS}
      />
      <span class="cursor" ref={cursor} />
      {children}
    </div>
  );
}

export function Monitor({ id, caption, feed }: PictureProps & { id: string }): JSX.Element {
  return (
    <Bezel id={id} front={<span>{caption}</span>}>
      <Picture caption={caption} feed={feed} />
    </Bezel>
  );
}

export function feedOf(frame: ReadonlySignal<Frame | undefined>): Feed {
  return (screen) => effect(() => frame.value && screen.show(frame.value));
}

function feedFromPort(screen: CanvasScreen, cursor: HTMLElement): () => void {
  return effect(() => {
    const session = watchRun()?.session;
    return session && showBlinking(session, screen, cursor);
  });
}

/** A tool may lay this over the port's picture. */
export const overlay = signal<JSX.Element | undefined>(undefined);

export function PortPicture(): JSX.Element {
  return (
    <Picture caption="The port" feed={feedFromPort} takesFocus>
      {overlay.value}
    </Picture>
  );
}
