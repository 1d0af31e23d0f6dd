import {
  type Layout,
  type LayoutJson,
  languages,
  layouts,
  readLayout,
  usualLayout,
} from "anyswipe";
import type { SwipeKeyboard } from "anyswipe/keyboard";
import type { Tools } from "anyswipe/tools";
import { formatErrorMessage } from "../../../shared/messages.ts";
import { requireElement, showError } from "../dom/elements.ts";
import { canSpell, getPreferredLanguage } from "../languages.ts";
import { loadSettings, type Settings, saveSettings } from "../storage/settings.ts";
import { chooseListLayout, matchesListScript } from "../word-lists/list-layouts.ts";
import { wordListStore } from "../word-lists/word-list-store.ts";
import { KeyboardLanguages, toKeyboardLanguage } from "./keyboard-languages.ts";
import { getFallbackLanguage, getScriptName, inferLanguage } from "./layout-script.ts";
import { isBuiltIn, layoutStore } from "./layout-store.ts";
import {
  addRecentLanguage,
  createLanguageOptions,
  createLayoutOptions,
  listSuggestedLanguages,
} from "./menus.ts";

export interface PickerOptions {
  /**
   * Set on a page that edits and analyzes layouts. It has one language at a time, and a user layout
   * stays open when a language that it cannot spell is selected.
   */
  editor?: { tools: Tools; openWordLists(): void };
}

/** The value of the language menu's entry that opens the word lists. */
const wordListsCommand = "+lists";

const isLanguageCode = (id: string | undefined) => languages.some((code) => code === id);

const showListError = (error: unknown) =>
  showError(`Could not use your word list. ${formatErrorMessage(error)}`);

/** Whether the language or word list `languageId` can be typed on `layout`. */
export function fitsLayout(layout: LayoutJson, languageId: string): boolean {
  const list = wordListStore.find(languageId);
  return list ? matchesListScript(layout, list) : canSpell(layout, languageId);
}

/** The saved settings or, on a first visit, the browser's language and its default layout. */
export function getInitialSettings(): Settings {
  const settings = loadSettings();
  if (settings.layout) return settings;
  const language = languages.find((code) => code === settings.language) ?? getPreferredLanguage();
  const layout = usualLayout(language) ?? "qwerty";
  const isImplied = (layouts[layout]?.language ?? "en") === language;
  return { ...settings, layout, language: isImplied ? undefined : language };
}

/**
 * Binds a page's `#layout` and `#language` menus to its keyboard, and saves the selection.
 * Fires "open" after another layout is set on the keyboard, and "language" after a language or
 * word list is selected.
 */
export class LayoutPicker extends EventTarget {
  /** Fixed for the page's lifetime, so that options do not move as arrow keys step through them. */
  readonly suggestedLanguages = listSuggestedLanguages();
  readonly #keyboard: SwipeKeyboard;
  readonly #languages: KeyboardLanguages;
  readonly #isEditor: boolean;
  readonly #layoutMenu = requireElement("layout", HTMLSelectElement);
  readonly #languageMenu = requireElement("language", HTMLSelectElement);
  #id = "qwerty";
  /** Whether the primary language was inferred from the layout, so that the next layout resets it. */
  #isLanguageInferred = false;
  /** The language by which the layout menu is grouped. */
  #groupingLanguage = "";
  /** Incremented by each selection, so that a slow asynchronous one cannot override a later one. */
  #latestSelectionId = 0;

