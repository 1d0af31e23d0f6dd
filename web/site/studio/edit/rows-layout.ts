// Applies edited rows to a board, preserving what the rows do not express.
import { getKeyAction } from "../../../shared/board/keys.ts";
import { type EditableKey, type EditableLayout, getRect, type Vector } from "./editable-layout.ts";
import { findFreeRect, hasSameRect, keysOverlap, reframeBoard } from "./geometry.ts";
import { type Cell, getCellSize, getSymbol, type Row, splitIntoRows } from "./rows-text.ts";

/** The keyboard adds these in a row of its own if the layout lacks them. */
const defaultActions = ["symbols", "shift", "space", "backspace", "enter"];
/** The minimum width, in cells, to which a function key is clipped before it is displaced. */
const minFunctionKeyWidth = 0.7;
/** The change in width, as a fraction of the frame, below which the frame is not resized. */
const tolerance = 1e-3;

export interface RowsResult {
  board: EditableLayout;
  /** Default function keys that no longer fit, and that the keyboard supplies instead. */
  removedActions: string[];
}

const hasSameGaps = (a: readonly Cell[], b: readonly Cell[]) =>
  a.length === b.length && a.every((cell, index) => !cell === !b[index]);

const getMaxLength = (rows: readonly Cell[][]) => Math.max(...rows.map(({ length }) => length));

/** For each new row, the old row that it replaces: by index, or else by shared symbols. */
function matchRows(oldRows: readonly Row[], rows: readonly Cell[][]): (Row | undefined)[] {
  if (oldRows.length === rows.length) return [...oldRows];
  const unmatched = new Set(oldRows);
  return rows.map((cells) => {
    const symbols = new Set(cells.map((key) => key && getSymbol(key)));
    const match = [...unmatched].find((row) => {
      const keys = row.cells.filter((key) => key !== undefined);
      return 2 * keys.filter((key) => symbols.has(getSymbol(key))).length > keys.length;
    });
    if (match) unmatched.delete(match);
    return match;
  });
}

/**
 * A row whose gaps are unchanged reuses its rectangles. Any other is centered on a uniform grid.
 */
function layOutRow({ cells, cy }: Row, oldRow: Row | undefined, cellSize: Vector): EditableKey[] {
  const isReused = oldRow && hasSameGaps(cells, oldRow.cells);
  return cells.flatMap((key, index) => {
    if (!key) return [];
    const oldKey = isReused && oldRow.cells[index];
    if (oldKey) return { ...key, ...getRect(oldKey), cy: oldKey.cy + (cy - oldRow.cy) };
    const cx = 0.5 + (index + 0.5 - cells.length / 2) * cellSize.x;
    return { ...key, cx, cy, rx: cellSize.x / 2, ry: cellSize.y / 2 };
  });
}

/** The widest part of `key` that no obstacle covers, or undefined if that is under `minWidth`. */
function clipKey(
  key: EditableKey,
  obstacles: readonly EditableKey[],
  pitch: Vector,
  minWidth: number,
) {
  const blockers = obstacles.filter((other) => keysOverlap(key, other, pitch));
  if (blockers.length === 0) return key;
  const spans = [key.cx - key.rx, ...blockers.map(({ cx, rx }) => cx + rx)].map((left) => {
    const blockersToRight = blockers.filter(({ cx, rx }) => cx + rx > left);
    const right = Math.min(key.cx + key.rx, ...blockersToRight.map(({ cx, rx }) => cx - rx));
    return { ...key, cx: (left + right) / 2, rx: (right - left) / 2 };
  });
  return spans.sort((a, b) => b.rx - a.rx).find(({ rx }) => 2 * rx >= minWidth);
}

/** Half the new frame's width, in units of the old frame, whose center is unchanged. */
function measureHalfWidth(keys: readonly EditableKey[], gridWidth: number): number {
  const halfWidth = Math.max(gridWidth / 2, ...keys.map(({ cx, rx }) => Math.abs(cx - 0.5) + rx));
  return Math.abs(halfWidth - 0.5) < tolerance ? 0.5 : halfWidth;
}

