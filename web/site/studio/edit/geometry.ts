import type { KeyRect } from "anyswipe";
import { type EditableKey, type EditableLayout, getRect, type Vector } from "./editable-layout.ts";

// The next four constants are lengths in key pitches.
export const gridStep = 0.25;
const minKeySize = 0.25;
const snapDistance = 0.12;
const overlapTolerance = 0.02;

export type Corner = "top-left" | "bottom-right";
type Axis = "x" | "y";
type Span = [start: number, end: number];

const clamp = (value: number, min: number, max: number) => Math.min(Math.max(value, min), max);

function getSpan({ cx, cy, rx, ry }: KeyRect, axis: Axis): Span {
  return axis === "x" ? [cx - rx, cx + rx] : [cy - ry, cy + ry];
}

function replaceSpans(key: EditableKey, computeSpan: (axis: Axis) => Span): EditableKey {
  const [[left, right], [top, bottom]] = [computeSpan("x"), computeSpan("y")];
  const [cx, cy] = [clamp((left + right) / 2, 0, 1), clamp((top + bottom) / 2, 0, 1)];
  return { ...key, cx, cy, rx: (right - left) / 2, ry: (bottom - top) / 2 };
}

/** Snaps `shift` so that one of `edges` meets a key or frame edge, or else to the grid step. */
function snapShift(
  board: EditableLayout,
  key: EditableKey,
  axis: Axis,
  edges: number[],
  shift: number,
): number {
  const pitch = board.pitch[axis];
  const lines = [
    0,
    1,
    ...board.keys.flatMap((other) => (other === key ? [] : getSpan(other, axis))),
  ];
  const [nearest] = lines
    .flatMap((line) => edges.map((edge) => line - edge))
    .filter((to) => Math.abs(to - shift) < snapDistance * pitch)
    .sort((a, b) => Math.abs(a - shift) - Math.abs(b - shift));
  return nearest ?? Math.round(shift / (gridStep * pitch)) * gridStep * pitch;
}

/** Returns `key` translated by `delta`, clamped to the board. */
export function moveKey(
  board: EditableLayout,
  key: EditableKey,
  delta: Vector,
  shouldSnap: boolean,
): EditableKey {
  return replaceSpans(key, (axis) => {
    const [start, end] = getSpan(key, axis);
    if (delta[axis] === 0) return [start, end];
    const requestedShift = shouldSnap
      ? snapShift(board, key, axis, [start, end], delta[axis])
      : delta[axis];
    const shift = clamp(requestedShift, -start, 1 - end);
    return [start + shift, end + shift];
  });
}

export function resizeKey(
  board: EditableLayout,
  key: EditableKey,
  corner: Corner,
  delta: Vector,
  shouldSnap: boolean,
): EditableKey {
  return replaceSpans(key, (axis) => {
    const [start, end] = getSpan(key, axis);
    if (delta[axis] === 0) return [start, end];
    const minSize = Math.min(minKeySize * board.pitch[axis], end - start);
    const edge = corner === "top-left" ? start : end;
    const to = edge + (shouldSnap ? snapShift(board, key, axis, [edge], delta[axis]) : delta[axis]);
    if (corner === "top-left") return [clamp(to, 0, end - minSize), end];
    return [start, clamp(to, start + minSize, 1)];
  });
}

/** Moves the right and bottom edges of `key` by `delta`, and shifts it to stay on the board. */
export function growKey(board: EditableLayout, key: EditableKey, delta: Vector): EditableKey {
  return replaceSpans(key, (axis) => {
    const [start, end] = getSpan(key, axis);
    if (delta[axis] === 0) return [start, end];
    const size = clamp(end - start + delta[axis], minKeySize * board.pitch[axis], 1);
    const from = Math.min(start, 1 - size);
    return [from, from + size];
  });
}

