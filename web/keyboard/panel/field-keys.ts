// Adapts the keys to the text field: keypads, the keys of addresses, and the enter key's label.
import { type Board, getKeyAction, getKeyText, type Key } from "../../shared/board/keys.ts";
import type { Labels } from "../../shared/labels.ts";
import type { EnterKeyHint } from "../fields/enter-action.ts";
import type { InputMode, InputTraits } from "../fields/input-traits.ts";

/** The properties of a text field that determine its keys. */
export interface FieldKeys extends Pick<InputTraits, "inputMode" | "isVerbatim"> {
  control: HTMLElement;
  enterKeyHint: EnterKeyHint;
}

/** Each character is a cell of a grid. Equal adjacent cells form one key. */
const keypadGrids: Partial<Record<InputMode, readonly string[]>> = {
  numeric: ["123⌫", "456⌫", "789⏎", "000⏎"],
  number: ["123⌫", "456⌫", "789⏎", "-0.⏎"],
  decimal: ["123⌫", "456-", "789⏎", ",0.⏎"],
  tel: ["(112233⌫⌫", ")445566  ", "-778899⏎⏎", "+**00##⏎⏎"],
};

const keypadActions: Readonly<Record<string, string>> = {
  "⌫": "backspace",
  "⏎": "enter",
  " ": "space",
};

const addressMarks: Partial<Record<InputMode, string>> = { email: "@", url: "/" };

export const hasKeypad = (inputMode: InputMode) => inputMode in keypadGrids;
export const isAddress = (inputMode: InputMode) => inputMode in addressMarks;

/** Returns a keypad of the same size as `board`. */
export function arrangeKeypad(inputMode: InputMode, board: Board): Board {
  const rows = keypadGrids[inputMode] ?? [];
  const pitch = { x: 1 / (rows[0]?.length ?? 1), y: board.height / rows.length };
  const keys = [...new Set(rows.join(""))].map((text): Key => {
    const top = rows.findIndex((row) => row.includes(text));
    const row = rows[top] as string;
    const left = row.indexOf(text);
    const rx = ((row.lastIndexOf(text) + 1 - left) * pitch.x) / 2;
    const ry = (rows.filter((row) => row.includes(text)).length * pitch.y) / 2;
    const action = keypadActions[text];
    const rect = { cx: left * pitch.x + rx, cy: top * pitch.y + ry, rx, ry };
    return action ? { action, ...rect } : { action: "text", text, ...rect };
  });
  return { ...board, keys, pitch };
}

/** An address has no commas or spaces, so its mark replaces the comma and .com shortens the space. */
export function addAddressKeys(inputMode: InputMode, board: Board): Board {
  const mark = addressMarks[inputMode];
  if (!mark) return board;
  const comma = board.keys.find((key) => "action" in key && getKeyText(key) === ",");
  const space = board.keys.find((key) => getKeyText(key) === " ");
  const keys = board.keys.flatMap((key): Key[] => {
    const { cx, cy, rx, ry } = key;
    if (key === comma) return [{ action: "text", text: mark, cx, cy, rx, ry }];
    if (key !== space) return [key];
    const sideRx = (comma ? 0.36 : 0.3) * rx;
    const createSideKey = (text: string, side: number): Key => ({
      ...{ action: "text", text, label: text.length > 1 ? text : undefined },
      ...{ cx: cx + side * (rx - sideRx), cy, rx: sideRx, ry },
    });
    return comma
      ? [{ ...key, cx: cx - sideRx, rx: rx - sideRx }, createSideKey(".com", 1)]
      : [createSideKey(mark, -1), { ...key, rx: rx - 2 * sideRx }, createSideKey(".com", 1)];
  });
  return { ...board, keys };
}

export function labelEnterKey(hint: EnterKeyHint, labels: Labels, board: Board): Board {
  if (hint === "enter") return board;
  const keys = board.keys.map((key) =>
    getKeyAction(key) === "enter" ? { ...key, label: labels.format(hint), name: hint } : key,
  );
  return { ...board, keys };
}
