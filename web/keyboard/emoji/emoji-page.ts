// The entry of the emoji page's chunk. Nothing may import it statically, except for its types.
import type { Layout, Point } from "../../../wasm/decoder/index.ts";
import { createIcon, createPart } from "../../shared/board/dom.ts";
import {
  type Board,
  findShiftedLetter,
  getKeyAction,
  getKeyText,
  type Key,
  spreadRow,
} from "../../shared/board/keys.ts";
import type { Case } from "../../shared/casing.ts";
import { categories } from "./categories.ts";
import styles from "./emoji.css";
import { type Emoji, loadEmoji } from "./emoji-data.ts";
import { EmojiIndex } from "./emoji-index.ts";
import type { EmojiHost } from "./emoji-launcher.ts";
import { SearchQuery } from "./search-query.ts";

const backIconPath = "M19 12H5M11 6l-6 6 6 6";
/** The key that selects the skin tone shows it on this emoji. */
const toneSamples = ["✋", "✋🏻", "✋🏼", "✋🏽", "✋🏾", "✋🏿"];
/** As a fraction of the board's height. */
const keyRowHeight = 0.23;
let sheet: CSSStyleSheet | undefined;

/** An emoji in one of its skin tones. */
interface EmojiForm {
  emoji: Emoji;
  text: string;
}

export async function createEmojiPage(host: EmojiHost): Promise<EmojiPage> {
  const emojiList = await loadEmoji(host.listLanguages());
  if (!sheet) {
    sheet = new CSSStyleSheet();
    sheet.replaceSync(styles);
  }
  const root = host.bar.getRootNode() as ShadowRoot;
  if (!root.adoptedStyleSheets.includes(sheet))
    root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
  return new EmojiPage(host, emojiList);
}

/** Shows a category's emoji in place of the letters, or a search's results above the letters. */
export class EmojiPage {
  readonly #host: EmojiHost;
  readonly #emojiList: readonly Emoji[];
  readonly #emojiByForm: ReadonlyMap<string, Emoji>;
  readonly #bar = createPart("div", "emoji-bar");
  readonly #grid = createPart("div", "emoji-grid");
  #index: EmojiIndex | undefined;
  /** Undefined unless the user is searching. */
  #query: SearchQuery | undefined;
  #categoryIndex: number;
  /** An index into `Emoji.forms`. It starts as that of the most recent emoji with skin tones. */
  #toneIndex: number;
  /** Whether shift has selected the second letter of the Korean keys. */
  #isShifted = false;

