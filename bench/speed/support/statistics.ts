/** Returns the nearest-rank percentile for `fraction` in (0, 1], or NaN if there are no values. */
export function computePercentile(values: readonly number[] | undefined, fraction: number): number {
  const sorted = (values ?? []).toSorted((a, b) => a - b);
  return sorted[Math.ceil(fraction * sorted.length) - 1] ?? Number.NaN;
}

export const computeMedian = (values: readonly number[] | undefined) =>
  computePercentile(values, 0.5);

export const computeSum = (values: readonly number[]) => values.reduce((a, b) => a + b, 0);

export async function measureMs(operation: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await operation();
  return performance.now() - start;
}

/** Runs `operation` `count` times sequentially, and returns the results. */
export async function runRepeatedly<T>(count: number, operation: () => Promise<T>): Promise<T[]> {
  const results: T[] = [];
  while (results.length < count) results.push(await operation());
  return results;
}
