// A processor with nothing round it but a megabyte of memory.
import { Cpu } from '../../cpu/cpu.ts';

export const CODE_SEGMENT = 0x1000;
export const STACK_SEGMENT = 0x2000;
export const DATA_SEGMENT = 0x3000;
/** The vector that the board gives when an interrupt request is taken. */
export const REQUESTED_VECTOR = 8;

/** Vector n leads to an IRET at this segment, offset n. */
export const HANDLERS = 0x0050;
const IRET = 0xcf;

export function bytesFromHex(text: string) {
  return Buffer.from(text.replaceAll(' ', ''), 'hex');
}

/** The code is in hexadecimal, and starts at offset 0. */
export function bareCpu(code: string, registers = {}) {
  const memory = new Uint8Array(0x100000);
  const written: [port: number, byte: number][] = [];
  const cpu: Cpu = new Cpu({
    read: (address) => memory[address],
    write: (address, byte) => {
      memory[address] = byte;
    },
    in: (port) => port & 0xff,
    out: (port, byte) => written.push([port, byte]),
    acknowledge: () => {
      cpu.core.interruptAt = Number.POSITIVE_INFINITY;
      return REQUESTED_VECTOR;
    },
  });
  for (let vector = 0; vector < 256; vector++) memory.set([vector, 0, HANDLERS, 0], 4 * vector);
  memory.fill(IRET, 16 * HANDLERS, 16 * HANDLERS + 256);
  memory.set(bytesFromHex(code), 16 * CODE_SEGMENT);
  cpu.registers = { cs: CODE_SEGMENT, ss: STACK_SEGMENT, ds: DATA_SEGMENT, es: DATA_SEGMENT, ...registers };
  return { cpu, core: cpu.core, memory, written };
}
