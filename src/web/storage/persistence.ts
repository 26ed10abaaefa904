// A browser may evict a site's storage unless it has agreed to make it persistent.
import { signal } from '@preact/signals';

export const isPersistent = signal(false);

let hasAsked = false;

// Plain HTTP has no `navigator.storage`, and a browser that blocks storage rejects these calls.
export async function loadPersistence(): Promise<void> {
  if (await navigator.storage?.persisted?.().catch(() => false)) isPersistent.value = true;
}

export async function askToPersist(): Promise<boolean> {
  hasAsked = true;
  isPersistent.value = (await navigator.storage?.persist?.().catch(() => false)) === true;
  return isPersistent.value;
}

/** Some browsers put the question to the user, so it waits until the user has made something. */
export function askToPersistOnce(): void {
  if (!hasAsked) void askToPersist();
}
