// The comparison as one HTML page that needs no other file.
import type { Frame } from '../../ega/frame.ts';
import { hex, toBase64 } from '../../roms/bytes.ts';
import { toUnicode } from '../../roms/code-page-437.ts';
import { encodeFrame } from '../recording/png.ts';
import type { Screen } from '../side.ts';
import { type Comparison, describeDifference, NOT_COMPARED, type Sides } from './compare.ts';
import { differencePicture } from './difference-picture.ts';
import { compareScreens, count, type Difference } from './differences.ts';

/** It also tells an earlier report from somebody's own page. */
export const REPORT_TITLE = '<title>Crosscheck report</title>';

const DUMP = { width: 16, rows: 6, rowsBefore: 2 } as const;

const STYLE = `
body { margin: 2rem auto; padding: 0 1rem; max-width: 124rem; font: 16px/1.5 system-ui, sans-serif; background: #15171b; color: #e4e2dc }
h2 { margin-top: 3rem; border-top: 1px solid #3a3e46; padding-top: 1rem }
h3 { margin: 1.5rem 0 .25rem; font-size: 1rem }
a { color: inherit }
.identical { color: #7fd99a } .different { color: #ff7f96 } .note { color: #e8c66a }
.sides { display: grid; grid-template-columns: repeat(auto-fit, minmax(18rem, 1fr)); gap: 1rem }
figure { margin: 0; min-width: 0 } figcaption { color: #a5a8b0; font-size: .875rem }
img { width: 100%; aspect-ratio: 4 / 3; outline: 1px solid #3a3e46 }
pre { margin: 0; font-size: .8rem; padding: .75rem; overflow-x: auto; background: #0b0c0f } mark { background: #ff3060; color: #fff }`;

function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

function verdict(problem: string | undefined): string {
  return problem ? `<span class="different">${escapeHtml(problem)}</span>` : '<span class="identical">identical</span>';
}

function figure(caption: string, body: string): string {
  return `<figure>${body}<figcaption>${caption}</figcaption></figure>`;
}

function picture(caption: string, frame: Frame): string {
  return figure(caption, `<img alt="${caption}" src="data:image/png;base64,${toBase64(encodeFrame(frame))}">`);
}

function hexDump(bytes: Uint8Array | undefined, marked = 0): string {
  if (!bytes) return '<pre>(not written)</pre>';
  const first = Math.max(0, Math.floor(marked / DUMP.width) - DUMP.rowsBefore) * DUMP.width;
  const lines: string[] = [];
  for (let start = first; start < Math.min(bytes.length, first + DUMP.rows * DUMP.width); start += DUMP.width) {
    const row = bytes.subarray(start, start + DUMP.width);
    const codes = Array.from(row, (byte, index) =>
      start + index === marked ? `<mark>${hex(byte)}</mark>` : hex(byte),
    );
    const padding = '   '.repeat(DUMP.width - row.length);
    lines.push(`${String(start).padStart(6)}  ${codes.join(' ')}${padding}  ${escapeHtml(toUnicode(row))}`);
  }
  return `<pre>${lines.join('\n')}\n(${count(bytes.length, 'byte')} in all)</pre>`;
}

function bytesSection(title: string, difference: Difference | undefined, bytes: Sides<Uint8Array | undefined>): string {
  const heading = `<h3>${escapeHtml(title)}: ${verdict(difference?.message)}</h3>`;
  if (!difference) return `${heading}<p>${count(bytes.port?.length ?? 0, 'byte')}</p>`;
  const dumps =
    figure('Original', hexDump(bytes.original, difference.offset)) +
    figure('Port', hexDump(bytes.port, difference.offset));
  return `${heading}<div class="sides">${dumps}</div>`;
}

export class Report {
  private readonly contents: string[] = [];
  private readonly sections: string[] = [];
  private checks: string[] = [];

  /** Adds a check to the scenario that is under way. */
  addCheck(check: string, { original, port }: Sides<Screen>): void {
    const pictures = [
      picture('Original', original.frame),
      picture('Port', port.frame),
      picture('Difference', differencePicture(original, port)),
    ];
    const heading = `<h3>${escapeHtml(check)}: ${verdict(compareScreens(original, port)?.message)}</h3>`;
    this.checks.push(`${heading}<div class="sides">${pictures.join('')}</div>`);
  }

  endScenario(name: string, { differences, outputs }: Omit<Comparison, 'checks'>, notes: readonly string[] = []): void {
    const { original, port } = outputs;
    const id = `scenario-${this.contents.length + 1}`;
    const title = `${escapeHtml(name)}: ${verdict(differences[0] && describeDifference(differences[0]))}`;
    const printer = differences.find(({ kind }) => kind === 'printer');
    const transcript = differences.find(({ kind }) => kind === 'transcript');
    const transcripts = { original: original.transcript, port: port.transcript };
    const files = [...new Set([...original.written.keys(), ...port.written.keys()])].sort().map((file) =>
      bytesSection(
        file,
        differences.find((difference) => difference.kind === 'file' && difference.name === file),
        { original: original.written.get(file), port: port.written.get(file) },
      ),
    );
    this.contents.push(`<li><a href="#${id}">${title}</a></li>`);
    this.sections.push(
      `<h2 id="${id}">${title}</h2>`,
      ...notes.map((note) => `<p class="note">${escapeHtml(note)}</p>`),
      ...this.checks,
      bytesSection('Printer', printer, { original: original.printed, port: port.printed }),
      ...(port.transcript ? [bytesSection('Transcript', transcript, transcripts)] : []),
      ...files,
    );
    this.checks = [];
  }

  toHtml(): string {
    return this.pieces().join('');
  }

  /** The page in order. With thousands of checks it is too long for one string. */
  pieces(): string[] {
    const head = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
${REPORT_TITLE}
<style>${STYLE}</style>
<h1>Crosscheck report</h1>
<p>Text screens are compared by cell and cursor, graphics by pixel, printouts and files by byte. Rows, columns and offsets count from 0.
${NOT_COMPARED} The original ran under js-dos, not on real hardware.</p>
<ul>${this.contents.join('\n')}</ul>`;
    return [head, ...this.sections, '</html>'].map((piece) => `${piece}\n`);
  }
}
