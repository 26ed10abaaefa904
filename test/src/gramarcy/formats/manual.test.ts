import { expect, test } from 'vitest';
import { textOf } from '../../../../roms/bytes.ts';
import { writeManual } from '../../../../src/gramarcy/formats/manual.ts';
import { filesIn, needShared } from '../../../support/needs.ts';

const SCREENFUL = 'line\n'.repeat(24);
const recordsOf = (bytes) => textOf(bytes).match(/.{80}/gs);

test.for(['\n', '\r\n'])('each line is a record, with its break in the last byte (%j)', (lineEnd) => {
  const manual = writeManual(`.hard\nTitle\n\n.soft\nPart\n${'x'.repeat(80)}\n${SCREENFUL}`.replaceAll('\n', lineEnd));
  expect(recordsOf(manual).slice(0, 6)).toEqual([
    ' 29'.padEnd(80),
    `${'Title\x04'.padEnd(79)}\xff`,
    '\x04'.padStart(80),
    `${'Part\x04'.padEnd(79)}\x00`,
    'x'.repeat(80),
    'line\x04'.padEnd(80),
  ]);
  expect(manual).toHaveLength(19 * 128);
});

test('the original manual is rebuilt from its text, stray bytes apart', (context) => {
  const original = filesIn(needShared(context, 'originals/gramarcy')).get('GRAMARCY.URN');
  const markers = { '\xff': '.hard\n', '\x00': '.soft\n' };
  const lines = recordsOf(original)
    .slice(1)
    .map((record) => (markers[record[79]] ?? '') + record.split('\x04')[0]);
  const expected = recordsOf(original);
  // These records have a second end-of-text byte in the last column, after their text.
  for (const number of [206, 221, 229, 247, 254, 291, 304])
    expected[number - 1] = `${expected[number - 1].slice(0, 79)} `;
  expect(recordsOf(writeManual(lines.join('\n')))).toEqual(expected);
});

test.for([
  ['the text has 1 lines; the reader needs 24', 'short'],
  ['line 25 of the text has 81 characters; 80 fit', SCREENFUL + 'x'.repeat(81)],
  ['line 26 of the text has 79 characters; 78 fit', `${SCREENFUL}.soft\n${'x'.repeat(79)}`],
  ['line 25 of the text has a character that is not printable ASCII', `${SCREENFUL}\ttab`],
])('refuses: %s', ([message, text]) => {
  expect(() => writeManual(text)).toThrow(`GRAMARCY.URN: ${message}`);
});
