/** Whether two arrays have identical items. Cached results are keyed by arrays of their inputs. */
export function hasSameItems(a: readonly unknown[], b: readonly unknown[]): boolean {
  return a === b || (a.length === b.length && a.every((item, index) => item === b[index]));
}
