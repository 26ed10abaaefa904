// Plays Gramarcy: a few rounds, players and visits to the reader, with slips and stray keys throughout.
import type { Dice, Weighted } from '../../../harness/fuzz/dice.ts';
import { CHECK, LETTERS, randomKey, type Script } from '../../../harness/fuzz/player.ts';
import type { Session } from '../../../harness/session.ts';
import type { Disk } from '../../../roms/disk.ts';
import { keyOf, readWords, WORD_LENGTHS, wordFileName } from '../formats/word-files.ts';
import { type Stage, stageOf, textOn } from './stage.ts';

/** A search is most of what a scenario costs the original, and a longer word's takes longer. */
const ROUNDS: Weighted<number> = [
  [15, 1],
  [4, 2],
  [1, 3],
];
const LENGTHS: Weighted<number> = [
  [13, 7],
  [4, 8],
  [1, 9],
  [1, 10],
  [1, 11],
];
const PAGE = 50;
const MOST_ENTRIES = 300;
const ENTRIES: Weighted<readonly [least: number, most: number]> = [
  [80, [0, 16]],
  [14, [48, 64]],
  [3, [98, 104]],
  [3, [MOST_ENTRIES, MOST_ENTRIES + 20]],
];
/** In a round with more entries than this, most are of one letter. */
const MANY_ENTRIES = 20;

const NAMES = ['Ann', 'ann', 'BOB', 'Vet', 'Christopher', 'a b', 'x.y', "O'Hara", '42', ' Zed ', '"Q,R"', 'one,two'];
const EDITING_KEYS = [
  '{left}',
  '{left}',
  '{right}',
  '{backspace}',
  '{delete}',
  '{insert}',
  '{end}',
  '{tab}',
  '{esc}',
  '{0x7500}',
];
const NUMERALS = [...'0123456789012345.-+e d&ho,%!#"'];
const READER_KEYS = [
  '{pgdn}',
  '{pgdn}',
  '{pgdn}',
  '{pgup}',
  '{pgup}',
  '{enter}',
  '{enter}',
  '{ctrl+pgdn}',
  '{ctrl+pgup}',
];
const WAITS = [1, 2, 7, 59, 60, 61, 300, 1100, 3600];
const EXIT_SECONDS = 15;

const wordsByDisk = new WeakMap<Disk, string[]>();

function solutionsOf(puzzle: string, disk: Disk): string[] {
  const words =
    wordsByDisk.get(disk) ??
    WORD_LENGTHS.flatMap((length) => readWords(length, disk.get(wordFileName(length)) ?? new Uint8Array()));
  wordsByDisk.set(disk, words);
  const letters = puzzle.replace(/[^A-Z]/g, '');
  const hasNoOtherLetter = new RegExp(`^[${letters}]+$`);
  const supply = new RegExp(`^${keyOf(letters).replace(/./g, '$&?')}$`);
  return words.filter((word) => hasNoOtherLetter.test(word) && supply.test(keyOf(word)));
}

export class GramarcyScript {
  private roundsLeft: number;

  constructor(
    private readonly session: Session,
    private readonly disk: Disk,
    private readonly dice: Dice,
  ) {
    this.roundsLeft = dice.weighted(ROUNDS);
  }

  private get stage(): Stage {
    return stageOf(this.session);
  }

  /** The script goes on until the program ends. */
  *play(): Script {
    for (;;) {
      if (this.dice.chance(0.04)) yield { wait: this.dice.pick(WAITS) };
      if (this.dice.chance(0.008)) yield { printer: this.dice.pick(['offline', 'no-paper'] as const) };
      else if (this.session.machine.printer.state !== 'online' && this.dice.chance(0.3)) yield { printer: 'online' };
      yield* this[this.stage]();
      yield CHECK;
    }
  }

  private *menu(): Script {
    if (this.dice.chance(0.1)) yield randomKey(this.dice);
    else
      yield this.dice.weighted([
        [12, this.roundsLeft > 0 ? '1' : '{esc}'],
        [2, '2'],
        [3, '3'],
      ]);
  }

  private *yesOrNo(): Script {
    yield this.dice.chance(0.1) ? randomKey(this.dice) : this.dice.pick('yyYnN');
  }

