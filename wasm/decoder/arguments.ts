// Runtime validation of API arguments, for callers without TypeScript. `name` is the parameter's
// name.
import { maxExtraWordCount } from "./limits.ts";

export function requireString(value: string, name: string): string {
  if (typeof value !== "string") throw new Error(`${name} must be a string, got ${typeof value}`);
  return value.toWellFormed();
}

export function requireNumber(value: number, name: string): number {
  if (!Number.isFinite(value))
    throw new Error(`${name} must be a finite number, got ${String(value)}`);
  return value;
}

export function requireInteger(value: number, name: string, min: number, max: number): number {
  if (!Number.isInteger(value) || value < min || value > max) {
    throw new Error(`${name} must be an integer from ${min} to ${max}, got ${String(value)}`);
  }
  return value;
}

export function requireArray<T>(
  value: readonly T[],
  name: string,
  minLength: number,
  maxLength: number,
): T[] {
  if (!Array.isArray(value)) throw new Error(`${name} must be an array, got ${typeof value}`);
  if (value.length < minLength || value.length > maxLength) {
    throw new Error(`${name} must have ${minLength} to ${maxLength} items, got ${value.length}`);
  }
  return [...value]; // a hole becomes undefined
}

export function requireExtraWords(words: readonly string[]): string[] {
  return requireArray(words, '"extraWords"', 0, maxExtraWordCount).map((word, index) =>
    requireString(word, `"extraWords"[${index}]`),
  );
}
