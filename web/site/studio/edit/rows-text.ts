// The text of the "Rows of letters" box: one character for each key, from left to right.
import type { KeyRect } from "anyswipe";
import { getKeyText } from "../../../shared/board/keys.ts";
import { maxLayoutKeyCount } from "../../../shared/limits.ts";
import type { EditableKey, EditableLayout, Vector } from "./editable-layout.ts";

export const gapSymbol = "_";

/** A key, or undefined for a gap of one cell. */
export type Cell = EditableKey | undefined;

export interface Row {
  cy: number;
  cells: Cell[];
}

/** The key's character in the text. Undefined for a key that rows cannot express, such as shift. */
export function getSymbol(key: EditableKey): string | undefined {
  const text = getKeyText(key) ?? "";
  return /^\S$/u.test(text) && text !== gapSymbol ? text : undefined;
}

/** The size of one grid cell: the pitch, or the median key size if the pitch includes wide gaps. */
export function getCellSize({ keys, pitch }: EditableLayout): Vector {
  const measureAxis = (radius: "rx" | "ry", step: number) => {
    const sizes = keys.filter((key) => "letter" in key).map((key) => 2 * key[radius]);
    const median = sizes.sort((a, b) => a - b)[sizes.length >> 1] ?? step;
    return step < 1.45 * median ? step : median;
  };
  return { x: measureAxis("rx", pitch.x), y: measureAxis("ry", pitch.y) };
}

/** Counts the whole cells in `length`. Half a cell counts as 0, since it is a row's stagger. */
const countCells = (length: number, cellSize: number) =>
  Math.min(Math.max(Math.floor(length / cellSize + 0.3), 0), maxLayoutKeyCount);

const createGaps = (count: number): Cell[] => Array.from({ length: count }, () => undefined);

/** The board as rows of cells. Rows are implicitly centered, so only other margins become gaps. */
export function splitIntoRows(board: EditableLayout): Row[] {
  const cellSize = getCellSize(board);
  const groups: EditableKey[][] = [];
  for (const key of board.keys.filter(getSymbol).sort((a, b) => a.cy - b.cy)) {
    const group = groups.at(-1);
    if (group?.[0] && key.cy - group[0].cy < 0.49 * cellSize.y) group.push(key);
    else groups.push([key]);
  }
  const measureMargins = (keys: KeyRect[]) => ({
    left: Math.min(...keys.map(({ cx, rx }) => cx - rx)),
    right: Math.min(...keys.map(({ cx, rx }) => 1 - cx - rx)),
  });
  const sharedMargin = Math.min(...Object.values(measureMargins(groups.flat())));

  const rows: Row[] = [];
  for (const group of groups) {
    const cy = group.reduce((sum, key) => sum + key.cy, 0) / group.length;
    const previousCy = rows.at(-1)?.cy ?? cy;
    const emptyRowCount = countCells(cy - previousCy - cellSize.y, cellSize.y);
    for (let index = 1; index <= emptyRowCount; index++) {
      rows.push({ cy: previousCy + index * cellSize.y, cells: createGaps(1) });
    }
    const { left, right } = measureMargins(group);
    // The widest rows determine the board's width, so only they need the shared margin.
    const isWidest = Math.min(left, right) - sharedMargin < cellSize.x / 4;
    const sharedGapCount = isWidest ? countCells(sharedMargin, cellSize.x) : 0;
    const createMargin = (excess: number) =>
      createGaps(countCells(excess, cellSize.x) + sharedGapCount);
    const cells = group
      .sort((a, b) => a.cx - b.cx)
      .flatMap((key, index) => {
        const previous = group[index - 1];
        const gap = previous ? key.cx - key.rx - previous.cx - previous.rx : 0;
        return [...createGaps(countCells(gap, cellSize.x)), key];
      });
    rows.push({
      cy,
      cells: [...createMargin(left - right), ...cells, ...createMargin(right - left)],
    });
  }
  return rows;
}

export function formatRows(board: EditableLayout): string {
  const formatCell = (cell: Cell) => (cell && getSymbol(cell)) ?? gapSymbol;
  return splitIntoRows(board)
    .map(({ cells }) => cells.map(formatCell).reduce(appendSymbol, ""))
    .join("\n");
}

/** A space stops a combining mark or a jamo from composing, and a cursive letter from joining. */
function appendSymbol(line: string, symbol: string): string {
  const composes = (line + symbol).normalize() !== line.normalize() + symbol.normalize();
  const joins = /[\p{M}\p{Script=Arab}\p{Script=Syrc}\p{Script=Nkoo}]/u.test(symbol);
  return line && (composes || joins) ? `${line} ${symbol}` : line + symbol;
}

/** Each non-empty line's symbols. Whitespace and bidirectional controls are ignored. */
export function parseRows(text: string): string[][] {
  const composeCluster = (cluster: string) => {
    const composed = [...cluster.normalize()];
    // NFC decomposes a few letters, such as U+0958, which must remain one key.
    return composed.length <= [...cluster].length ? composed : [...cluster];
  };
  return text
    .toWellFormed()
    .split(/[\r\n]/)
    .map((line) => (line.match(/.\p{M}*/gu) ?? []).flatMap(composeCluster))
    .map((symbols) => symbols.filter((symbol) => !/[\s\p{Cc}\p{Bidi_Control}]/u.test(symbol)))
    .filter((symbols) => symbols.length > 0);
}
