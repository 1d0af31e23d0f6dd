// Adds the emoji key and the key that switches the input source to a page of keys.
import { type Board, getKeyAction, type Key, spreadRow } from "../../shared/board/keys.ts";

const relativeWidths: Readonly<Record<string, number>> = {
  space: 4.2,
  symbols: 1.4,
  shift: 1.4,
  backspace: 1.4,
  enter: 1.4,
};

/** As fractions of the board's width. */
const splitKeyWidth = 0.1;
const minLabeledSpaceWidth = 0.25;

/** Inserts `actions` on either side of the space bar, in the row that `arrangeBoard` added. */
function insertIntoAddedRow(board: Board, actions: string[]): Key[] {
  const row: { action: string }[] = board.keys.flatMap((key) =>
    "action" in key && key.cy > 1 ? key : [],
  );
  const spaceIndex = row.findIndex(({ action }) => action === "space");
  for (const [i, action] of actions.entries())
    row.splice(spaceIndex < 0 ? 1 : spaceIndex + 2 * i, 0, { action });
  const specs = row.map((key) => ({ ...key, relativeWidth: relativeWidths[key.action] ?? 1 }));
  const ry = (board.height - 1) / 2;
  return [...board.keys.filter(({ cy }) => cy <= 1), ...spreadRow(specs, 1 + ry, ry)];
}

/** Gives the left end of the widest function key, usually the space bar, to `action`. */
function splitWidestKey(keys: Key[], action: string): Key[] {
  const widest = keys.filter(getKeyAction).reduce((a, b) => (b.rx > a.rx ? b : a));
  const { cx, cy, ry } = widest;
  const rx = Math.min(splitKeyWidth, widest.rx) / 2;
  const halves = [
    { action, cx: cx - widest.rx + rx, cy, rx, ry },
    { ...widest, cx: cx + rx, rx: widest.rx - rx },
  ];
  return keys.flatMap((key) => (key === widest ? halves : key));
}

/**
 * `inputSourceLabel` is empty if there is nothing to switch to. A layout that has all its function
 * keys is not changed for the emoji key, which is then on the other pages.
 */
export function addExtraKeys(
  board: Board,
  isLettersPage: boolean,
  inputSourceLabel: string,
): Board {
  const hasAddedRow = board.height > 1;
  const actions = [
    ...(isLettersPage && inputSourceLabel ? ["switch"] : []),
    ...(isLettersPage === hasAddedRow ? ["emoji"] : []),
  ].filter((action) => !board.keys.some((key) => getKeyAction(key) === action));
  const keys =
    isLettersPage && hasAddedRow
      ? insertIntoAddedRow(board, actions)
      : actions.reduce(splitWidestKey, board.keys);
  const labelSpaceBar = (key: Key): Key =>
    inputSourceLabel && getKeyAction(key) === "space" && 2 * key.rx >= minLabeledSpaceWidth
      ? { ...key, label: inputSourceLabel }
      : key;
  return { ...board, keys: keys.map(labelSpaceBar) };
}
