// Keys that type nothing and fire "functionkey": a layout's own function keys, and the toolbar's.
import { createIcon, createPart } from "../../shared/board/dom.ts";
import type { Board, Key } from "../../shared/board/keys.ts";
import type { Labels } from "../../shared/labels.ts";

export interface CustomKey {
  /** Identifies the key in its "functionkey" event. */
  action: string;
  /** Its visible text. */
  label: string;
  /** Its accessible name. Defaults to `label`. */
  name?: string;
}

const builtInActionPattern =
  /^(text|shift|backspace|space|enter|comma|period|letters|symbols|more|accents|emoji|switch)$/;
const hideIconPath = "M4 3.5h16v11H4zM8 7h.01M12 7h.01M16 7h.01M9 11h6M9 18.5l3 2.5 3-2.5";

/** Returns undefined for a letter, and for a function key that the element handles. */
export function getCustomAction(key: Key): string | undefined {
  return "action" in key && !builtInActionPattern.test(key.action) ? key.action : undefined;
}

/** Enables a layout's custom keys, by giving them labels. */
export function labelCustomKeys(board: Board): Board {
  const keys = board.keys.map((key) => {
    if (!("action" in key) || !getCustomAction(key)) return key;
    const label = key.text || key.action;
    return { ...key, label, name: label };
  });
  return { ...board, keys };
}

export function requireCustomKeys(keys: readonly CustomKey[]): readonly CustomKey[] {
  if (!Array.isArray(keys)) throw new Error(`"customKeys" must be an array, got ${typeof keys}`);
  return Object.freeze(
    keys.map((key: CustomKey | undefined, index) => {
      for (const name of ["action", "label"] as const) {
        if (typeof key?.[name] !== "string" || !key[name])
          throw new Error(
            `"customKeys[${index}].${name}" must be a non-empty string, got ${JSON.stringify(key?.[name])}`,
          );
      }
      return { ...(key as CustomKey) };
    }),
  );
}

export interface ToolbarListener {
  onCustomKey(action: string): void;
  onHide(): void;
}

/** The buttons beside the suggestions: the page's custom keys, and the dock's hide key. */
export class Toolbar {
  readonly element = createPart("div", "toolbar");
  readonly #labels: Labels;
  readonly #listener: ToolbarListener;
  #renderedKey = "";

  constructor(labels: Labels, listener: ToolbarListener) {
    this.#labels = labels;
    this.#listener = listener;
  }

  show(keys: readonly CustomKey[], hasHideKey: boolean): void {
    const { onCustomKey, onHide } = this.#listener;
    const hideName = hasHideKey && this.#labels.format("hide");
    const renderedKey = JSON.stringify([keys, hideName]);
    if (renderedKey === this.#renderedKey) return;
    this.#renderedKey = renderedKey;
    const createButton = (
      action: string,
      content: Node | string,
      name: string,
      onclick: () => void,
    ) => {
      const button = createPart("button", "toolbar-key", content);
      button.dataset.action = action;
      return Object.assign(button, { ariaLabel: name, tabIndex: -1, onclick });
    };
    this.element.replaceChildren(
      ...keys.map(({ action, label, name = label }) =>
        createButton(action, label, name, () => onCustomKey(action)),
      ),
      ...(hideName ? [createButton("hide", createIcon(hideIconPath), hideName, onHide)] : []),
    );
  }
}
