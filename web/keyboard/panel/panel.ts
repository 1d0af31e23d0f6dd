import type { Layout, Point } from "../../../wasm/decoder/index.ts";
import { layouts } from "../../../wasm/decoder/layouts.ts";
import { BoardView } from "../../shared/board/board-view.ts";
import { createPart } from "../../shared/board/dom.ts";
import { GestureRecognizer, type LongPressHandler } from "../../shared/board/gestures.ts";
import keyboardStyles from "../../shared/board/keyboard.css";
import { formatKeyLabel, getKeyAction, getKeyText, type Key } from "../../shared/board/keys.ts";
import { Trail } from "../../shared/board/trail.ts";
import { applyCase, type Case, getBaseLanguage } from "../../shared/casing.ts";
import type { Labels } from "../../shared/labels.ts";
import dockStyles from "../dock/dock.css";
import { EmojiLauncher, type EmojiServices } from "../emoji/emoji-launcher.ts";
import type { InputMode } from "../fields/input-traits.ts";
import { isInLayoutScript, usesShiftKey } from "../language/script.ts";
import type { InputController } from "../typing/input-controller.ts";
import { getCustomAction, labelCustomKeys, Toolbar, type ToolbarListener } from "./custom-keys.ts";
import { Demonstration } from "./demonstration.ts";
import { assignDigits } from "./digits.ts";
import { addExtraKeys } from "./extra-keys.ts";
import { type FieldKeys, hasKeypad, isAddress, labelEnterKey } from "./field-keys.ts";
import { recognizeKeyDrag } from "./key-drags.ts";
import { KeyFocus } from "./key-focus.ts";
import { arrangePage, getTargetPage, type Page } from "./pages.ts";
import panelStyles from "./panel.css";
import { SuggestionBar } from "./suggestion-bar.ts";
import { type Variant, VariantMenu } from "./variant-menu.ts";
import { listAccentedLetters, listVariants } from "./variants.ts";

export interface PanelListener extends ToolbarListener {
  onSwipe(points: Point[], layout: Layout): void;
  /** The language's accented letters, by key. */
  getAccents(): Readonly<Record<string, string>>;
  emojiServices: EmojiServices;
  onSwitch(): void;
  /** Escape was pressed on a key. */
  onEscape(): void;
  render(): void;
}

const minWidthPercent = 50;
let sheet: CSSStyleSheet | undefined;

/** The contents of the element's shadow root. It forwards user input to the `InputController`. */
export class Panel {
  readonly toolbar: Toolbar;
  readonly #labels: Labels;
  readonly #inputController: InputController;
  readonly #listener: PanelListener;
  readonly #view: BoardView;
  readonly #bar: SuggestionBar;
  readonly #menu: VariantMenu;
  readonly #demonstration = new Demonstration();
  readonly #liveRegion = createPart("p", "live-region");
  readonly #element = createPart("div", "panel");
  readonly #focus = new KeyFocus(this.#element);
  readonly #gestures: GestureRecognizer;
  readonly #emoji: EmojiLauncher;
  #layout: Layout | undefined;
  #inputSourceLabel = "";
  #language = "en";
  #page: Page = "letters";
  #homePage: Page = "letters";
  #fieldKeys: FieldKeys | undefined;
  #demonstrationWord = "";
  #case: Case = "plain";

