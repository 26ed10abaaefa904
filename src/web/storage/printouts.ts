// The tray: paper that has been torn off, and the paper of each run, under the run's id.
import { signal } from '@preact/signals';
import type { ProgramName } from '../../../roms/release.ts';
import { isUpToDate, type Printout, stored, storedTogether, type Transaction } from './database.ts';

export const printouts = signal<readonly Printout[]>([]);

export async function loadPrintouts(): Promise<void> {
  if (isUpToDate()) printouts.value = (await stored((database) => database.getAll('printouts'))) ?? printouts.value;
}

export function printoutOf(id: string, program: ProgramName, bytes: Uint8Array): Printout {
  return { id, savedAt: Date.now(), program, bytes: bytes.slice() };
}

/** No bytes removes it, here and below. */
export async function keepPrintout(id: string, program: ProgramName, bytes: Uint8Array): Promise<void> {
  const printout = printoutOf(id, program, bytes);
  await storedTogether((transaction) => writePrintout(transaction, printout));
  showInTray(printout);
}

export function writePrintout(transaction: Transaction, printout: Printout): Promise<unknown> {
  const tray = transaction.objectStore('printouts');
  return printout.bytes.length > 0 ? tray.put(printout) : tray.delete(printout.id);
}

export function showInTray(printout: Printout): void {
  const others = printouts.peek().filter(({ id }) => id !== printout.id);
  printouts.value = printout.bytes.length > 0 ? [...others, printout] : others;
}