  constructor(host: EmojiHost, emojiList: readonly Emoji[]) {
    this.#host = host;
    this.#emojiList = emojiList;
    this.#emojiByForm = new Map(
      emojiList.flatMap((emoji) => emoji.forms.map((form) => [form, emoji] as const)),
    );
    const recentForms = this.#listRecentForms();
    const toned = recentForms.find(({ emoji }) => emoji.forms.length > 1);
    this.#toneIndex = toned?.emoji.forms.indexOf(toned.text) ?? 0;
    this.#categoryIndex = recentForms.length > 0 ? 0 : 1;
    this.#bar.role = this.#grid.role = "group";
    this.#grid.style.bottom = `${100 * keyRowHeight}%`;
    // The board would treat a touch as a gesture, and prevent it from scrolling or clicking.
    for (const type of ["pointerdown", "touchstart"])
      this.#grid.addEventListener(type, (event) => event.stopPropagation(), { passive: true });
  }

  get isSearching(): boolean {
    return this.#query !== undefined;
  }

  /** The case in which the keys are shown. */
  get nextCase(): Case {
    return this.#isShifted ? "title" : "plain";
  }

  /** Converts a page of keys to those that the emoji page needs. */
  arrangeKeys(board: Board): Board {
    if (this.#query) {
      // The enter key's own label describes an action on the page's field.
      const resetLabel = (key: Key) =>
        getKeyAction(key) === "enter" ? { ...key, label: undefined, name: undefined } : key;
      return { ...board, keys: board.keys.map(resetLabel) };
    }
    const ry = (keyRowHeight * board.height) / 2;
    const row = [
      { action: "letters", label: "ABC", relativeWidth: 1.5 },
      { action: "search", label: this.#host.labels.format("search"), relativeWidth: 2.4 },
      { action: "space", relativeWidth: 3.4 },
      { action: "skinTone", label: toneSamples[this.#toneIndex], relativeWidth: 1.2 },
      { action: "backspace", relativeWidth: 1.5 },
    ];
    return { ...board, keys: spreadRow(row, board.height - ry, ry) };
  }

  /** Returns false for a key that keeps its usual effect. */
  handleTap(key: Key): boolean {
    const [action, text, query] = [getKeyAction(key), getKeyText(key), this.#query];
    if (query) {
      if (text) query.typeText((this.#isShifted && findShiftedLetter(key)) || text);
      else if (action === "backspace") query.deleteBackward();
      else if (action === "enter") query.runAfterEdits(() => this.#typeFirstResult());
      else if (action === "emoji") this.showCategories();
      else if (action !== "shift") return false;
      this.#isShifted = action === "shift" && !this.#isShifted;
      this.#host.render();
    } else if (action === "letters") this.#host.close();
    else if (action === "search") this.#startSearch();
    else if (action === "skinTone") this.#selectNextTone();
    else return false;
    return true;
  }

  searchText(text: string): void {
    this.#query?.typeText(text);
  }

  searchSwipe(points: readonly Point[], layout: Layout): void {
    this.#query?.typeSwipe(points, layout, (text) => this.#findMatches(text).length > 0);
  }

  showCategories(): void {
    const { labels, bar, board } = this.#host;
    this.#query = undefined;
    const buttons = categories.map(({ label, iconPath }, index) =>
      createButton("emoji-category", createIcon(iconPath), labels.format(label), () => {
        this.#categoryIndex = index;
        this.#drawGrid();
        this.#grid.scrollTop = 0;
      }),
    );
    this.#host.preserveFocus(() => this.#bar.replaceChildren(...buttons));
    this.#bar.ariaLabel = labels.format("emoji");
    bar.append(this.#bar);
    board.append(this.#grid);
    this.#drawGrid();
    this.#host.showKeys();
  }

  remove(): void {
    this.#query = undefined;
    this.#bar.remove();
    this.#grid.remove();
  }

  #drawGrid(): void {
    const categoryButtons = [...this.#bar.children];
    for (const [index, button] of categoryButtons.entries())
      button.ariaPressed = String(index === this.#categoryIndex);
    const forms =
      this.#categoryIndex === 0
        ? this.#listRecentForms()
        : this.#applyTone(
            this.#emojiList.filter(({ groupIndex }) => groupIndex === this.#categoryIndex - 1),
          );
    this.#grid.ariaLabel = categoryButtons[this.#categoryIndex]?.ariaLabel ?? "";
    this.#grid.replaceChildren(...this.#createCells(forms, "noRecentEmoji"));
  }

  #selectNextTone(): void {
    this.#toneIndex = (this.#toneIndex + 1) % toneSamples.length;
    const { scrollTop } = this.#grid;
    this.#drawGrid();
    this.#grid.scrollTop = scrollTop;
    this.#host.showKeys();
    this.#host.announce(toneSamples[this.#toneIndex] as string);
  }

  #startSearch(): void {
    const { labels } = this.#host;
    const text = createPart("span", "emoji-query");
    const results = createPart("div", "emoji-results");
    Object.assign(text, { dir: "auto", ariaLive: "polite" });
    text.dataset.placeholder = labels.format("search");
    const drawResults = () => {
      text.textContent = query.text;
      text.scrollLeft = (text.matches(":dir(rtl)") ? -1 : 1) * text.scrollWidth;
      const recentForms = query.text ? [] : this.#listRecentForms();
      const forms = recentForms.length > 0 ? recentForms : this.#findMatches(query.text);
      this.#host.preserveFocus(() =>
        results.replaceChildren(...this.#createCells(forms, "noEmojiFound")),
      );
      results.scrollLeft = 0;
    };
    const query = new SearchQuery(this.#host, drawResults);
    this.#query = query;
    const backButton = createButton(
      "emoji-back",
      createIcon(backIconPath),
      labels.format("closeSearch"),
      () => this.showCategories(),
    );
    this.#bar.replaceChildren(createPart("div", "emoji-search", backButton, text), results);
    this.#grid.remove();
    drawResults();
    this.#host.showKeys();
  }

  /** Enter ends the search, so that the user can continue the sentence. */
  #typeFirstResult(): void {
    if (this.#query?.text) this.#bar.querySelector<HTMLElement>(".emoji")?.click();
    this.#host.close();
  }

  #findMatches(query: string): EmojiForm[] {
    this.#index ??= new EmojiIndex(this.#emojiList);
    return this.#applyTone(this.#index.findMatches(query));
  }

  #applyTone(emojiList: Emoji[]): EmojiForm[] {
    return emojiList.map((emoji) => ({
      emoji,
      text: emoji.forms[this.#toneIndex] ?? (emoji.forms[0] as string),
    }));
  }

  #listRecentForms(): EmojiForm[] {
    return this.#host.listRecentEmoji().flatMap((text) => {
      const emoji = this.#emojiByForm.get(text);
      return emoji ? { emoji, text } : [];
    });
  }

  #createCells(forms: EmojiForm[], emptyLabel: "noRecentEmoji" | "noEmojiFound"): HTMLElement[] {
    if (forms.length === 0)
      return [createPart("p", "emoji-notice", this.#host.labels.format(emptyLabel))];
    return forms.map(({ emoji, text }) => {
      const button = createButton("emoji", text, emoji.name, () => this.#host.typeEmoji(text));
      return Object.assign(button, { lang: emoji.nameLanguage });
    });
  }
}

function createButton(
  part: string,
  content: Node | string,
  name: string,
  onclick: () => void,
): HTMLButtonElement {
  const button = createPart("button", part, content);
  return Object.assign(button, { ariaLabel: name, title: name, tabIndex: -1, onclick });
}