  constructor(
    root: ShadowRoot,
    inputController: InputController,
    labels: Labels,
    listener: PanelListener,
  ) {
    this.#labels = labels;
    this.#inputController = inputController;
    this.#listener = listener;
    this.#view = new BoardView((key) => this.#handleTap(key), labels);
    this.#bar = new SuggestionBar(labels, {
      onPick: (suggestionList, word) => inputController.pickSuggestion(suggestionList, word),
      onUndo: () => inputController.undoLastEdit(),
    });
    this.toolbar = new Toolbar(labels, listener);
    this.#bar.element.append(this.toolbar.element);
    this.#menu = new VariantMenu(labels);
    this.#element.append(
      this.#bar.element,
      this.#view.element,
      this.#menu.element,
      this.#liveRegion,
    );
    this.#emoji = new EmojiLauncher(listener.emojiServices, {
      bar: this.#bar.element,
      board: this.#view.element,
      showKeys: () => this.#showPage(this.#homePage),
      preserveFocus: (redraw) => this.#focus.preserveFocus(redraw),
      announce: (text) => this.announce(text),
      render: listener.render,
    });
    const trail = new Trail();
    this.#gestures = new GestureRecognizer(this.#view, trail, {
      onTap: (key, { points: [start] }) => this.#handleTap(key, start),
      onSwipe: ({ points, layout }) => {
        if (!this.#emoji.handleSwipe(points, layout))
          inputController.handleSwipe(points, layout, this.#view.keys);
        listener.onSwipe(points, layout);
      },
      onSwipeProgress: (points, layout) =>
        this.#emoji.page ? undefined : inputController.previewSwipe(points, layout),
      onSwipeCancel: () => inputController.endPreview(),
      onLongPress: (key) => this.#handleLongPress(key),
      onKeyRepeat: (key) => this.#handleTap(key),
      onKeyMove: (key, { points: [start], layout }, point) =>
        this.#emoji.page?.isSearching
          ? undefined
          : recognizeKeyDrag(key, start, point, layout.pitch, (kind) =>
              inputController.startDrag(kind),
            ),
    });
    this.#gestures.allowsFunctionKeySwipes = false;
    if (!sheet) {
      sheet = new CSSStyleSheet();
      sheet.replaceSync(keyboardStyles + panelStyles + dockStyles);
    }
    root.adoptedStyleSheets = [sheet];
    root.append(this.#element, trail.element);
    this.#liveRegion.ariaLive = "polite";
    this.#view.element.append(this.#demonstration.element);
    this.#element.addEventListener("pointerdown", () => this.demonstrate(""));
    this.#element.addEventListener("keydown", (event) => this.#handleKeyDown(event));
  }

  /** The key or suggestion that has the keyboard focus. */
  get focused(): HTMLElement | undefined {
    return this.#focus.focused;
  }

  show(layout: Layout, language: string): void {
    if (layout === this.#layout && language === this.#language) return;
    [this.#layout, this.#language] = [layout, language];
    this.#gestures.layout = layout;
    if (!this.#emoji.page?.isSearching) this.#emoji.close();
    this.#showPage(this.#homePage);
  }

  /** Names the input source on the space bar. An empty label removes the switch key. */
  setInputSourceLabel(label: string): void {
    if (label === this.#inputSourceLabel) return;
    this.#inputSourceLabel = label;
    this.redraw();
  }

  /** Adapts the keys to a text field. Another field, or another type of field, resets the page. */
  setFieldKeys(keys: FieldKeys | undefined): void {
    const previous = this.#fieldKeys;
    this.#fieldKeys = keys;
    this.#homePage = hasKeypad(this.#inputMode) ? "keypad" : "letters";
    const hasChanged = (...names: (keyof FieldKeys)[]) =>
      names.some((name) => keys?.[name] !== previous?.[name]);
    if (hasChanged("control", "inputMode")) this.#emoji.close();
    if (
      hasChanged("inputMode", "isVerbatim") ||
      (hasChanged("control") && this.#page !== this.#homePage)
    )
      this.#showPage(this.#homePage);
    else if (hasChanged("enterKeyHint")) this.redraw();
  }

  /** Draws the current page again, after the labels have changed. */
  redraw(): void {
    this.#showPage(this.#page);
  }

  setPlacement(size: string | null, position: string | null): void {
    const percent = Math.min(100, Math.max(minWidthPercent, Number.parseFloat(size ?? "") || 100));
    this.#element.style.setProperty("--width-scale", String(percent / 100));
    this.#element.dataset.position = position?.toLowerCase() ?? "";
    this.#view.edgeInset.scheduleUpdate();
  }

  /** An empty word ends the demonstration. */
  demonstrate(word: string): void {
    if (word === this.#demonstrationWord) return;
    this.#demonstrationWord = word;
    this.#drawDemonstration();
    this.#listener.render();
  }

  /** If `isUrgent`, `status` replaces the suggestions and the demonstration's word. */
  render(status: string, isUrgent: boolean): void {
    const [inputController, emoji] = [this.#inputController, this.#emoji];
    const language = getBaseLanguage(this.#language);
    const preview = inputController.preview || (isUrgent ? "" : this.#demonstration.word);
    const suggestionList =
      isUrgent || preview
        ? undefined
        : (inputController.suggestionList ?? (status ? undefined : inputController.nextWords));
    this.#focus.preserveFocus(() =>
      emoji.page || emoji.status
        ? this.#bar.show("", undefined, emoji.status, language)
        : this.#bar.show(preview, suggestionList, status, language),
    );
    const { nextCase } = emoji.page ?? inputController;
    if (nextCase === this.#case) return;
    this.#case = nextCase;
    this.#view.setCase(this.#case);
  }

  announce(text: string): void {
    // A new node, so that a repeated word is announced again.
    this.#liveRegion.replaceChildren(
      Object.assign(document.createElement("span"), { textContent: text }),
    );
  }

  reset(): void {
    this.#gestures.reset();
  }

  get #inputMode(): InputMode {
    return this.#fieldKeys?.inputMode ?? "text";
  }

  /** An address or a number needs ASCII marks and digits in every language. */
  get #markLanguage(): string {
    return this.#fieldKeys?.isVerbatim ? "" : this.#language;
  }

  #showPage(page: Page): void {
    const layout = this.#layout;
    if (!layout) return;
    this.#page = page;
    this.#menu.close();
    const accented = listAccentedLetters(layout.keys, this.#listener.getAccents());
    // An address needs Latin letters, which are then only tapped.
    const usesLatinKeys = isAddress(this.#inputMode) && !isInLayoutScript("en", layout);
    const shownLayout = usesLatinKeys ? (layouts.qwerty as Layout) : layout;
    let board = arrangePage(page, shownLayout, this.#markLanguage, accented, this.#inputMode);
    if (page === "letters") board = assignDigits(board, this.#markLanguage);
    if (page !== "keypad" && !isAddress(this.#inputMode))
      board = addExtraKeys(board, page === "letters", this.#inputSourceLabel);
    board = labelEnterKey(this.#fieldKeys?.enterKeyHint ?? "enter", this.#labels, board);
    board = labelCustomKeys(board);
    board = this.#emoji.page?.arrangeKeys(board) ?? board;
    this.#focus.preserveFocus(() => this.#view.show(shownLayout, board));
    this.#element.style.setProperty("--board-aspect", String(board.aspect / board.height));
    this.#view.element.dataset.page = page;
    this.#view.element.ariaDescription = this.#labels.format("instructions");
    this.#view.setLanguage(getBaseLanguage(this.#language));
    this.#view.setCase(this.#case);
    const shiftKey = this.#view.element.querySelector('[data-action="shift"]');
    if (shiftKey && !usesShiftKey(layout)) shiftKey.ariaDisabled = "true";
    this.#gestures.allowsSwipes =
      page === "letters" && !usesLatinKeys && this.#emoji.page?.isSearching !== false;
    this.#drawDemonstration();
  }

  #drawDemonstration(): void {
    if (!this.#layout) return;
    const board = arrangePage(this.#page, this.#layout, this.#language, []);
    this.#demonstration.show(this.#demonstrationWord, board, this.#language);
  }

  #handleTap(key: Key, point?: Point): void {
    this.demonstrate("");
    if (this.#emoji.handleTap(key)) return;
    const page = getTargetPage(key);
    const customAction = getCustomAction(key);
    if (page) this.#showPage(page);
    else if (getKeyAction(key) === "switch") this.#listener.onSwitch();
    else if (customAction) this.#listener.onCustomKey(customAction);
    else this.#inputController.handleTap(key, point);
    // Letters usually follow an apostrophe, an accented letter or the end of a word.
    const returnsToLetters =
      /^[ '\p{L}¿¡\u200c]$/u.test(getKeyText(key) ?? "") || getKeyAction(key) === "enter";
    if (returnsToLetters && this.#page !== "letters" && this.#homePage === "letters")
      this.#showPage("letters");
  }

  #listVariants(key: Key): Variant[] {
    if (this.#page === "keypad") return [];
    return listVariants(key, this.#listener.getAccents(), this.#markLanguage).map((text) => ({
      label: formatKeyLabel(applyCase(text, this.#case, this.#language)),
      commit: () => this.#emoji.handleText(text) || this.#inputController.typeText(text),
    }));
  }

  #handleLongPress(key: Key): LongPressHandler | undefined {
    if (getKeyAction(key) === "shift")
      return { move: () => true, commit: () => this.#inputController.enableCapsLock(), close() {} };
    const [variants, button] = [this.#listVariants(key), this.#view.getButton(key)];
    return button && variants.length > 0 ? this.#menu.openForPointer(button, variants) : undefined;
  }

  #handleKeyDown(event: KeyboardEvent): void {
    const button = this.focused;
    const key = this.#view.keys.find((key) => this.#view.getButton(key) === button);
    const isLongPress = (event.key === "Enter" && event.shiftKey) || event.key === "ContextMenu";
    if (event.key === "Escape") this.#listener.onEscape();
    else if (!isLongPress || !key || !button) return;
    else if (getKeyAction(key) === "shift") this.#inputController.enableCapsLock();
    else if (this.#listVariants(key).length > 0)
      this.#menu.openForKeyboard(button, this.#listVariants(key));
    event.preventDefault();
  }
}
