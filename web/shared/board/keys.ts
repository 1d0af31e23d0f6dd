import type { KeyRect, Layout } from "../../../wasm/decoder/index.ts";

/** A displayed key. Function keys that the layout lacks are added below its frame, at y > 1. */
export type Key = KeyRect & ({ letter: string; also?: string } | FunctionKey) & KeyDigits;

interface KeyDigits {
  /** The digits that a long press offers. */
  digits?: string;
}

interface FunctionKey {
  action: string;
  text?: string;
  /** The text that it types in the current language, overriding its action's default. */
  localizedText?: string;
  /** Its visible label, if that differs from the text that it types. */
  label?: string;
  /** Its accessible name or a `LabelName`. Defaults to the label that is named as its action. */
  name?: string;
}

export interface Board {
  keys: Key[];
  /** The frame's width over its height. */
  aspect: number;
  /** The board's height as a multiple of the frame's: more than 1 if a function row was added. */
  height: number;
  /** The key pitch, if it differs from the layout's. */
  pitch?: Position;
}

/** The keys of the added function row, from left to right. */
const defaultFunctionKeys = [
  { action: "symbols", relativeWidth: 1.8 },
  { action: "shift", relativeWidth: 1.5 },
  { action: "comma", relativeWidth: 1.5 },
  { action: "space", relativeWidth: 5 },
  { action: "period", relativeWidth: 1.5 },
  { action: "backspace", relativeWidth: 1.5 },
  { action: "enter", relativeWidth: 2 },
];

/** A row of less total width is centered and not stretched, so that one key does not fill it. */
const minRowWidth = 6;

const actionText: ReadonlyMap<string, string> = new Map([
  ["comma", ","],
  ["period", "."],
  ["space", " "],
]);

/** Returns undefined for a letter key. */
export const getKeyAction = (key: Key) => ("action" in key ? key.action : undefined);

/** Returns the text that a tap on `key` types, if any. */
export function getKeyText(key: Key): string | undefined {
  if ("letter" in key) return key.letter;
  return key.localizedText ?? (key.action === "text" ? key.text : actionText.get(key.action));
}

/** As a fraction of the board's width. */
const functionRowHeight = 0.125;

/** Finds space for one key at the bottom left of the frame, which avoids adding a row. */
function findFreeCorner(keys: readonly Key[], pitch: Position): KeyRect | undefined {
  const ry = pitch.y / 2;
  const bottomRow = keys.filter((key) => key.cy + key.ry > 1 - 1.9 * ry);
  const freeWidth = Math.min(1.5 * pitch.x, ...bottomRow.map((key) => key.cx - key.rx));
  return freeWidth < pitch.x ? undefined : { cx: freeWidth / 2, cy: 1 - ry, rx: freeWidth / 2, ry };
}

/** Adds the function keys that `layout` lacks. `withSymbols` includes the symbol page's key. */
export function arrangeBoard(layout: Layout, withSymbols = false): Board {
  const aspect = layout.aspect ?? layout.defaultAspect;
  const keys: Key[] = [...layout.keys, ...(layout.function_keys ?? [])];
  const hasAction = (action: string) =>
    keys.some((key) =>
      actionText.has(action)
        ? getKeyText(key) === actionText.get(action)
        : getKeyAction(key) === action,
    );
  const row = defaultFunctionKeys.filter(
    ({ action }) => !hasAction(action) && (withSymbols || action !== "symbols"),
  );
  if (row.length === 0) return { keys, aspect, height: 1 };
  const corner =
    row.length === 1 && row[0]?.action === "symbols" && findFreeCorner(keys, layout.pitch);
  if (corner) return { keys: [...keys, { action: "symbols", ...corner }], aspect, height: 1 };

  const ry = (functionRowHeight * aspect) / 2;
  return { keys: [...keys, ...spreadRow(row, 1 + ry, ry)], aspect, height: 1 + 2 * ry };
}

/** Positions `row` across the board at the height `cy`, each key by its `relativeWidth`. */
export function spreadRow<Spec extends { relativeWidth: number }>(
  row: readonly Spec[],
  cy: number,
  ry: number,
): (Omit<Spec, "relativeWidth"> & KeyRect)[] {
  const rowWidth = row.reduce((sum, { relativeWidth }) => sum + relativeWidth, 0);
  const total = Math.max(rowWidth, minRowWidth);
  let left = (1 - rowWidth / total) / 2;
  return row.map(({ relativeWidth, ...key }) => {
    const rx = relativeWidth / total / 2;
    left += 2 * rx;
    return { ...key, cx: left - rx, cy, rx, ry };
  });
}

export interface Position {
  x: number;
  y: number;
}

/** Returns the distance from a point to a key's rectangle, in key pitches. */
export function computeDistanceToKey(key: KeyRect, { x, y }: Position, pitch: Position): number {
  return Math.hypot(
    Math.max(Math.abs(x - key.cx) - key.rx, 0) / pitch.x,
    Math.max(Math.abs(y - key.cy) - key.ry, 0) / pitch.y,
  );
}

/** Returns the topmost key under `point`, or else the nearest within 0.6 key pitches. */
export function findKeyAt(keys: readonly Key[], point: Position, pitch: Position): Key | undefined {
  let nearest: Key | undefined;
  let maxDistance = 0.6;
  for (const key of keys) {
    const distance = computeDistanceToKey(key, point, pitch);
    if (distance <= maxDistance) [nearest, maxDistance] = [key, distance];
  }
  return nearest;
}

/** Makes a combining mark or a zero-width non-joiner visible. */
export function formatKeyLabel(text: string): string {
  return text === "\u200c" ? "‹|›" : text.replace(/^\p{M}/u, "◌$&");
}

/** Korean has no capitals. Its shift key selects a key's tense consonant or second vowel. */
export function findShiftedLetter(key: Key): string | undefined {
  return "letter" in key && /^\p{Script=Hangul}/u.test(key.letter) ? key.also?.[0] : undefined;
}
