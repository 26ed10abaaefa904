/** The options of a long run over many cases. `npm run test:sweeps` runs such tests, and `npm test` runs the rest. */
export const SWEEP = { tags: ['sweep'] };
