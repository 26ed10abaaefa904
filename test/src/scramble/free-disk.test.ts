import { expect, test } from 'vitest';
import { TILE_VALUES } from '../../../roms/letter-tiles.ts';
import { freeDiskSources } from '../../../scripts/free-sources.ts';
import { buildScrambleDisk, drawAtlas, scrambleWords } from '../../../src/scramble/free-disk/disk.ts';
import { glyphOf, typeface } from '../../../src/scramble/free-disk/picture.ts';

const sources = freeDiskSources('scramble');
const disk = buildScrambleDisk(sources);
const atlas = drawAtlas();
const range = (length) => Array.from({ length }, (_, index) => index);

function pixelsOf(left, top, width = 24, height = 18) {
  return range(height).flatMap((y) => range(width).map((x) => ({ x, y, colour: atlas[(top + y) * 640 + left + x] })));
}

const body = pixelsOf(616, 249);
/** The white pixels that each letter adds to the body. */
const faces = range(26).map((letter) =>
  pixelsOf(letter < 14 ? 592 : 616, 33 + 18 * (letter % 14)).filter(
    ({ colour }, index) => colour === 15 && body[index].colour !== 15,
  ),
);

test('the atlas file unpacks to the picture', () => {
  const bytes = disk.get('SCRAMBLE.PBM');
  const unpacked = range(bytes.length / 3).flatMap((group) => {
    const [colours, first, second] = bytes.subarray(group * 3, group * 3 + 3);
    return [...Array(first).fill(colours >> 4), ...Array(second).fill(colours & 15)];
  });
  expect(unpacked.length).toBe(atlas.length);
  expect(unpacked.findIndex((colour, at) => colour !== atlas[(349 - Math.floor(at / 640)) * 640 + (at % 640)])).toBe(
    -1,
  );
});

test('each square has its ring colour where the program reads it', () => {
  expect(range(6).map((kind) => atlas[(3 + 18 * kind) * 640 + 530])).toEqual([14, 11, 9, 13, 12, 13]);
});

test("letters and values lie inside the ring and the selection mark, on the player's colour", () => {
  for (const { x, y } of faces.flat()) {
    expect(x > 2 && x < 21 && y > 2 && y < 15, `${x}, ${y}`).toBe(true);
    expect(body[y * 24 + x].colour).toBe(6);
  }
});

test("a blank's patch hides the whole value and none of the letter", () => {
  const pictures = faces.map((face, letter) => {
    const right = TILE_VALUES[letter] === 10 ? 20 : 19;
    const hidden = ({ x, y }) => x >= 16 && x <= right && y >= 9 && y <= 14;
    const rest = face.filter((pixel) => !hidden(pixel));
    expect(rest.filter(({ x }) => x >= 15)).toEqual([]);
    return { letter: JSON.stringify(rest), value: JSON.stringify(face.filter(hidden)) };
  });
  expect(new Set(pictures.map(({ letter }) => letter)).size).toBe(26);
  const firstWithSameValue = pictures.map(({ value }) => pictures.findIndex((other) => other.value === value));
  expect(firstWithSameValue).toEqual(TILE_VALUES.slice(0, 26).map((value) => TILE_VALUES.indexOf(value)));
});

test('the part of a button that a press repaints is plain', () => {
  expect(new Set(pixelsOf(562, 2, 67, 29).map(({ colour }) => colour))).toEqual(new Set([14]));
});

test('the font has 94 different glyphs, nearly all narrow enough for pitch 7', () => {
  const font = disk.get('FONT.BIN');
  const glyphs = range(94).map((index) => font.subarray(index * 8, index * 8 + 8));
  expect(font.length).toBe(755);
  expect(new Set(glyphs.map(String)).size).toBe(94);
  const wide = range(94).filter((index) => glyphs[index].some((row) => row & 3));
  expect(String.fromCharCode(...wide.map((index) => index + 33))).toBe('MOW_w');
  expect([...glyphs['L'.charCodeAt(0) - 33]]).toEqual([0, 0xfc, 0xc0, 0xc0, 0xc0, 0xc0, 0xc0, 0xc0]);
});

test("the hand's masks are apart, and stay off the square below", () => {
  const hand = disk.get('HAND.BIN');
  expect(hand.length).toBe(64);
  expect(range(32).filter((at) => hand[at] & hand[at + 32])).toEqual([]);
  for (const mask of [hand.subarray(0, 32), hand.subarray(32)])
    expect(mask.findIndex((byte) => byte !== 0)).toBeGreaterThanOrEqual(4);
});

test('the words are in order, playable, and cover every initial', () => {
  const words = scrambleWords(sources);
  expect(words.length).toBeGreaterThan(33_000);
  expect(words.filter((word, at) => at > 0 && word <= words[at - 1])).toEqual([]);
  expect(words.filter((word) => !/^(?=.*[aeiouy])[a-z]{2,8}$/.test(word))).toEqual([]);
  expect(new Set(words.map((word) => word[0])).size).toBe(26);
  expect(words.filter((word) => ['aa', 'hm', 'kb', 'qi', 'xi'].includes(word))).toEqual(['aa', 'qi', 'xi']);
});

test('a slip in a typeface is named', () => {
  expect(() => typeface({ AB: '#. .#\n##' })).toThrow('"AB" needs 2 pictures');
  expect(() => glyphOf(typeface({ A: '#' }), 'B')).toThrow('no picture for "B"');
});
