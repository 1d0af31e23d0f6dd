// Reconciles a search result with the edits and pins made since the search started.
import type { KeyRect } from "anyswipe";
import { hasSameRect } from "../../edit/geometry.ts";
import type { LetterKey } from "../../pins.ts";

const formatLabel = ({ letter, also = "" }: LetterKey) => letter + also;

const copyLabel = ({ letter, also }: LetterKey, { cx, cy, rx, ry }: KeyRect): LetterKey => ({
  letter,
  ...(also && { also }),
  ...{ cx, cy, rx, ry },
});

/** Whether the lists pair up one to one under `matches`. */
function canPair(
  a: readonly LetterKey[],
  b: readonly LetterKey[],
  matches: (a: LetterKey, b: LetterKey) => boolean,
): boolean {
  const unmatched = new Set(b);
  for (const key of a) {
    const match = [...unmatched].find((other) => matches(key, other));
    if (!match) return false;
    unmatched.delete(match);
  }
  return unmatched.size === 0;
}

const hasSameLabel = (a: LetterKey, b: LetterKey) => formatLabel(a) === formatLabel(b);

/** Whether both have the same rectangles and the same labels, in any assignment. */
export function isPermutation(a: readonly LetterKey[], b: readonly LetterKey[]): boolean {
  return canPair(a, b, hasSameRect) && canPair(a, b, hasSameLabel);
}

export function isSameArrangement(a: readonly LetterKey[], b: readonly LetterKey[]): boolean {
  return canPair(a, b, (key, other) => hasSameRect(key, other) && hasSameLabel(key, other));
}

/** `result` with each pinned letter swapped back to the rectangle that it is pinned on. */
export function enforcePins(
  result: readonly LetterKey[],
  pinnedKeys: readonly LetterKey[],
): LetterKey[] {
  const keys = [...result];
  const lockedIndices = new Set<number>();
  const findUnlocked = (matches: (key: LetterKey) => boolean) =>
    keys.findIndex((key, index) => !lockedIndices.has(index) && matches(key));
  for (const pinnedKey of pinnedKeys) {
    const targetIndex = findUnlocked((key) => hasSameRect(key, pinnedKey));
    const sourceIndex = findUnlocked((key) => hasSameLabel(key, pinnedKey));
    const [target, source] = [keys[targetIndex], keys[sourceIndex]];
    if (!target || !source) continue;
    lockedIndices.add(targetIndex);
    if (hasSameLabel(target, pinnedKey)) continue;
    keys[targetIndex] = copyLabel(source, target);
    keys[sourceIndex] = copyLabel(target, source);
  }
  return keys;
}
