// The program's part of memory at one moment. Code is followed in these and not in the file, which may be packed.
import { PARAGRAPH } from '../../bios/dos/allocator.ts';
import { sameBytes } from '../../roms/bytes.ts';

const PAGE = 0x1000;

/** It is plain data. Offsets count from the first byte that DOS loaded. */
export interface Image {
  /** The image was loaded at this segment, which its far pointers include. */
  readonly segment: number;
  readonly size: number;
  /** A program that keeps rewriting itself has many images, so they share the pages that did not change. */
  readonly pages: readonly Uint8Array[];
}

export function copyImage(ram: Uint8Array, segment: number, size: number, earlier?: Image): Image {
  const bytes = ram.subarray(segment * PARAGRAPH, segment * PARAGRAPH + size);
  const pages = Array.from({ length: Math.ceil(size / PAGE) }, (_, index) => {
    const page = bytes.subarray(index * PAGE, (index + 1) * PAGE);
    return earlier && sameBytes(earlier.pages[index], page) ? earlier.pages[index] : page.slice();
  });
  return { segment, size, pages };
}

/** Gives 0 outside the image. */
export function byteAt({ pages }: Image, offset: number): number {
  return pages[Math.floor(offset / PAGE)]?.[offset % PAGE] ?? 0;
}
