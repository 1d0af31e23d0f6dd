import type { KeyRect, Layout } from "anyswipe";
import { arrangeBoard, type Key } from "../../../shared/board/keys.ts";

/** `isPinned` is stored on the key, so that a pin survives edits that reorder the keys. */
export type EditableKey = Key & { isPinned?: boolean };

export interface Vector {
  x: number;
  y: number;
}

/**
 * The editor's model of a layout, named `board` in variables. Letter keys precede function keys.
 */
export interface EditableLayout {
  keys: readonly EditableKey[];
  aspect: number;
  pitch: Vector;
}

export function toEditableLayout(
  layout: Layout,
  pinnedIndices: ReadonlySet<number>,
): EditableLayout {
  const letters = layout.keys.map((key, index) => ({ ...key, isPinned: pinnedIndices.has(index) }));
  const keys = [...letters, ...(layout.function_keys ?? [])];
  return { keys, aspect: arrangeBoard(layout).aspect, pitch: layout.pitch };
}

const roundCoordinate = (value: number) => Math.round(value * 1e5) / 1e5;

export const getRect = ({ cx, cy, rx, ry }: KeyRect): KeyRect => ({ cx, cy, rx, ry });

function normalizeKey<T extends EditableKey>({ isPinned, ...key }: T) {
  const [cx, cy] = [roundCoordinate(key.cx), roundCoordinate(key.cy)];
  const clampRadius = (size: number) => Math.min(Math.max(roundCoordinate(size), 0.001), 1);
  return { ...key, cx, cy, rx: clampRadius(key.rx), ry: clampRadius(key.ry) };
}

/** Converts `board` to a layout. `orderedKeys` is in the order that `toEditableLayout` gives. */
export function fromEditableLayout(board: EditableLayout, base: Layout) {
  const letters = board.keys.filter((key) => "letter" in key);
  const actions = board.keys.filter((key) => "action" in key);
  const { function_keys, letters: alphabet, ...rest } = base;
  const layout: Layout = {
    ...rest,
    aspect: roundCoordinate(Math.min(Math.max(board.aspect, 0.01), 100)),
    pitch: board.pitch,
    keys: letters.map(normalizeKey),
    ...(actions.length > 0 && { function_keys: actions.map(normalizeKey) }),
  };
  const pinnedIndices = letters.flatMap((key, index) => (key.isPinned ? [index] : []));
  return { layout, pinnedIndices, orderedKeys: [...letters, ...actions] as EditableKey[] };
}

export function getKeyName(key: Key): string {
  if ("letter" in key) return key.letter;
  return key.action === "text" ? (key.text ?? "text") : key.action;
}

/** Whether the boards have equal keys, in any order. */
export function hasSameKeys(a: EditableLayout, b: EditableLayout): boolean {
  const serializeKeys = ({ keys }: EditableLayout) =>
    keys
      .map((key) => JSON.stringify(key))
      .sort()
      .join();
  return serializeKeys(a) === serializeKeys(b);
}
