import { maxLayoutKeyCount } from "../../../shared/limits.ts";
import type { Studio } from "../studio.ts";
import {
  type EditableKey,
  type EditableLayout,
  fromEditableLayout,
  getRect,
  toEditableLayout,
} from "./editable-layout.ts";
import { findFreeRect, swapRects } from "./geometry.ts";

export type KeyLabel = { letter: string; also?: string } | { action: string; text?: string };

const maxSecondaryLetterCount = 64;

/** Splits `text` into lowercase NFC code points. İ becomes the single letter i. */
const toLowercaseLetters = (text: string) => [
  ...text.replaceAll("İ", "i").toLowerCase().normalize("NFC"),
];

/** Parses a letter key's label from the form's fields. Throws a user-facing error if invalid. */
export function parseLetterLabel(letterText: string, alsoText = ""): KeyLabel {
  const [letter, ...extra] = toLowercaseLetters(letterText.trim().toWellFormed());
  if (!letter) throw new Error("a letter key needs a letter");
  if (extra.length > 0) throw new Error("a key has one letter: put further ones under “Also”");
  const secondaryLetters = new Set(toLowercaseLetters(alsoText.replace(/\s/g, "").toWellFormed()));
  secondaryLetters.delete(letter);
  if (secondaryLetters.size > maxSecondaryLetterCount) {
    throw new Error(`a key can have at most ${maxSecondaryLetterCount} further letters`);
  }
  return secondaryLetters.size > 0 ? { letter, also: [...secondaryLetters].join("") } : { letter };
}

/** The editor's selection and editing commands. A command throws if its edit is invalid. */
export class EditorCommands {
  /** An index into the board's keys. */
  selectedIndex: number | undefined;
  isSnapEnabled = true;
  readonly #studio: Studio;

  constructor(studio: Studio) {
    this.#studio = studio;
  }

  get board(): EditableLayout {
    return toEditableLayout(this.#studio.layout, this.#studio.pinnedIndices);
  }

  /** Commits `board` as the studio's layout, and selects `keyToSelect`. */
  commitBoard(board: EditableLayout, keyToSelect = board.keys[this.selectedIndex ?? -1]): void {
    const { layout, pinnedIndices, orderedKeys } = fromEditableLayout(board, this.#studio.layout);
    if (layout.keys.length === 0) throw new Error("a layout needs at least one letter key");
    if (orderedKeys.length > maxLayoutKeyCount)
      throw new Error(`a layout can have at most ${maxLayoutKeyCount} keys`);
    this.selectedIndex = keyToSelect && orderedKeys.indexOf(keyToSelect);
    const unchanged = fromEditableLayout(this.board, this.#studio.layout).layout;
    if (JSON.stringify(layout) !== JSON.stringify(unchanged))
      this.#studio.applyEdit(layout, pinnedIndices);
  }

  /** Replaces the selected key with the result of `transform`. */
  updateSelectedKey(transform: (key: EditableKey, board: EditableLayout) => EditableKey): void {
    const { board, selectedIndex = -1 } = this;
    const key = board.keys[selectedIndex];
    if (key)
      this.commitBoard({ ...board, keys: board.keys.with(selectedIndex, transform(key, board)) });
  }

  relabelSelectedKey(label: KeyLabel): void {
    this.updateSelectedKey((key) => ({ ...label, ...getRect(key), isPinned: key.isPinned }));
  }

  swapSelectedKeyWith(otherIndex: number): void {
    const { board, selectedIndex = -1 } = this;
    const [first, second] = [board.keys[selectedIndex], board.keys[otherIndex]];
    if (!first || !second) return;
    const [a, b] = swapRects(first, second);
    this.commitBoard({ ...board, keys: board.keys.with(selectedIndex, a).with(otherIndex, b) });
  }

  addKey(label: KeyLabel): void {
    const { board, rect } = findFreeRect(this.board);
    const key = { ...label, ...rect };
    this.commitBoard({ ...board, keys: [...board.keys, key] }, key);
  }

  removeSelectedKey(): void {
    const { board, selectedIndex } = this;
    if (selectedIndex === undefined) return;
    const keys = board.keys.toSpliced(selectedIndex, 1);
    this.commitBoard({ ...board, keys }, keys[selectedIndex] ?? keys.at(-1));
  }

  togglePin(): void {
    if (this.selectedIndex === undefined) return;
    const pinnedIndices = new Set(this.#studio.pinnedIndices);
    if (!pinnedIndices.delete(this.selectedIndex)) pinnedIndices.add(this.selectedIndex);
    this.#studio.setPinnedIndices(pinnedIndices);
  }
}
