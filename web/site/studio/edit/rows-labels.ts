import type { Tools } from "anyswipe/tools";
import type { EditableKey, EditableLayout } from "./editable-layout.ts";
import { type Cell, gapSymbol, getSymbol, splitIntoRows } from "./rows-text.ts";

/** Converts each symbol of `rows` to a key with the core's importer, and returns them in order. */
export async function importKeys(tools: Tools, rows: readonly string[][]): Promise<EditableKey[]> {
  const symbols = rows.flat().filter((symbol) => symbol !== gapSymbol);
  // Import the symbols as one row, so that the importer adds no function keys in the margins and
  // crops no row of punctuation.
  const { layout } = await tools.importLayout(symbols.join(" "), { format: "rows" });
  const keys = [...layout.keys, ...(layout.function_keys ?? [])].sort((a, b) => a.cx - b.cx);
  if (keys.length !== symbols.length) {
    throw new Error(`these rows have ${symbols.length} characters, but make ${keys.length} keys`);
  }
  return keys;
}

/**
 * Resolves each symbol of `rows` to a key. A key that `board` already has is reused, with its kind,
 * secondary letters and pin. Other symbols take their entry of `importedKeys`.
 */
export function assignKeys(
  board: EditableLayout,
  rows: readonly string[][],
  importedKeys: readonly EditableKey[],
): Cell[][] {
  const oldRows = splitIntoRows(board).map(({ cells }) => cells);
  const unusedKeys = new Set(oldRows.flat().filter((key) => key !== undefined));
  const takeKey = (candidates: Iterable<Cell>, symbol: string | undefined) => {
    const key = [...candidates].find(
      (key) => key && unusedKeys.has(key) && getSymbol(key) === symbol,
    );
    if (key) unusedKeys.delete(key);
    return key;
  };
  // Unmoved keys are matched first, so that the keys of a repeated letter are not exchanged.
  const unmovedKeys = rows.map((row, y) =>
    row.map((symbol, x) => takeKey([oldRows[y]?.[x]], symbol)),
  );
  const importQueue = [...importedKeys];
  const addedSymbols = new Set<string | undefined>();
  const cells = rows.map((row, y) =>
    row.map((symbol, x) => {
      const imported = symbol === gapSymbol ? undefined : importQueue.shift();
      if (!imported) return undefined;
      const existing =
        unmovedKeys[y]?.[x] ??
        takeKey(unusedKeys, symbol) ??
        takeKey(unusedKeys, getSymbol(imported));
      if (!existing) addedSymbols.add(getSymbol(imported));
      return existing ?? imported;
    }),
  );
  return cells.map((row) => row.map((key) => key && removeSecondaryLetters(key, addedSymbols)));
}

/** Removes `letters`, which now have their own keys, from the secondary letters of `key`. */
function removeSecondaryLetters(key: EditableKey, letters: ReadonlySet<unknown>): EditableKey {
  if (!("letter" in key) || !key.also) return key;
  const { also, ...rest } = key;
  const remaining = [...also].filter((letter) => !letters.has(letter)).join("");
  return remaining ? { ...key, also: remaining } : rest;
}
