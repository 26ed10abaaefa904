import { expect, test } from 'vitest';
import { InputError } from '../../../../roms/input-error.ts';
import { encodeAtlas } from '../../../../src/scramble/formats/artwork.ts';

const blank = () => new Uint8Array(640 * 350);

test('runs start at the bottom left, cross row ends and stop at 255', () => {
  const pixels = blank().fill(3, 349 * 640, 349 * 640 + 2);
  pixels[348 * 640 + 1] = 9;
  expect([...encodeAtlas(pixels).subarray(0, 9)]).toEqual([0x30, 2, 255, 0x00, 255, 129, 0x90, 1, 255]);
});

test('an odd last run is paired with an empty one', () => {
  const bytes = encodeAtlas(blank().fill(7));
  // 224,000 pixels are 878 full runs and one of 110.
  expect(bytes.length).toBe(440 * 3);
  expect([...bytes.subarray(-3)]).toEqual([0x70, 110, 0]);
});

test('a picture of the wrong size or with a seventeenth colour is refused', () => {
  expect(() => encodeAtlas(new Uint8Array(640))).toThrow(InputError);
  expect(() => encodeAtlas(blank().fill(16, 5, 6))).toThrow(/SCRAMBLE\.PBM/);
});
