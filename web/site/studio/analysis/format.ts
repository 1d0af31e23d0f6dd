import type { Score } from "anyswipe/tools";

export function formatPercent(fraction: number, digits = 1): string {
  return `${(100 * fraction).toFixed(digits)}%`;
}

export function formatErrorInterval({ error_low, error_high }: Score): string {
  return `${(100 * error_low).toFixed(1)} to ${formatPercent(error_high)}`;
}

export function formatCount(value: number): string {
  return value.toLocaleString("en");
}
