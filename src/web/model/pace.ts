// The user's say in how fast a machine runs. The port and the 8088 both follow it.
import { signal } from '@preact/signals';
import { settings } from '../storage/settings.ts';

/** The setting `speed` has this for no waiting at all. */
export const FLAT_OUT = 1000;

export const paused = signal(false);

/** How many times as fast as an XT the 8088 should now run. */
export function speedOf8088(): number {
  if (paused.value) return 0;
  return settings.speed.value === FLAT_OUT ? Number.POSITIVE_INFINITY : settings.speed.value;
}
