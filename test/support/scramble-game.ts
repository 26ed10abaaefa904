import type { Game } from '../../src/scramble/rules/game.ts';
import { selfplay } from '../../src/scramble/rules/selfplay.ts';
import { loadHeadless } from '../../src/scramble/start-up.ts';
import { freeDisk } from './machine.ts';

/** Shows each turn of a game between two computers to `look`, before its move is made. */
export function watchGame(seed: number, look: (game: Game) => void, disk = freeDisk('scramble')) {
  const game = loadHeadless(disk)(seed);
  return selfplay(game, ['hard', 'easy'], { chose: () => look(game) });
}

/** A position's text from words given as `H8 across cat`. */
export function positionText(rack: string, ...words: string[]) {
  const rows = Array.from({ length: 15 }, () => Array(15).fill('.'));
  for (const [square, direction, word] of words.map((each) => each.split(' '))) {
    const [column, row] = [square.charCodeAt(0) - 65, Number(square.slice(1)) - 1];
    for (const [index, letter] of [...word].entries()) {
      rows[direction === 'down' ? row + index : row][direction === 'down' ? column : column + index] = letter;
    }
  }
  return `${rows.map((row) => row.join('')).join('\n')}\nrack: ${rack}\n`;
}
