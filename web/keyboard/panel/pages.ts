// The pages of keys that the element shows in one board: letters, two of symbols, accents, and a
// numeric field's keypad.
import type { Layout } from "../../../wasm/decoder/index.ts";
import { arrangeBoard, type Board, formatKeyLabel, type Key } from "../../shared/board/keys.ts";
import type { InputMode } from "../fields/input-traits.ts";
import { localizeMark } from "../language/marks.ts";
import { addAddressKeys, arrangeKeypad } from "./field-keys.ts";

export type Page = "letters" | "symbols" | "more" | "accents" | "keypad";

type KeySpec = {
  action: string;
  text?: string;
  label?: string;
  name?: string;
  relativeWidth?: number;
};

const pageKeys: Readonly<Record<Exclude<Page, "keypad">, KeySpec>> = {
  letters: { action: "letters", label: "ABC", relativeWidth: 1.5 },
  symbols: {
    action: "symbols",
    label: "?123",
    relativeWidth: 1.5,
  },
  more: { action: "more", label: "=\\<", relativeWidth: 1.5 },
  accents: { action: "accents", label: "áñ" },
};

export function getTargetPage(key: Key): Page | undefined {
  return "action" in key && Object.hasOwn(pageKeys, key.action) ? (key.action as Page) : undefined;
}

function createTextKey(text: string): KeySpec {
  return text === "\u200c"
    ? { action: "text", text, label: formatKeyLabel(text), name: "halfSpace" }
    : { action: "text", text };
}

function arrangeLettersPage(layout: Layout, language: string): Board {
  const board = arrangeBoard(layout, true);
  const keys = board.keys.map((key) => {
    if ("letter" in key) return key;
    if (key.action === "symbols") return { ...key, ...pageKeys.symbols };
    if (key.action === "comma") return { ...key, localizedText: localizeMark(",", language) };
    return key.action === "period" ? { ...key, localizedText: localizeMark(".", language) } : key;
  });
  return { ...board, keys };
}

/**
 * Arranges the keys of `page`. All pages have the same size, so that switching causes no reflow.
 */
export function arrangePage(
  page: Page,
  layout: Layout,
  language: string,
  accented: readonly string[],
  inputMode: InputMode = "text",
): Board {
  const board = arrangeLettersPage(layout, language);
  if (page === "letters") return addAddressKeys(inputMode, board);
  if (page === "keypad") return arrangeKeypad(inputMode, board);
  const marks = {
    symbols: [..."1234567890@#$_&-+()/*\"':;!?"].map((mark) => localizeMark(mark, language)),
    more: [..."~`|•%=×÷{}€£¥¢^°«»[]\\<>¿¡…§"],
    accents: accented,
  }[page].map(createTextKey);
  const modifierKeys = {
    symbols: pageKeys.more,
    more: pageKeys.symbols,
    accents: { action: "shift", relativeWidth: 1.5 },
  };
  const rows: KeySpec[][] = [
    marks.slice(0, 10),
    marks.slice(10, 20),
    [modifierKeys[page], ...marks.slice(20, 27), { action: "backspace", relativeWidth: 1.5 }],
    [
      pageKeys.letters,
      page === "accents"
        ? { ...pageKeys.symbols, label: "123", relativeWidth: 1 }
        : pageKeys.accents,
      createTextKey(localizeMark(",", language)),
      { action: "space", relativeWidth: 4 },
      createTextKey(localizeMark(".", language)),
      { action: "enter", relativeWidth: 1.5 },
    ],
  ];
  const ry = board.height / rows.length / 2;
  const keys = rows.flatMap((row, index) => {
    let left = 0;
    return row.map(({ relativeWidth = 1, ...key }) => {
      const rx = relativeWidth / 20;
      left += 2 * rx;
      return { ...key, cx: left - rx, cy: (2 * index + 1) * ry, rx, ry };
    });
  });
  return { ...board, keys, pitch: { x: 0.1, y: 2 * ry } };
}
