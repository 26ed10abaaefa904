// Writes the catalogue of bugs into docs/fidelity.md, between its two marks. Run with `npm run bug-list`.
import { readFileSync, writeFileSync } from 'node:fs';
import { type Bug, titleOf } from '../harness/bugs.ts';
import type { Definition } from '../harness/definition.ts';
import { PROGRAMS } from '../src/catalogue.ts';

const PAGE = new URL('../docs/fidelity.md', import.meta.url);
const MARKS = { start: '<!-- Made by scripts/bug-list.ts -->', end: '<!-- End of the list -->' } as const;

function rowFor(bug: Bug): string {
  const { proof } = bug.shownBy;
  const check = bug.at ? `, at \`${bug.at}\`` : '';
  const recording = 'recording' in proof ? `\`${proof.recording}\`${check}` : `None. ${proof.whyNone}`;
  return `| ${titleOf(bug)} | ${bug.effect} | ${bug.look} | ${recording} |`;
}

async function tableFor({ guide, bugs }: Definition): Promise<string> {
  const head = [`### ${guide.title}`, '', '| Name | What happens | Where to look | Recording |', '|---|---|---|---|'];
  return [...head, ...(await bugs()).map(rowFor)].join('\n');
}

const page = readFileSync(PAGE, 'utf8');
const [start, end] = [page.indexOf(MARKS.start), page.indexOf(MARKS.end)];
if (start < 0 || end < start) throw new Error(`docs/fidelity.md needs ${MARKS.start} and then ${MARKS.end}`);
const parts = [page.slice(0, start) + MARKS.start, ...(await Promise.all(PROGRAMS.map(tableFor))), page.slice(end)];
writeFileSync(process.argv[2] ?? PAGE, parts.join('\n\n'));
