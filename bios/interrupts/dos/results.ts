// The ways in which DOS's functions tell a program of failure.
import type { FarPointer } from '../../../cpu/instruction.ts';
import type { Dos } from '../../dos/dos.ts';
import { DosError, type ErrorCode } from '../../dos/errors.ts';
import { BLOCKED, type Call, type Service } from '../call.ts';

export type DosCall = Call & { readonly dos: Dos };
export type DosService = Service<DosCall>;

/** Functions of INT 21h by AH, each with its name for the log of calls. */
export type DosFunctions = Readonly<Record<number, readonly [name: string, service: DosService]>>;

export const FAILED = 0xff;

/** Most functions find their buffer, name or FCB at DS:DX. */
export function argumentOf({ core }: DosCall): FarPointer {
  return { segment: core.ds, offset: core.dx };
}

/** Runs a service, and if DOS finds an error, keeps it for function 59h and goes on with `report`. */
export function onError(service: DosService, report: (call: DosCall, code: ErrorCode) => void): DosService {
  return (call) => {
    try {
      return service(call);
    } catch (error) {
      if (!(error instanceof DosError)) throw error;
      call.dos.data.lastError = error.code;
      return report(call, error.code);
    }
  };
}

export function failWithCarry(call: DosCall, code: ErrorCode): void {
  call.dos.data.lastError = code;
  call.core.ax = code;
  call.returnCarry(true);
}

/** From DOS 2 on, a function that fails sets the carry flag and gives a code in AX. */
export function withCarry(service: DosService): DosService {
  return onError((call) => (service(call) === BLOCKED ? BLOCKED : call.returnCarry(false)), failWithCarry);
}

/** DOS 1's functions give 0 in AL for success, and FFh for any failure. */
export function withStatus(service: DosService): DosService {
  const succeed: DosService = (call) => {
    service(call);
    call.core.al = 0;
  };
  return onError(succeed, ({ core }) => {
    core.al = FAILED;
  });
}