  constructor(keyboard: SwipeKeyboard, { editor }: PickerOptions = {}) {
    super();
    this.#keyboard = keyboard;
    this.#languages = new KeyboardLanguages(keyboard, editor?.tools);
    this.#languages.onListError = (error) => {
      showListError(error);
      this.#notifyLanguageChange();
    };
    this.#isEditor = editor !== undefined;
    const bindMenu = (menu: HTMLSelectElement, select: (value: string) => Promise<void>) => {
      menu.onchange = () => {
        showError("");
        select(menu.value).catch((error) => this.#handleError(error));
      };
    };
    bindMenu(this.#layoutMenu, (id) => this.selectLayout(id));
    bindMenu(this.#languageMenu, async (value) => {
      if (value !== wordListsCommand) return this.selectLanguage(value);
      this.#updateLanguageMenu();
      editor?.openWordLists();
    });
    this.#layoutMenu.onblur = () => {
      if (this.#groupingLanguage !== keyboard.currentLanguage) this.#render();
    };
    layoutStore.addEventListener("change", () => this.#render());
    wordListStore.addEventListener("change", () => {
      this.#applyListChange().catch((error) => this.#handleError(error));
    });
    keyboard.addEventListener("layoutchange", () => this.#updateLanguageMenu());
    this.#render();
  }

  /** The id of the keyboard's current layout. */
  get id(): string {
    return this.#id;
  }

  /** The primary language's code or list id. */
  get languageId(): string {
    const [firstName] = this.#keyboard.getAttribute("language")?.split(" ") ?? [];
    return this.#languages.primaryList?.id ?? firstName ?? this.#keyboard.currentLanguage;
  }

  /** The codes or list ids of the languages that are typed together with the primary one. */
  get otherLanguageIds(): string[] {
    return this.#languages.others.filter((id) => id !== this.languageId);
  }

  /** Opens the layout and languages of the saved settings. */
  async restoreSelection(): Promise<void> {
    const settings = getInitialSettings();
    const { language, wordList, secondLanguage, thirdLanguage } = settings;
    const others = this.#isEditor ? [] : [secondLanguage ?? [], thirdLanguage ?? []].flat();
    this.#languages.setLanguages(
      isLanguageCode(language) ? language : undefined,
      others.filter(isLanguageCode),
    );
    const selectionId = ++this.#latestSelectionId;
    const isCurrent = () => selectionId === this.#latestSelectionId;
    await this.#restoreLayout(settings.layout ?? "qwerty", isCurrent);

    const loadingLists = wordListStore.refresh();
    if (!wordList && others.every(isLanguageCode)) return void loadingLists.catch(() => {});
    try {
      await loadingLists;
      const primary = toKeyboardLanguage(wordList) ? wordList : this.#languages.primary;
      await this.#languages.loadLanguages(primary, others.filter(toKeyboardLanguage), isCurrent);
      if (isCurrent()) this.#notifyLanguageChange();
    } catch (error) {
      showListError(error);
    }
  }

  /**
   * Opens the layout `id` in its declared language, unless a manually selected language still
   * applies. Pass `parsedLayout` if the layout has already been parsed.
   */
  async selectLayout(id: string, parsedLayout: Layout | undefined = layouts[id]): Promise<void> {
    const selectionId = ++this.#latestSelectionId;
    const layout = parsedLayout ?? (await this.#loadLayout(id));
    if (selectionId !== this.#latestSelectionId) return;
    const { others, primaryList } = this.#languages;
    const primary = this.#isLanguageInferred && !primaryList ? undefined : this.#languages.primary;
    this.#isLanguageInferred = false;
    const selectedIds = others.length > 0 ? [this.languageId, ...others] : [primary ?? []].flat();
    const declaresLanguage = !isBuiltIn(id) && layout.language && !primaryList;
    const languageId = declaresLanguage
      ? undefined
      : selectedIds.find((candidate) => fitsLayout(layout, candidate));
    this.#languages.setLanguages(languageId, this.#getOthersAfterSwap(languageId), layout);
    this.#id = id;
    this.#saveSelection();
    this.#openLayout(id, layout);
    if (languageId || inferLanguage(layout)) return;
    const list = wordListStore.languageEntries.find((entry) => matchesListScript(layout, entry));
    if (list) await this.selectWordList(list.id, { keepsLayout: true });
  }

  /**
   * Selects a language by its code, list id or pseudo-language, and opens its default layout if the
   * current layout cannot spell it.
   */
  async selectLanguage(language: string): Promise<void> {
    const list = wordListStore.find(language) ?? wordListStore.findByLanguage(language);
    if (list) return this.selectWordList(list.id);
    this.#latestSelectionId++;
    this.#isLanguageInferred = false;
    this.#languages.setLanguages(language, this.#getOthersAfterSwap(language));
    const { currentLayout } = this.#keyboard;
    const isLocked = this.#isEditor && !isBuiltIn(this.#id);
    const keepsLayout = isLocked || (currentLayout && canSpell(currentLayout, language));
    const defaultId = usualLayout(language) ?? "";
    if (!keepsLayout && layouts[defaultId]) this.#openLayout(defaultId, layouts[defaultId]);
    this.#saveSelection({ recentLanguages: addRecentLanguage(language) });
    this.#notifyLanguageChange();
  }

  /** Like `selectLanguage`, for the word list `id`. */
  async selectWordList(id: string, { keepsLayout = false } = {}): Promise<void> {
    const selectionId = ++this.#latestSelectionId;
    const isCurrent = () => selectionId === this.#latestSelectionId;
    const entry = wordListStore.find(id);
    if (!entry) throw new Error("that word list is no longer kept in this browser");
    const isLocked = keepsLayout || (this.#isEditor && !isBuiltIn(this.#id));
    const layoutId = isLocked ? this.#id : await chooseListLayout(entry, this.#id);
    const layout = layoutId === this.#id ? undefined : await this.#loadLayout(layoutId);
    await this.#languages.loadLanguages(id, this.#getOthersAfterSwap(id), isCurrent);
    if (!isCurrent()) return;
    if (layout) this.#openLayout(layoutId, layout);
    this.#saveSelection();
    this.#notifyLanguageChange();
  }

  /** Makes one of the selected languages the primary one, and opens `layoutId` in the same step. */
  async selectLanguageAndLayout(languageId: string, layoutId: string): Promise<void> {
    const selectionId = ++this.#latestSelectionId;
    const layout = layouts[layoutId] ?? (await this.#loadLayout(layoutId));
    if (selectionId !== this.#latestSelectionId) return;
    this.#isLanguageInferred = false;
    this.#languages.setLanguages(languageId, this.#getOthersAfterSwap(languageId), layout);
    this.#openLayout(layoutId, layout);
    this.#saveSelection();
    this.#notifyLanguageChange();
  }

  /** Sets `otherLanguageIds`. */
  async selectOtherLanguages(ids: string[]): Promise<void> {
    const selectionId = ++this.#latestSelectionId;
    const isCurrent = () => selectionId === this.#latestSelectionId;
    await this.#languages.loadLanguages(this.#languages.primary, ids, isCurrent);
    if (!isCurrent()) return;
    this.#saveSelection();
    this.#notifyLanguageChange();
  }

  /** Records that the keyboard's current layout now has `id`, without reopening it. */
  updateLayoutId(id: string): void {
    this.#id = id;
    this.#saveSelection();
    this.#render();
  }

  /** If `languageId` is among the other languages, the current primary one takes its position. */
  #getOthersAfterSwap(languageId: string | undefined): string[] {
    return this.otherLanguageIds.map((id) => (id === languageId ? this.languageId : id));
  }

  #saveSelection(otherChanges: Settings = {}): void {
    const { primary, primaryList } = this.#languages;
    const [secondLanguage, thirdLanguage] = this.otherLanguageIds;
    saveSettings({
      layout: this.#id,
      language: primaryList ? undefined : primary,
      wordList: primaryList?.id,
      ...(!this.#isEditor && { secondLanguage, thirdLanguage }),
      ...otherChanges,
    });
  }

  /** Drops the selected lists that are no longer languages, and reloads those that were replaced. */
  async #applyListChange(): Promise<void> {
    const { primary, others } = this.#languages;
    const selectedIds = [primary ?? [], others].flat();
    this.#render();
    if (selectedIds.every(isLanguageCode)) return;
    const { currentLayout } = this.#keyboard;
    const fallback = currentLayout ? getFallbackLanguage(currentLayout) : undefined;
    const selectionId = this.#latestSelectionId;
    const isCurrent = () => selectionId === this.#latestSelectionId;
    const remainingPrimary = toKeyboardLanguage(primary) ? primary : fallback;
    await this.#languages.loadLanguages(
      remainingPrimary,
      others.filter(toKeyboardLanguage),
      isCurrent,
    );
    if (!isCurrent()) return;
    if (!selectedIds.every(toKeyboardLanguage)) this.#saveSelection();
    this.#notifyLanguageChange();
  }

  async #restoreLayout(savedId: string, isCurrent: () => boolean): Promise<void> {
    try {
      if (layoutStore.isCorrupt(savedId))
        throw new Error("the layout that you last used is damaged");
      const id = layoutStore.find(savedId) ? savedId : "qwerty";
      // Open a built-in layout synchronously, or the keyboard starts to load the wrong lexicon.
      const layout = layouts[id] ?? (await this.#loadLayout(id));
      if (isCurrent()) this.#openLayout(id, layout);
    } catch (error) {
      this.#openLayout("qwerty", await this.#loadLayout("qwerty"));
      this.#handleError(error);
    }
  }

  async #loadLayout(id: string): Promise<Layout> {
    const layout = layoutStore.find(id);
    if (!layout) throw new Error("that layout is no longer kept in this browser");
    return layouts[id] ?? readLayout(layout);
  }

  #notifyLanguageChange(): void {
    this.#render();
    this.dispatchEvent(new Event("language"));
  }

  #openLayout(id: string, layout: Layout): void {
    this.#id = id;
    const { primary, others } = this.#languages;
    if (!primary) this.#isLanguageInferred = true;
    this.#languages.setLanguages(primary ?? getFallbackLanguage(layout), others, layout);
    this.#keyboard.showLayout(layout);
    this.#render();
    this.dispatchEvent(new Event("open"));
  }

