// Plays Scramble: real words, invented ones and every command, with stray keys and clicks throughout.
import type { Dice, Weighted } from '../../../harness/fuzz/dice.ts';
import { CHECK, LETTERS, type Script } from '../../../harness/fuzz/player.ts';
import type { Session } from '../../../harness/session.ts';
import type { GameView, TileMove } from '../game-view.ts';
import type { Place } from '../rules/laid-tiles.ts';
import { button, Controls } from './controls.ts';

interface Plan {
  readonly computers: 'none' | 'some' | 'all';
  /** The run ends after this many actions, or this many of the computers' turns, which cost the original most. */
  readonly actions: number;
  readonly computerTurns: number;
  /** Whether it plays long words and little else, so as to reach the end of the game. */
  readonly isEarnest: boolean;
}

const PLANS: Weighted<Plan> = [
  [48, { computers: 'none', actions: 26, computerTurns: 0, isEarnest: false }],
  [37, { computers: 'some', actions: 26, computerTurns: 4, isEarnest: false }],
  [10, { computers: 'none', actions: 70, computerTurns: 0, isEarnest: true }],
  [3, { computers: 'some', actions: 50, computerTurns: 20, isEarnest: true }],
  [2, { computers: 'all', actions: 12, computerTurns: 45, isEarnest: true }],
];

/** A search looks at the keyboard after each row and each column. */
const POLLS_PER_SEARCH = 30;
const LAST = 14;

const MENU = {
  exchange: button('{f1}', 528, 14),
  pass: button('{f2}', 528, 50),
  undo: button('{f3}', 528, 86),
  stats: button('{f4}', 528, 122),
  skill: button('{f5}', 528, 158),
  quit: button('{esc}', 528, 194),
  scramble: button('{f6}', 376, 314),
};
const PLAYER_COUNTS = [button('1', 168, 148), button('2', 312, 148), button('3', 168, 188), button('4', 312, 188)];
const SEATS = [0, 1, 2, 3].map((seat) => button(String(seat + 1), 176, 130 + 34 * seat));
const LINE_UP_OK = button('{enter}', 304, 130);
const [YES, NO] = [button('y', 168, 148), button('n', 312, 148)];
const LEVELS = [button('e', 168, 148), button('h', 312, 148)];
const VERDICTS = [button('y', 144, 148), button('n', 240, 148), button('a', 336, 148)];
const SCROLLS = [button('{down}', 128, 198), button('{up}', 240, 198)];
const OKAY = button('{enter}', 352, 198);

export class ScrambleScript {
  private readonly plan: Plan;
  private readonly controls: Controls;
  private seats = 2;
  private hasPlayed = false;

  constructor(
    private readonly session: Session,
    private readonly view: GameView,
    private readonly dice: Dice,
    hasMouse: boolean,
  ) {
    this.plan = dice.weighted(PLANS);
    this.controls = new Controls(view, dice, hasMouse);
  }

  *play(): Script {
    let computerTurns = 0;
    for (let actions = 0; actions < this.plan.actions && computerTurns <= this.plan.computerTurns; actions++) {
      for (const step of this.act()) {
        yield step;
        if (step !== CHECK) computerTurns += this.session.polls / POLLS_PER_SEARCH;
      }
      yield CHECK;
    }
  }

  private *act(): Script {
    const { view, dice } = this;
    // A stray key in the set-up could make every seat a computer's.
    const isSettingUp = view.dialog === 'players' || view.dialog === 'lineUp';
    if (isSettingUp && dice.chance(0.2)) yield* this.controls.moveAnywhere();
    if (!isSettingUp && dice.chance(this.plan.isEarnest ? 0.03 : 0.12)) {
      for (let times = dice.between(1, 5); times > 0 && view.dialog !== 'playAgain'; times--)
        yield* this.controls.fidget();
      if (view.dialog !== 'playAgain') return;
    }
    if (view.dialog) yield* this[view.dialog]();
    else yield* view.isOver ? this.afterGame() : this.turn();
  }

  private *players(): Script {
    if (this.hasPlayed && this.dice.chance(0.1)) return yield '{esc}';
    this.seats = this.dice.between(this.plan.computers === 'some' ? 2 : 1, SEATS.length);
    yield* this.controls.use(PLAYER_COUNTS[this.seats - 1]);
  }

  private *lineUp(): Script {
    const { computers } = this.plan;
    const human = this.dice.between(0, this.seats - 1);
    for (let seat = 0; seat < this.seats; seat++) {
      const isOther = seat === (human + 1) % this.seats || (seat !== human && this.dice.chance(0.3));
      const isComputer = computers === 'all' || (computers === 'some' && isOther);
      if (isComputer !== (seat % 2 === 1)) yield* this.controls.use(SEATS[seat]);
    }
    yield CHECK;
    yield* this.controls.use(LINE_UP_OK);
    if (computers === 'some' && this.dice.chance(0.6)) yield* this.controls.use(MENU.skill);
    this.hasPlayed = true;
  }

  private turn(): Script {
    const { controls } = this;
    return this.dice.weighted([
      [this.plan.isEarnest ? 300 : 36, this.realWord()],
      [16, this.inventedWord()],
      [5, this.strayTiles()],
      [7, controls.use(MENU.exchange)],
      [5, controls.use(MENU.pass)],
      [9, controls.use(MENU.undo)],
      [5, controls.use(MENU.stats)],
      [2, controls.use(MENU.skill)],
      [2, controls.use(MENU.quit)],
      [5, controls.use(MENU.scramble)],
    ]);
  }

