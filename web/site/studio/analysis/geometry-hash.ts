import type { LayoutJson } from "anyswipe";

/** Serializes what affects decoding, so that layouts differing only in metadata compare equal. */
export function serializeGeometry({ keys, aspect }: LayoutJson): string {
  // Parsing a layout rounds its coordinates, which must not change the result.
  const formatCoordinate = (value: number) => value.toFixed(4);
  const keyTuples = keys.map(({ letter, also, cx, cy, rx, ry }) => [
    letter,
    also ?? "",
    ...[cx, cy, rx, ry].map(formatCoordinate),
  ]);
  return JSON.stringify([formatCoordinate(aspect ?? 0), keyTuples]);
}

/** The 32-bit FNV-1a hash of `serializeGeometry`, which is stored with each typing test result. */
export function hashGeometry(layout: LayoutJson): number {
  const bytes = new TextEncoder().encode(serializeGeometry(layout));
  return bytes.reduce((hash, byte) => Math.imul(hash ^ byte, 0x01000193), 0x811c9dc5);
}
