import type { KeyRect, LayoutJson } from "anyswipe";

/** More keys than this would be too small to swipe on a phone. */
const maxAddedKeyCount = 96;
const maxColumnCount = 12;
/** A row's height, as a fraction of the layout's width. */
const rowHeight = 0.14;

/**
 * Returns `base` with rows for `letters` above it, or only those rows if there is no `base`.
 * Undefined if there are no letters or too many.
 */
export function createExtendedLayout(
  base: LayoutJson | undefined,
  letters: readonly string[],
): LayoutJson | undefined {
  if (letters.length === 0 || letters.length > maxAddedKeyCount) return undefined;
  const rowCount = Math.max(Math.ceil(letters.length / maxColumnCount), base ? 1 : 3);
  const lettersPerRow = Math.ceil(letters.length / rowCount);
  const columnCount = Math.max(lettersPerRow, base ? 10 : 1);
  const baseRowCount = base ? 0.5 / (base.keys[0]?.ry ?? 0.5) : 0;
  const addedRowCount = Math.ceil(letters.length / lettersPerRow);
  const totalRowCount = addedRowCount + baseRowCount;
  const addedKeys = letters.map((letter, index) => {
    const row = Math.floor(index / lettersPerRow);
    const indent =
      (columnCount - Math.min(lettersPerRow, letters.length - row * lettersPerRow)) / 2;
    return {
      letter,
      cx: (indent + (index % lettersPerRow) + 0.5) / columnCount,
      cy: (row + 0.5) / totalRowCount,
      rx: 0.5 / columnCount,
      ry: 0.5 / totalRowCount,
    };
  });
  const scale = baseRowCount / totalRowCount;
  const moveDown = <Key extends KeyRect>(key: Key): Key => ({
    ...key,
    cy: 1 - (1 - key.cy) * scale,
    ry: key.ry * scale,
  });
  return {
    credit: "Made for a word list. Edit it in the studio",
    aspect: 1 / (rowHeight * totalRowCount),
    keys: [...addedKeys, ...(base?.keys.map(moveDown) ?? [])],
    function_keys: base?.function_keys?.map(moveDown) ?? [],
  };
}
