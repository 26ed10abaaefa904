import type { Note } from '../../../bios/board/speaker.ts';
import { settings } from '../storage/settings.ts';

const VOLUME = 0.05;

let context: AudioContext | undefined;
let isSounding = false;

/** Browsers allow sound only after a gesture. Notes from before it are dropped, and so are notes made over others. */
export function sound(notes: readonly Note[]): void {
  if (isSounding || settings.muted.peek() || navigator.userActivation?.hasBeenActive === false) return;
  context ??= new AudioContext();
  const oscillator = new OscillatorNode(context, { type: 'square' });
  oscillator.connect(new GainNode(context, { gain: VOLUME })).connect(context.destination);
  let time = context.currentTime;
  for (const { hertz, seconds } of notes) {
    oscillator.frequency.setValueAtTime(hertz, time);
    time += seconds;
  }
  oscillator.onended = () => {
    isSounding = false;
    // A running context costs processor time even in silence.
    void context?.suspend();
  };
  isSounding = true;
  oscillator.start();
  oscillator.stop(time);
  void context.resume();
}