export function applyRows(board: EditableLayout, cellRows: readonly Cell[][]): RowsResult {
  const oldRows = splitIntoRows(board);
  const oldCellRows = oldRows.map(({ cells }) => cells);
  const matches = matchRows(oldRows, cellRows);
  const [oldColumnCount, columnCount] = [getMaxLength(oldCellRows), getMaxLength(cellRows)];
  const cellSize = getCellSize(board);
  cellSize.x = Math.min(cellSize.x, 1 / oldColumnCount);

  const top = oldRows[0]?.cy ?? cellSize.y / 2;
  const rows = cellRows.map((cells, index) => {
    const oldCy = cellRows.length === oldRows.length ? oldRows[index]?.cy : undefined;
    return { cells, cy: oldCy ?? top + index * cellSize.y };
  });
  const keys = rows.flatMap((row, index) => layOutRow(row, matches[index], cellSize));
  const otherKeys = board.keys.filter((key) => !getSymbol(key));
  const isRelabeling =
    rows.length === oldRows.length &&
    cellRows.every((cells, index) => hasSameGaps(cells, oldCellRows[index] ?? []));
  if (isRelabeling)
    return { board: { ...board, keys: [...keys, ...otherKeys] }, removedActions: [] };

  const gridWidth = columnCount === oldColumnCount ? 1 : columnCount * cellSize.x;
  const halfWidth = measureHalfWidth(keys, gridWidth);
  const bottomShift = (rows.at(-1)?.cy ?? 0) - (oldRows.at(-1)?.cy ?? 0);
  const moveWithRow = (key: EditableKey): EditableKey => {
    const index = matches.findIndex((row) => row && Math.abs(row.cy - key.cy) < cellSize.y / 2);
    const [row, oldRow] = [rows[index], matches[index]];
    const defaultShift = key.cy < top - cellSize.y / 2 ? 0 : bottomShift;
    const cy = key.cy + (row && oldRow ? row.cy - oldRow.cy : defaultShift);
    // A key at the frame's edge moves with it, and a key that the edge passes is pushed inwards.
    const rx = Math.min(key.rx, halfWidth);
    const isAtEdge = Math.abs(key.cx - 0.5) + key.rx > 0.5 - cellSize.x / 4;
    const distance = Math.abs(key.cx - 0.5) + (isAtEdge ? halfWidth - 0.5 : 0);
    const offset = Math.min(Math.max(distance, 0), halfWidth - rx);
    return { ...key, cx: 0.5 + Math.sign(key.cx - 0.5) * offset, cy, rx };
  };

  const displacedKeys: EditableKey[] = [];
  const isUnmoved = (key: EditableKey) => board.keys.some((oldKey) => hasSameRect(key, oldKey));
  for (const key of otherKeys.map(moveWithRow)) {
    // Overlaps that existed before this edit are preserved.
    const obstacles = keys.filter((other) => !isUnmoved(key) || !isUnmoved(other));
    const clipped =
      key.cy > 0 && clipKey(key, obstacles, cellSize, minFunctionKeyWidth * cellSize.x);
    if (clipped) keys.push(clipped);
    else displacedKeys.push(key);
  }

  const frameTop = Math.min(0, ...keys.map(({ cy, ry }) => cy - ry));
  const frameBottom = Math.max(1 + bottomShift, ...keys.map(({ cy, ry }) => cy + ry));
  const resized = reframeBoard(
    { ...board, keys, pitch: cellSize },
    [0.5 - halfWidth, 0.5 + halfWidth],
    [frameTop, frameBottom],
  );
  // The board fills the screen's width whatever its column count, so rows retain their height.
  return insertDisplacedKeys(
    { ...resized, aspect: board.aspect / (frameBottom - frameTop) },
    displacedKeys,
  );
}

function insertDisplacedKeys(
  initialBoard: EditableLayout,
  displacedKeys: readonly EditableKey[],
): RowsResult {
  let board = initialBoard;
  const removedActions = new Set<string>();
  for (const key of displacedKeys) {
    const action = getKeyAction(key) ?? "";
    if (defaultActions.includes(action)) {
      removedActions.add(action);
    } else {
      const freeSpace = findFreeRect(board);
      board = {
        ...freeSpace.board,
        keys: [...freeSpace.board.keys, { ...key, ...freeSpace.rect }],
      };
    }
  }
  return { board, removedActions: [...removedActions] };
}
