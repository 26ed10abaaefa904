import type { CalendarDate } from '../../../bios/services/clock.ts';
import type { BasicScreen } from '../basic/screen.ts';
import type { PlayerRecord } from '../player-files.ts';
import type { ScoreLine } from '../rules/high-scores.ts';
import { BORDER, half, rule, twoDigits } from './style.ts';

const INK = { title: 0x0b, heading: 0x0e, dim: 0x07, bright: 0x0f, blinking: 0x8f } as const;

export function dateText({ year, month, day }: CalendarDate): string {
  return `${month}/${twoDigits(day)}/${twoDigits(year % 100)}`;
}

export function showNewScoreList(
  screen: BasicScreen,
  { name, scores }: PlayerRecord,
  length: number,
  place: number,
): void {
  const paper = BORDER.newScore << 4;
  screen.colour(paper | INK.title).border(BORDER.newScore);
  screen.clear().tab(9 - half(name));
  screen.printLine('SUMMARY of ', name, "'s best games");
  showTable(screen, paper, length, scores.list(length), (index) => {
    if (index === place) return INK.blinking;
    return index < place ? INK.bright : INK.dim;
  });
  screen.colour(paper | INK.dim);
}

export function showFinalList(screen: BasicScreen, { name, scores }: PlayerRecord, length: number): void {
  const background = 12 - length;
  const paper = background << 4;
  screen.colour(paper | INK.bright).border(background);
  screen.clear().tab(7 - half(name));
  screen.printLine(name, "'s best", length, 'letter word games');
  showTable(screen, paper, length, scores.list(length), () => INK.bright);
  screen.colour(paper | INK.heading);
}

function showTable(
  screen: BasicScreen,
  paper: number,
  length: number,
  lines: readonly ScoreLine[],
  inkOf: (index: number) => number,
): void {
  screen.colour(paper | INK.heading).newLine();
  screen.printLine('  DATE    *** WORD ***  PERCENT  SCORE');
  screen.colour(paper | INK.dim).printLine(rule(39));
  const wordColumn = 17 - Math.floor(length / 2);
  for (const [index, { date, word, percent, score }] of lines.entries()) {
    screen.colour(paper | inkOf(index));
    screen.print(date).tab(wordColumn).print(word).tab(26).print(percent).tab(34).printLine(score).newLine();
  }
}
