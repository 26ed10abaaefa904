// Saved printouts: paper that has been torn off, and the paper of each run, under the run's id.
import { signal } from '@preact/signals';
import { sameBytes } from '../../../roms/bytes.ts';
import { isUpToDate, type Printout, stored, storedTogether, type Transaction } from './database.ts';

export const printouts = signal<readonly Printout[]>([]);

export async function loadPrintouts(): Promise<void> {
  if (isUpToDate()) printouts.value = (await stored((database) => database.getAll('printouts'))) ?? printouts.value;
}

export function printoutOf(id: string, program: string, bytes: Uint8Array): Printout {
  return { id, savedAt: Date.now(), program, bytes: bytes.slice() };
}

/** Gives undefined if that paper is saved already. */
export function changedPrintout(id: string, program: string, bytes: Uint8Array): Printout | undefined {
  const saved = printouts.peek().find((printout) => printout.id === id)?.bytes ?? new Uint8Array();
  return sameBytes(saved, bytes) ? undefined : printoutOf(id, program, bytes);
}

/** Giving no bytes removes the printout, here and in the functions below. */
export async function keepPrintout(id: string, program: string, bytes: Uint8Array): Promise<void> {
  const printout = printoutOf(id, program, bytes);
  await storedTogether((transaction) => writePrintout(transaction, printout));
  listPrintout(printout);
}

export function writePrintout(transaction: Transaction, printout: Printout): Promise<unknown> {
  const store = transaction.objectStore('printouts');
  return printout.bytes.length > 0 ? store.put(printout) : store.delete(printout.id);
}

export function listPrintout(printout: Printout): void {
  const others = printouts.peek().filter(({ id }) => id !== printout.id);
  printouts.value = printout.bytes.length > 0 ? [...others, printout] : others;
}