  #handleError(error: unknown): void {
    showError(formatErrorMessage(error));
    this.#render();
  }

  #updateLanguageMenu(): void {
    this.#languageMenu.value = this.languageId;
    if (this.#isEditor) this.#showUnsupportedScript();
  }

  /** Names the layout's script in the language menu if no language in use is written in it. */
  #showUnsupportedScript(): void {
    this.#languageMenu.querySelector("option[value='']")?.remove();
    const layout = this.#keyboard.currentLayout;
    if (!layout || this.#languages.primaryList || inferLanguage(layout)) return;
    const script = getScriptName(layout);
    if (!script) return;
    const option = new Option(`${script} (no words)`, "", false, true);
    this.#languageMenu.append(Object.assign(option, { disabled: true }));
  }

  #render(): void {
    // Regrouping a focused menu would make the arrow keys cycle through a few of its options.
    if (document.activeElement !== this.#layoutMenu)
      this.#groupingLanguage = this.#keyboard.currentLanguage;
    this.#layoutMenu.replaceChildren(...createLayoutOptions(this.#groupingLanguage));
    if (!layoutStore.find(this.#id)) this.#layoutMenu.add(new Option("Deleted layout", this.#id));
    this.#layoutMenu.value = this.#id;
    this.#languageMenu.replaceChildren(...createLanguageOptions(this.suggestedLanguages));
    if (this.#isEditor) this.#languageMenu.append(new Option("Your own words…", wordListsCommand));
    this.#updateLanguageMenu();
  }
}
