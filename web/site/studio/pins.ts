import type { LayoutJson } from "anyswipe";
import type { Pin } from "../common/storage/studio-drafts.ts";

export type LetterKey = LayoutJson["keys"][number];

export function listPinnedKeys({ keys }: LayoutJson, pinned: ReadonlySet<number>): LetterKey[] {
  return keys.filter((_, index) => pinned.has(index));
}

/**
 * The indices in `layout.keys` of the pins' letters. A repeated letter resolves to its nearest key.
 */
export function resolvePins({ keys }: LayoutJson, pins: readonly Pin[]): Set<number> {
  const indices = new Set<number>();
  for (const { letter, cx, cy } of pins) {
    const [nearest] = keys
      .map((key, index) => ({ key, index, distance: Math.hypot(key.cx - cx, key.cy - cy) }))
      .filter(({ key, index }) => key.letter === letter && !indices.has(index))
      .sort((a, b) => a.distance - b.distance);
    if (nearest) indices.add(nearest.index);
  }
  return indices;
}
