/** A linear axis whose ends are round numbers. */
export interface Scale {
  ticks: number[];
  /** From 0 at the first tick to 1 at the last. */
  toFraction(value: number): number;
}

const targetIntervalCount = 5;

/** Covers 0 and all of `values`. */
export function createScale(values: (number | null)[]): Scale {
  const numbers = values.filter((value) => value !== null);
  const min = numbers.reduce((a, b) => Math.min(a, b), 0);
  const max = numbers.reduce((a, b) => Math.max(a, b), 0);
  const roughStep = (max - min || 0.05) / targetIntervalCount;
  const magnitude = 10 ** Math.floor(Math.log10(roughStep));
  const step = magnitude * ([1, 2, 5].find((factor) => factor * magnitude >= roughStep) ?? 10);
  const firstIndex = Math.floor(min / step);
  const intervalCount = Math.max(Math.ceil(max / step) - firstIndex, 1);
  return {
    ticks: Array.from({ length: intervalCount + 1 }, (_, index) => (firstIndex + index) * step),
    toFraction: (value) => (value / step - firstIndex) / intervalCount,
  };
}

export function formatTick(value: number): string {
  return value.toLocaleString("en", { maximumSignificantDigits: 4 }).replace("-", "−");
}