  private afterGame(): Script {
    const { exchange, pass, undo, stats, skill, quit, scramble } = MENU;
    return this.controls.use(
      this.dice.pick([exchange, pass, undo, undo, stats, stats, stats, skill, quit, quit, quit, scramble]),
    );
  }

  private *realWord(): Script {
    const { view, dice } = this;
    if (view.tilesLaid > 0) yield* this.controls.use(MENU.undo);
    const moves = view.playableMoves().filter((move) => move.tiles.length > 0);
    if (moves.length === 0) return yield* this.controls.use(view.tilesInBag > 0 ? MENU.exchange : MENU.pass);
    const samples = Array.from({ length: this.plan.isEarnest ? 30 : 3 }, () => dice.pick(moves));
    const [{ tiles }] = samples.sort((a, b) => b.tiles.length - a.tiles.length);
    yield* this.submit(dice.chance(0.15) ? tiles.toReversed() : tiles);
  }

  /** Any tiles in a line, from beside those on the board. The challenges can be talked past. */
  private *inventedWord(): Script {
    const { view, dice } = this;
    if (view.tilesLaid > 0) yield* this.controls.use(MENU.undo);
    const side = Array.from({ length: LAST + 1 }, (_, position) => position);
    const occupied = side
      .flatMap((column) => side.map((row) => ({ column, row })))
      .filter((place) => view.tileAt(place) !== ' ');
    const through = occupied.length > 0 ? dice.pick(occupied) : { column: LAST / 2, row: LAST / 2 };
    const [along, across] = dice.pick([
      ['column', 'row'],
      ['row', 'column'],
    ] as const);
    const line = through[across] + (occupied.length > 0 ? dice.pick([-1, 0, 0, 1]) : 0);
    const letters = [...view.rack.replaceAll(' ', '')].slice(-dice.between(1, 7));
    const places = side
      .slice(Math.max(0, through[along] - dice.between(0, letters.length)))
      .map((position): Place => ({ ...through, [along]: position, [across]: Math.min(Math.max(line, 0), LAST) }))
      .filter((place) => view.tileAt(place) === ' ')
      .slice(0, letters.length);
    yield* this.submit(
      places.map((place, index) => ({
        place,
        letter: /[a-z]/.test(letters[index]) ? letters[index] : dice.pick(LETTERS),
      })),
    );
  }

  /** They may be left lying, for the next command to deal with. */
  private *strayTiles(): Script {
    const { dice, controls, view } = this;
    const near = (position: number): number => Math.min(Math.max(position + dice.between(-2, 2), 0), LAST);
    for (let tiles = dice.between(1, 3); tiles > 0; tiles--) {
      yield* controls.chooseSlot(dice.between(0, 6));
      if (view.selectedSlot === undefined || dice.chance(0.15)) return;
      yield* controls.layAt({ column: near(view.cursor.column), row: near(view.cursor.row) });
    }
    if (dice.chance(0.5)) yield* controls.enter();
  }

  private *submit(tiles: TileMove['tiles']): Script {
    const { view, dice, controls } = this;
    for (const { place, letter } of tiles) {
      const slot = view.rack.includes(letter) ? view.rack.indexOf(letter) : view.rack.search(/[?A-Z]/);
      if (slot < 0 || view.dialog || view.isOver) return;
      if (view.selectedSlot !== slot) {
        if (dice.chance(0.5)) yield dice.chance(0.9) ? letter : letter.toUpperCase();
        else yield* controls.chooseSlot(slot);
      }
      yield* controls.layAt(place);
    }
    if (dice.chance(0.2)) yield CHECK;
    if (view.dialog || dice.chance(0.04)) return;
    yield* controls.enter();
    for (const { letter } of tiles.filter(({ place }) => view.tileAt(place) === '?')) {
      yield CHECK;
      if (view.dialog === 'blank') yield letter;
    }
  }

  private *exchange(): Script {
    for (let marks = this.dice.between(0, 7); marks > 0; marks--) {
      if (this.dice.chance(0.3)) yield this.dice.pick(LETTERS);
      else yield* this.controls.chooseSlot(this.dice.between(0, 6));
    }
    yield CHECK;
    yield* this.dice.chance(0.8) ? this.controls.enter() : this.controls.use(this.dice.pick(Object.values(MENU)));
  }

  private *stats(): Script {
    const { dice, controls } = this;
    for (let bursts = dice.between(0, 3); bursts > 0; bursts--) {
      const scroll = dice.pick(SCROLLS);
      for (let times = dice.between(1, 5); times > 0; times--) yield* controls.use(scroll);
      yield CHECK;
    }
    yield* controls.use(OKAY);
  }

  private *skill(): Script {
    if (this.dice.chance(0.15)) yield this.dice.pick(['{enter}', '{esc}']);
    else yield* this.controls.use(this.dice.chance(0.7) ? LEVELS[0] : LEVELS[1]);
  }

  private *blank(): Script {
    yield this.dice.pick(LETTERS);
  }

  private challenge(): Script {
    const [yes, no, add] = VERDICTS;
    return this.controls.use(this.dice.pick([yes, yes, yes, no, add]));
  }

  private notice(): Script {
    return this.controls.use(OKAY);
  }

  private result(): Script {
    return this.controls.use(OKAY);
  }

  private confirm(): Script {
    return this.controls.use(this.dice.chance(0.7) ? YES : NO);
  }

  private quit(): Script {
    return this.controls.use(this.dice.chance(this.plan.isEarnest ? 0.1 : 0.5) ? YES : NO);
  }

  private playAgain(): Script {
    return this.controls.use(this.plan.computers !== 'all' && this.dice.chance(0.75) ? YES : NO);
  }
}
