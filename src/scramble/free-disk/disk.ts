// Scramble's free disk: the artwork and a dictionary, in the original formats.
import type { FreeDiskSources } from '../../../harness/definition.ts';
import type { Disk } from '../../../roms/disk.ts';
import { curatedWords, parseWordList } from '../../../roms/open-words/curate.ts';
import { ATLAS_HEIGHT, ATLAS_NAME, ATLAS_WIDTH, encodeAtlas, FONT_NAME, HAND_NAME } from '../formats/artwork.ts';
import { DICTIONARY_NAME, encodeDictionary } from '../formats/dictionary.ts';
import { LONGEST_WORD } from '../formats/entries.ts';
import { Canvas, COLOUR, type Point } from './canvas.ts';
import { fontFile } from './font.ts';
import { FREE_HAND } from './hand.ts';
import { CELL, drawButton, drawSquare, drawTileBody, drawTileFace, SQUARES } from './pieces.ts';
import { drawFrame, drawRack } from './woodwork.ts';

export function buildScrambleDisk(sources: FreeDiskSources): Disk {
  return new Map([
    [ATLAS_NAME, encodeAtlas(drawAtlas())],
    [FONT_NAME, fontFile()],
    [HAND_NAME, FREE_HAND],
    [DICTIONARY_NAME, encodeDictionary(scrambleWords(sources))],
  ]);
}

/** The words come in alphabetical order. As in the original dictionary, each has a vowel or a y. */
export function scrambleWords(sources: FreeDiskSources): string[] {
  const longer = [...curatedWords(sources, 50)].filter((word) => word.length > 2 && word.length <= LONGEST_WORD);
  return [...parseWordList('short-words.txt', sources.read('short-words.txt')), ...longer]
    .filter((word) => /[aeiouy]/.test(word))
    .sort();
}

/** The program copies each part of the artwork from these places in SCRAMBLE.PBM. */
const PLACES = {
  frame: { x: 0, y: 15 },
  rack: { x: 152, y: 322 },
  squares: { x: 528, y: 1 },
  button: { x: 560, y: 0 },
  facesFromA: { x: 592, y: 33 },
  facesFromO: { x: 616, y: 33 },
  tileBody: { x: 616, y: 249 },
} as const;
const LETTER_O = 14;

function below({ x, y }: Point, cells: number): Point {
  return { x, y: y + cells * CELL.height };
}

/** Colour indices, from the top left. */
export function drawAtlas(): Uint8Array {
  const atlas = new Canvas({ x: 0, y: 0, width: ATLAS_WIDTH, height: ATLAS_HEIGHT }, COLOUR.navy);
  atlas.paste(drawFrame(), PLACES.frame);
  atlas.paste(drawRack(), PLACES.rack);
  atlas.paste(drawButton(), PLACES.button);
  atlas.paste(drawTileBody(), PLACES.tileBody);
  for (const [kind, square] of SQUARES.entries()) atlas.paste(drawSquare(square), below(PLACES.squares, kind));
  for (let letter = 0; letter < 26; letter++) {
    const place = letter < LETTER_O ? below(PLACES.facesFromA, letter) : below(PLACES.facesFromO, letter - LETTER_O);
    atlas.paste(drawTileFace(letter), place);
  }
  return atlas.pixels;
}
