// Steps that put display memory and the BIOS's record of it into the outcome.
import { DATA_AREA } from '../../../bios/services/data-area.ts';
import { GRAPHICS, SEQUENCER } from '../../../ega/registers.ts';
import { BYTES_PER_GLYPH } from '../../../ega/scan-out.ts';
import { GRAPHICS_SEGMENT, LOW_MEMORY, save, setGraphics, setSequencer, TEXT_SEGMENT } from '../steps.ts';
import { repeat } from './dice.ts';

export const HALF_PLANE = 0x8000;

/** All four planes, whole. It leaves read and write mode 0. */
export function savePlanes() {
  const savePlane = (plane: number) => [
    ...setGraphics(GRAPHICS.readMapSelect, plane),
    save(GRAPHICS_SEGMENT, 0, HALF_PLANE),
    save(GRAPHICS_SEGMENT, HALF_PLANE, HALF_PLANE),
  ];
  return [...setGraphics(GRAPHICS.mode, 0), ...repeat(4, savePlane)];
}

/** Planes 0 and 1 as a text mode shows them: all its pages. */
export function saveCells() {
  return [save(TEXT_SEGMENT, 0, HALF_PLANE)];
}

/** In a text mode, puts plane 2 at A0000h for the length of these steps. */
export function withFontPlane<Step>(steps: Step[]) {
  const access = (mapMask: number, memoryMode: number, plane: number, mode: number, miscellaneous: number) => [
    ...setSequencer(SEQUENCER.mapMask, mapMask),
    ...setSequencer(SEQUENCER.memoryMode, memoryMode),
    ...setGraphics(GRAPHICS.readMapSelect, plane),
    ...setGraphics(GRAPHICS.mode, mode),
    ...setGraphics(GRAPHICS.miscellaneous, miscellaneous),
  ];
  return [...access(0x04, 0x07, 2, 0x00, 0x04), ...steps, ...access(0x03, 0x03, 0, 0x10, 0x0e)];
}

export function saveFont() {
  return withFontPlane([save(GRAPHICS_SEGMENT, 0, 256 * BYTES_PER_GLYPH)]);
}

export function saveVideoData() {
  const { videoMode, crtcPort, lastRow, characterHeight } = DATA_AREA;
  return [
    save(LOW_MEMORY, videoMode, crtcPort + 2 - videoMode),
    save(LOW_MEMORY, lastRow, characterHeight + 2 - lastRow),
  ];
}
