import type { LayoutJson, Point } from "anyswipe";
import { qwerty } from "../../../tests/support/package.ts";
import { createRandomLayout } from "../../../tests/support/swipes.ts";

/** Alternates between QWERTY with the M key moved progressively further, and a random layout. */
export function createLayoutSequence(count: number): LayoutJson[] {
  return Array.from({ length: count }, (_, i) => {
    if (i % 2 === 1) return createRandomLayout(i);
    const keys = qwerty.keys.map((key) =>
      key.letter === "m" ? { ...key, cx: key.cx + (0.1 * i) / count } : key,
    );
    return { name: "dragged", aspect: qwerty.aspect, keys };
  });
}

const columnCount = 20;
const rowCount = 15;

/** Maps a point on QWERTY to the block of 10 by 3 keys at the center of the large layout. */
export function mapToLargeLayout({ x, y, t }: Point): Point {
  return { x: (5 + 10 * x) / columnCount, y: (6 + 3 * y) / rowCount, t };
}

/** Creates 256 keys: QWERTY, between rows of distinct letters or of a to z repeated. */
export function createLargeLayout(extraLetters: "distinct" | "repeated"): LayoutJson {
  const size = { rx: 0.5 / columnCount, ry: 0.5 / rowCount };
  const keys = qwerty.keys.map(({ letter, cx, cy }) => {
    const { x, y } = mapToLargeLayout({ x: cx, y: cy, t: 0 });
    return { letter, cx: x, cy: y, ...size };
  });
  for (let i = 0; keys.length < 256; i++) {
    const row = Math.floor(i / columnCount);
    keys.push({
      letter: String.fromCodePoint(extraLetters === "distinct" ? 0x4e00 + i : 0x61 + (i % 26)),
      cx: ((i % columnCount) + 0.5) / columnCount,
      cy: (row + (row < 6 ? 0.5 : 3.5)) / rowCount,
      ...size,
    });
  }
  const aspect = ((qwerty.aspect ?? 1) * (columnCount / 10)) / (rowCount / 3);
  return { name: `large-${extraLetters}`, aspect, keys };
}
