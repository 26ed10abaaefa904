// What the user takes away: screenshots, scenarios, reports and printouts. The heavy writers load when asked for.

import { scanOut } from '../../../ega/scan-out.ts';
import { writtenFileNamed } from '../../../harness/definition.ts';
import { formatScenario } from '../../../harness/scenario/format.ts';
import { toText } from '../../printout/text.ts';
import { download } from '../devices/files.ts';
import { tell } from '../notices.ts';
import { checkName, type Run } from './run.ts';
import type { SideBySide } from './side-by-side.ts';

export const PRINTOUT_FORMATS = ['prn', 'txt', 'pdf', 'png'] as const;
export type PrintoutFormat = (typeof PRINTOUT_FORMATS)[number];

export function fileName({ start }: Run, ending: string): string {
  return `${[start.program, start.clock?.replaceAll(':', '')].filter(Boolean).join('-')}${ending}`;
}

/** The picture comes from the planes, so the CRT look is never in it. */
export async function exportScreenshot(run: Run, shape: 'raw' | '4:3'): Promise<void> {
  const frame = scanOut(run.session.machine.ega);
  const { encodeFrame, encodeFrameAt4By3 } = await import('../../../harness/recording/png.ts');
  if (shape === 'raw') download(fileName(run, '.png'), encodeFrame(frame));
  else download(fileName(run, '-4x3.png'), encodeFrameAt4By3(frame));
}

export function exportScenario(run: Run, sideBySide?: SideBySide): void {
  download(
    fileName(run, '.json'),
    formatScenario(run.toScenario(sideBySide?.verdictsKept.map(({ position }) => position))),
  );
  const names = [...run.files.keys()].filter((name) => writtenFileNamed(run.program, name));
  if (names.length > 0) tell(`Before you share that file, note that it holds your ${names.join(', ')}.`);
}

export async function exportReport(run: Run, sideBySide: SideBySide): Promise<void> {
  const { Report } = await import('../../../harness/comparison/report.ts');
  const report = new Report();
  const verdicts = sideBySide.verdictsKept;
  for (const { position, screens } of verdicts) report.addCheck(checkName(position), screens);
  const { outputs, differences } = verdicts[verdicts.length - 1];
  const screens = verdicts.flatMap((verdict) => verdict.differences).filter(({ kind }) => kind === 'screen');
  const note = `The two sides were compared ${sideBySide.comparisons} times. The first screens that differed and the latest are shown.`;
  const all = [...screens, ...differences.filter(({ kind }) => kind !== 'screen')];
  report.endScenario(fileName(run, ''), { outputs, differences: all }, [...sideBySide.notes, note]);
  download(fileName(run, '-report.html'), report.toHtml());
}

export async function exportPrintout(bytes: Uint8Array, format: PrintoutFormat): Promise<void> {
  const render = {
    prn: async () => bytes,
    txt: async () => toText(bytes),
    pdf: async () => (await import('../../printout/pdf.ts')).toPdf(bytes),
    png: async () => (await import('../../printout/png.ts')).toPng(bytes),
  };
  download(`lpt1.${format}`, await render[format]());
}
