// The functions of INT 21h that take a file control block at DS:DX.
import { Fcb, parseInto } from '../../dos/fcb.ts';
import { DRIVE_C } from '../../dos/names.ts';
import { OUTCOME, type Transfer } from '../../dos/records.ts';
import {
  argumentOf,
  type DosCall,
  type DosFunctions,
  type DosService,
  FAILED,
  onError,
  withStatus,
} from './results.ts';

type Direction = 'read' | 'write';

const LONGEST_LINE = 0x100;
const HAS_WILDCARDS = 1;

export function fcbOf(call: DosCall): Fcb {
  return new Fcb(call.dos.memory, argumentOf(call));
}

function byName(operation: 'open' | 'close' | 'create' | 'delete' | 'rename' | 'measure'): DosService {
  return withStatus((call) => call.dos.records[operation](fcbOf(call)));
}

/** Sets AL to the outcome. A file that is missing or read-only stops the transfer as its end or a full disk would. */
function transfer(call: DosCall, direction: Direction, fcb: Fcb, first: number, wanted: number): number {
  let result: Transfer = { outcome: OUTCOME.stopped, records: 0 };
  const attempt: DosService = ({ dos }) => {
    result = dos.records[direction](fcb, first, wanted);
  };
  onError(attempt, () => {})(call);
  call.core.al = result.outcome;
  return result.records;
}

function sequential(direction: Direction): DosService {
  return (call) => {
    const fcb = fcbOf(call);
    fcb.currentRecord += transfer(call, direction, fcb, fcb.currentRecord, 1);
  };
}

/** The current record becomes the random one, and neither moves on. */
function random(direction: Direction): DosService {
  return (call) => {
    const fcb = fcbOf(call);
    fcb.currentRecord = fcb.randomRecord;
    transfer(call, direction, fcb, fcb.randomRecord, 1);
  };
}

function block(direction: Direction): DosService {
  return (call) => {
    const fcb = fcbOf(call);
    call.core.cx = transfer(call, direction, fcb, fcb.randomRecord, call.core.cx);
    fcb.randomRecord += call.core.cx;
    fcb.currentRecord = fcb.randomRecord;
  };
}

function setRandomRecord(call: DosCall): void {
  const fcb = fcbOf(call);
  fcb.randomRecord = fcb.currentRecord;
}

function parse({ core, dos }: DosCall): void {
  const text = dos.at({ segment: core.ds, offset: core.si }).text(0, LONGEST_LINE);
  const fields = dos.at({ segment: core.es, offset: core.di });
  const { drive = DRIVE_C, base = '', extension = '', length } = parseInto(fields, text, core.al);
  core.si += length;
  core.al = drive !== DRIVE_C ? FAILED : (base + extension).includes('?') ? HAS_WILDCARDS : 0;
}

export const FCB_FUNCTIONS: DosFunctions = {
  0x0f: ['open FCB', byName('open')],
  0x10: ['close FCB', byName('close')],
  0x13: ['delete by FCB', byName('delete')],
  0x14: ['read next record', sequential('read')],
  0x15: ['write next record', sequential('write')],
  0x16: ['create by FCB', byName('create')],
  0x17: ['rename by FCB', byName('rename')],
  0x21: ['read random record', random('read')],
  0x22: ['write random record', random('write')],
  0x23: ['count records', byName('measure')],
  0x24: ['set random record', setRandomRecord],
  0x27: ['read records', block('read')],
  0x28: ['write records', block('write')],
  0x29: ['parse file name', parse],
};