/** Whether the rectangles are equal, within the rounding that parsing a layout applies. */
export function hasSameRect(a: KeyRect, b: KeyRect): boolean {
  return (["cx", "cy", "rx", "ry"] as const).every((field) => Math.abs(a[field] - b[field]) < 1e-4);
}

export function keysOverlap(a: KeyRect, b: KeyRect, pitch: Vector): boolean {
  return (
    a.rx + b.rx - Math.abs(a.cx - b.cx) > overlapTolerance * pitch.x &&
    a.ry + b.ry - Math.abs(a.cy - b.cy) > overlapTolerance * pitch.y
  );
}

/** Returns both keys with their rectangles exchanged. */
export function swapRects(a: EditableKey, b: EditableKey): [EditableKey, EditableKey] {
  return [
    { ...a, ...getRect(b) },
    { ...b, ...getRect(a) },
  ];
}

/** The nearest key in a direction, such as {x: 1, y: 0}. */
export function findNeighbor({ keys, pitch }: EditableLayout, key: EditableKey, direction: Vector) {
  const candidates = keys.flatMap((other) => {
    const [x, y] = [(other.cx - key.cx) / pitch.x, (other.cy - key.cy) / pitch.y];
    const [along, across] = [
      x * direction.x + y * direction.y,
      Math.abs(x * direction.y + y * direction.x),
    ];
    return along > 0.1 && across <= along + 0.1 ? [{ other, cost: along + 2 * across }] : [];
  });
  return candidates.sort((a, b) => a.cost - b.cost)[0]?.other;
}

/**
 * Rescales `board` to the frame spanning `x` and `y` of its current one. Spans can exceed [0, 1].
 */
export function reframeBoard(board: EditableLayout, x: Span, y: Span): EditableLayout {
  const [width, height] = [x[1] - x[0], y[1] - y[0]];
  return {
    aspect: (board.aspect * width) / height,
    pitch: { x: board.pitch.x / width, y: board.pitch.y / height },
    keys: board.keys.map((key) => ({
      ...key,
      cx: (key.cx - x[0]) / width,
      cy: (key.cy - y[0]) / height,
      rx: key.rx / width,
      ry: key.ry / height,
    })),
  };
}

export const appendRow = (board: EditableLayout) =>
  reframeBoard(board, [0, 1], [0, 1 + board.pitch.y]);
export const appendColumn = (board: EditableLayout) =>
  reframeBoard(board, [0, 1 + board.pitch.x], [0, 1]);

/** Crops `board` to the bounding box of its keys. */
export function trimMargins(board: EditableLayout): EditableLayout {
  const computeExtent = (axis: Axis): Span => {
    const edges = board.keys.flatMap((key) => getSpan(key, axis));
    return [Math.min(...edges), Math.max(...edges)];
  };
  return reframeBoard(board, computeExtent("x"), computeExtent("y"));
}

/** Finds the first free rectangle of one key pitch, and adds a row to `board` if there is none. */
export function findFreeRect(board: EditableLayout): { board: EditableLayout; rect: KeyRect } {
  const { keys, pitch } = board;
  const listStarts = (axis: Axis) =>
    [...new Set([0, ...keys.flatMap((key) => getSpan(key, axis))])]
      .filter(
        (start) => start >= -1e-3 && start + pitch[axis] <= 1 + overlapTolerance * pitch[axis],
      )
      .sort((a, b) => a - b);
  const [rx, ry] = [pitch.x / 2, pitch.y / 2];
  const lefts = listStarts("x");
  for (const top of listStarts("y")) {
    for (const left of lefts) {
      const rect = { cx: left + rx, cy: top + ry, rx, ry };
      if (!keys.some((key) => keysOverlap(key, rect, pitch))) return { board, rect };
    }
  }
  const extendedBoard = appendRow(board);
  const halfHeight = extendedBoard.pitch.y / 2;
  return {
    board: extendedBoard,
    rect: { cx: Math.min(rx, 0.5), cy: 1 - halfHeight, rx, ry: halfHeight },
  };
}
