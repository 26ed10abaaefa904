export interface Sample {
  readonly counts: Readonly<Record<string, number>>;
  readonly total: number;
  readonly weight: number;
}

/** Gives the cost of each unit that best explains the samples' totals, by weighted least squares. */
export function fitCosts(samples: readonly Sample[]): Record<string, number> {
  const units = [...new Set(samples.flatMap(({ counts }) => Object.keys(counts)))];
  const rows = samples.map(({ counts, total }) => [...units.map((unit) => counts[unit] ?? 0), total]);
  const product = (one: number, other: number): number =>
    rows.reduce((sum, row, index) => sum + samples[index].weight * row[one] * row[other], 0);
  const equations = units.map((_, one) => rows[0].map((_, other) => product(one, other)));
  // The normal equations are positive definite, so elimination needs no exchange of rows.
  for (const [pivot, pivotRow] of equations.entries()) {
    for (const row of equations) {
      const factor = row === pivotRow ? 0 : row[pivot] / pivotRow[pivot];
      for (const column of row.keys()) row[column] -= factor * pivotRow[column];
    }
  }
  return Object.fromEntries(
    units.map((unit, index) => [unit, equations[index][units.length] / equations[index][index]]),
  );
}
