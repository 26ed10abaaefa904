import type { Note } from '../../../bios/board/speaker.ts';
import { settings } from '../storage/settings.ts';

const VOLUME = 0.05;
/** Notes that come bit by bit start this late, so that each is here before the one before it ends. */
const LEAD_SECONDS = 0.06;
/** A fast machine makes notes faster than they can be played, and those beyond this are dropped. */
const MOST_SECONDS_QUEUED = 2;

let context: AudioContext | undefined;
let sounding: { readonly oscillator: OscillatorNode; until: number } | undefined;

/** Plays a whole tune, unless another is sounding. */
export function sound(notes: readonly Note[]): void {
  if (!sounding) queue(notes, 0);
}

/** Plays notes after those that are sounding. A note of 0 Hz is a rest. */
export function soundNext(notes: readonly Note[]): void {
  queue(notes, LEAD_SECONDS);
}

/** Browsers allow sound only after a gesture, and notes from before it are dropped. */
function queue(notes: readonly Note[], leadSeconds: number): void {
  if (settings.muted.peek() || navigator.userActivation?.hasBeenActive === false) return;
  for (const { hertz, seconds } of notes) {
    context ??= new AudioContext();
    const now = context.currentTime;
    if (!sounding || sounding.until < now) {
      // A rest that follows silence has been heard already.
      if (hertz === 0) continue;
      sounding = { oscillator: startOscillator(context, now + leadSeconds), until: now + leadSeconds };
    }
    if (sounding.until > now + MOST_SECONDS_QUEUED) return;
    sounding.oscillator.frequency.setValueAtTime(hertz, sounding.until);
    sounding.until += seconds;
    sounding.oscillator.stop(sounding.until);
  }
}

function startOscillator(audio: AudioContext, time: number): OscillatorNode {
  const oscillator = new OscillatorNode(audio, { type: 'square' });
  oscillator.connect(new GainNode(audio, { gain: VOLUME })).connect(audio.destination);
  oscillator.onended = () => {
    if (sounding?.oscillator !== oscillator) return;
    sounding = undefined;
    // A running context costs processor time even in silence.
    void audio.suspend();
  };
  oscillator.start(time);
  void audio.resume();
  return oscillator;
}
