// Compiled forms of the string instructions. Going backwards is left to the interpreter.
import { offsetAfter, type Width } from '../instruction.ts';
import { FLAG, REGISTER } from '../registers.ts';
import { difference } from './arithmetic.ts';
import { byteRegister, type Place, RESULT, wordRegister } from './state.ts';
import { add, and, equal, isZero, notEqual, or, subtract, when } from './wasm.ts';
import type { Translation, Translations, Writer } from './writer.ts';

/** The accumulator, or the string at SI or at DI. */
type Side = 'accumulator' | 'si' | 'di';
type Element = (writer: Writer, width: Width, first: Place, second: Place) => void;

const [CX, FLAGS] = [REGISTER.cx, REGISTER.flags].map(wordRegister);

const move: Element = (writer, _width, to, from) => writer.write(to.put(from.get()));
const compare: Element = (writer, width, left, right) => {
  difference(writer, width, writer.hold(left.get()), writer.hold(right.get()));
};

function repeatable(element: Element, width: Width, ...sides: [Side, Side]): Translation {
  return (writer, instruction) => {
    const { repeat, segmentOverride = REGISTER.ds, extraCycles } = instruction;
    const placeOf = (side: Side): Place => {
      if (side === 'accumulator') return (width === 16 ? wordRegister : byteRegister)(REGISTER.ax);
      return writer.placeInRam(
        side === 'si' ? segmentOverride : REGISTER.es,
        wordRegister(REGISTER[side]).get(),
        width,
      );
    };
    const doOne = (): void => {
      element(writer, width, placeOf(sides[0]), placeOf(sides[1]));
      const indexes = sides.filter((side) => side !== 'accumulator').map((side) => wordRegister(REGISTER[side]));
      writer.write(...indexes.map((index) => index.put(add(index.get(), width / 8))));
    };
    const doOneOfMany = (): void => {
      doOne();
      writer.write(CX.put(subtract(CX.get(), 1)));
      writer.timing.spend(extraCycles);
    };

    writer.interpretIf(and(FLAGS.get(), FLAG.direction));
    if (!repeat) return doOne();
    const suitsPrefix = element === move ? 1 : equal(isZero(RESULT.get()), Number(repeat === 'repe'));
    writer.write(when(CX.get(), writer.repeat(doOneOfMany, and(notEqual(CX.get(), 0), suitsPrefix))));
    writer.stop(offsetAfter(instruction));
  };
}

export const STRINGS: Translations = {
  movsb: repeatable(move, 8, 'di', 'si'),
  movsw: repeatable(move, 16, 'di', 'si'),
  cmpsb: repeatable(compare, 8, 'si', 'di'),
  cmpsw: repeatable(compare, 16, 'si', 'di'),
  scasb: repeatable(compare, 8, 'accumulator', 'di'),
  scasw: repeatable(compare, 16, 'accumulator', 'di'),
  lodsb: repeatable(move, 8, 'accumulator', 'si'),
  lodsw: repeatable(move, 16, 'accumulator', 'si'),
  stosb: repeatable(move, 8, 'di', 'accumulator'),
  stosw: repeatable(move, 16, 'di', 'accumulator'),

  cld: (writer) => writer.write(FLAGS.put(and(FLAGS.get(), ~FLAG.direction))),
  std: (writer) => writer.write(FLAGS.put(or(FLAGS.get(), FLAG.direction))),
};
