// The user's say in how fast a machine runs. The port and the 8088 both follow it.
import { signal } from '@preact/signals';
import { settings } from '../storage/settings.ts';

/** The setting `speed` has this for no waiting at all. */
export const FLAT_OUT = 1000;

/** Both engines have this limit. A whole game between computers is one input, and takes minutes on a slow machine. */
export const TIME_LIMIT_SECONDS = 900;

export const paused = signal(false);

/** How many times as fast as an XT the 8088 should now run. */
export function speedOf8088(): number {
  if (paused.value) return 0;
  return settings.speed.value === FLAT_OUT ? Number.POSITIVE_INFINITY : settings.speed.value;
}
