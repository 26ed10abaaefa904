/** The options of a sweep over many cases, or of any other test that takes more than about five seconds. */
export const SWEEP = { tags: ['sweep'] };