  private *name(): Script {
    yield* this.answer(this.dice.chance(0.8) ? this.dice.pick(NAMES) : this.dice.text(LETTERS, 0, 30));
  }

  private *length(): Script {
    yield* this.answerNumber(this.dice.weighted(LENGTHS));
  }

  private *deletion(): Script {
    yield* this.answerNumber(this.dice.between(0, 8));
  }

  private *anyKey(): Script {
    yield randomKey(this.dice);
  }

  private *anotherRound(): Script {
    yield this.roundsLeft > 0 && this.dice.chance(0.6) ? randomKey(this.dice) : '{esc}';
  }

  private *reader(): Script {
    const { dice } = this;
    for (let turns = dice.between(2, 14); turns > 0; turns--) {
      if (dice.chance(0.02)) yield '{alt+p}';
      else yield dice.chance(0.1) ? randomKey(dice) : dice.pick(READER_KEYS).repeat(dice.pick([1, 1, 1, 3, 7]));
      yield CHECK;
    }
    yield '{esc}';
  }

  private *exit(): Script {
    yield { wait: 1, times: this.dice.between(5, EXIT_SECONDS) };
  }

  private *worksheet(): Script {
    const { dice } = this;
    const puzzle = textOn(this.session).match(/Your word is (\S+)/)?.[1] ?? 'A';
    const solutions = solutionsOf(puzzle, this.disk);
    const entries = dice.between(...dice.weighted(ENTRIES));
    const isLong = entries > MANY_ENTRIES;
    const rate = isLong ? 12 / entries : 1;
    this.roundsLeft--;
    for (let entry = 1; entry <= entries && this.stage === 'worksheet'; entry++) {
      const text = dice.chance(rate) ? this.entryFor(puzzle, solutions) : dice.pick(LETTERS);
      yield `${text}{enter}`;
      // A deletion on a later page is nearly always fatal, so a round that is to fill the sheet makes none.
      const maySlip = entries < MOST_ENTRIES || entry < PAGE;
      if (maySlip && dice.chance(0.25 * rate)) yield* this.slip(entry);
      if (dice.chance(0.3 * rate) || entry % PAGE === 0) yield CHECK;
    }
    if (this.stage !== 'worksheet') return;
    if (dice.chance(0.15)) yield dice.text(LETTERS, 1, 5);
    if (dice.chance(0.4)) yield { wait: dice.pick(WAITS) };
    yield CHECK;
    yield '{esc}';
  }

  private entryFor(puzzle: string, solutions: readonly string[]): string {
    const { dice } = this;
    if (solutions.length === 0 || dice.chance(0.25)) return dice.text(dice.pick([puzzle, LETTERS]), 1, 13);
    return dice.chance(0.8) ? dice.pick(solutions).toLowerCase() : dice.pick(solutions);
  }

  private *slip(entries: number): Script {
    const { dice } = this;
    if (dice.chance(0.4)) yield dice.text(LETTERS, 1, 4);
    yield dice.weighted<string | { wait: number }>([
      [5, '{tab}'],
      [2, '{backspace}'.repeat(dice.between(1, 6))],
      [2, randomKey(dice)],
      [2, { wait: dice.pick(WAITS) }],
    ]);
    while (this.stage === 'deletion') yield* this.answerNumber(dice.between(0, entries + 1));
    yield CHECK;
  }

  private *answerNumber(number: number): Script {
    yield* this.answer(this.dice.chance(0.85) ? String(number) : this.dice.text(NUMERALS, 0, 6));
  }

  /** Types a line at one of BASIC's prompts, and sometimes edits it. */
  private *answer(text: string): Script {
    const { dice, stage } = this;
    yield text;
    if (dice.chance(0.15)) {
      for (let edits = dice.between(1, 8); edits > 0 && this.stage === stage; edits--) {
        yield dice.weighted([
          [60, dice.pick(EDITING_KEYS)],
          [20, dice.pick(text || LETTERS)],
          [15, randomKey(dice)],
          [1, '{0x2e03}'],
        ]);
      }
      yield CHECK;
    }
    if (this.stage === stage) yield '{enter}';
  }
}
