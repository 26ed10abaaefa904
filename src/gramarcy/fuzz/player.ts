import type { Dice } from '../../../harness/fuzz/dice.ts';
import { type FuzzPlayer, randomClock } from '../../../harness/fuzz/player.ts';
import type { Session } from '../../../harness/session.ts';
import { bytesOf } from '../../../roms/bytes.ts';
import type { Disk } from '../../../roms/disk.ts';
import { GramarcyScript } from './script.ts';
import { departureOf, stageOf, textOn } from './stage.ts';

const SCORE_LINES = { lists: 5, each: 9, shortestWord: 7 } as const;
const FIRST_ENTRY_CELL = 4 * 80;
const FORM_FEED = 0x0c;

const DEEP_STATES: Readonly<Record<string, (text: string, session: Session) => boolean>> = {
  'search finished': (text) => text.includes('I found'),
  'delete prompt': (text) => text.includes('Delete which entry'),
  'second page': (text, session) => stageOf(session) === 'worksheet' && text.startsWith(' 51 ', FIRST_ENTRY_CELL),
  'last page': (text) => text.includes(' 299 '),
  'round finished': (text) => text.includes('Point SUMMARY'),
  'real solutions scored': (text) => {
    const [, score, bonus] = text.match(/scored (\d+) points\.\s+Your time bonus was (\d+)/) ?? [];
    return Number(score) > Number(bonus);
  },
  'bonus lost': (text) => text.includes('bonus was 0 '),
  'new high score': (text) => text.includes('SUMMARY of'),
  'final lists': (text) => text.includes('best 11 letter'),
  'name offered': (text) => text.includes('Then are you'),
  'second player': (_, { machine }) =>
    [...machine.files.written.keys()].filter((name) => name.endsWith('.GAM')).length > 1,
  'input refused': (text) => text.includes('?Redo from start'),
  reader: (text) => text.includes('Alt-P=Print'),
  'manual printed': (_, { machine }) => machine.printer.printed.includes(FORM_FEED),
  'printer fault': (text) => /Device Fault|Out of Paper/.test(text),
  'other fatal error': (text) => /(call|zero|number|files|found|end) in line|\*Break\*|Space Corrupt/.test(text),
  'exit screen': (text) => text.includes('as shareware'),
};

/** A player whose lists are partly or wholly full, as it would take hours of play to make them. */
function veteranFiles(dice: Dice): Disk {
  const lines = Array.from({ length: SCORE_LINES.lists }, (_, list) => {
    const used = dice.pick([3, 8, 9, 9]);
    const scores = Array.from({ length: used }, () => dice.between(1, 40)).sort((a, b) => b - a);
    const word = 'VETERANSHIP'.slice(0, SCORE_LINES.shortestWord + list);
    return Array.from({ length: SCORE_LINES.each }, (_, line) =>
      line < used ? `"1/02/88","${word}",${dice.between(0, 30)},${scores[line]}\r\n` : '"","",0,0\r\n',
    );
  });
  return new Map([
    ['NAMES', bytesOf('Vet\r\n\x1a')],
    ['VET.GAM', bytesOf(`${lines.flat().join('')}\x1a`)],
  ]);
}

export const gramarcyPlayer: FuzzPlayer = {
  deepStates: Object.keys(DEEP_STATES),

  start: (dice) => ({
    clock: randomClock(dice),
    ...(dice.chance(0.35) && { files: veteranFiles(dice) }),
  }),

  join(session, _start, disk) {
    return {
      states() {
        const text = textOn(session);
        return Object.keys(DEEP_STATES).filter((name) => DEEP_STATES[name](text, session));
      },
      departure: () => departureOf(session),
      play: (dice) => new GramarcyScript(session, disk, dice).play(),
    };
  },
};
