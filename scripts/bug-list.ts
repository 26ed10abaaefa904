// Writes the catalogue of bugs into docs/fidelity.md, between its two marks. Run with `npm run bug-list`.
import { readFileSync, writeFileSync } from 'node:fs';
import { BUGS } from '../harness/bugs/catalogue.ts';
import { type Bug, titleOf } from '../harness/bugs.ts';
import { PROGRAM_NAMES, type ProgramName } from '../roms/release.ts';

const PAGE = new URL('../docs/fidelity.md', import.meta.url);
const MARKS = { start: '<!-- Made by scripts/bug-list.ts -->', end: '<!-- End of the list -->' } as const;
const HEADINGS: Readonly<Record<ProgramName, string>> = { scramble: 'Scramble', gramarcy: 'Gramarcy', bag: 'BAG' };

function rowFor(bug: Bug): string {
  const { proof } = bug.shownBy;
  const check = bug.at ? `, at \`${bug.at}\`` : '';
  const recording = 'recording' in proof ? `\`${proof.recording}\`${check}` : `None. ${proof.whyNone}`;
  return `| ${titleOf(bug)} | ${bug.effect} | ${bug.look} | ${recording} |`;
}

function tableFor(program: ProgramName): string {
  const head = [
    `### ${HEADINGS[program]}`,
    '',
    '| Name | What happens | Where to look | Recording |',
    '|---|---|---|---|',
  ];
  return [...head, ...BUGS[program].map(rowFor)].join('\n');
}

const page = readFileSync(PAGE, 'utf8');
const [start, end] = [page.indexOf(MARKS.start), page.indexOf(MARKS.end)];
if (start < 0 || end < start) throw new Error(`docs/fidelity.md needs ${MARKS.start} and then ${MARKS.end}`);
const parts = [page.slice(0, start) + MARKS.start, ...PROGRAM_NAMES.map(tableFor), page.slice(end)];
writeFileSync(process.argv[2] ?? PAGE, parts.join('\n\n'));
