// Where SCRAMBLE.EXE has just finished a step of drawing and goes on with no delay loop or look at the keyboard. The port
// pauses at the same moments. These are offsets in the image, once it has unpacked itself.
export const STEP_ENDS = {
  loadingMessage: 0x437b,
  loadingDot: 0x44b5,
  blackScreen: 0x13d,
  blueScreen: 0x145,
  backdrop: 0x205c,
  firstRowTile: 0x20a7,
  /** The intro's frames are timed by a counted loop, which makes no call. */
  slideFrame: 0xbeaa,
  beforeSquares: 0x2f88,
  squareCleared: 0x2f0f,
  handShown: 0x109a,
  blankEchoed: 0x9416,
} as const;
