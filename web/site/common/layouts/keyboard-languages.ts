import { languages } from "anyswipe";
import type { SwipeKeyboard } from "anyswipe/keyboard";
import type { Tools } from "anyswipe/tools";
import { maxExtraWordCount } from "../../../shared/limits.ts";
import { getAutonym } from "../languages.ts";
import { fileStore, type UserFile } from "../storage/file-store.ts";
import { getPseudoLanguage, wordListStore } from "../word-lists/word-list-store.ts";
import { getDeclaredLanguage } from "./layout-script.ts";

const defaultLanguage = languages.includes("en") ? "en" : languages[0];

export const getLanguageTitle = (id: string) => wordListStore.find(id)?.title ?? getAutonym(id);

/** The keyboard's name for a language code or a list id. Undefined if it is neither. */
export function toKeyboardLanguage(id: string | undefined): string | undefined {
  const entry = wordListStore.languageEntries.find((candidate) => candidate.id === id);
  return entry ? getPseudoLanguage(entry) : languages.find((code) => code === id);
}

/** Sets a keyboard's languages and extra words. Each language is a code or a word list's id. */
export class KeyboardLanguages {
  /** Undefined if the layout's own language applies. */
  primary: string | undefined;
  others: string[] = [];
  onListError: (error: unknown) => void = () => {};
  readonly #keyboard: SwipeKeyboard;
  readonly #tools: Tools | undefined;
  /** The `savedAt` of each list that the keyboard has, by id. */
  readonly #loadedLists = new Map<string, number | undefined>();

  /** `tools` receives the same word lists as `keyboard`. */
  constructor(keyboard: SwipeKeyboard, tools?: Tools) {
    this.#keyboard = keyboard;
    this.#tools = tools;
    wordListStore.addEventListener("change", () => {
      keyboard.extraWords = wordListStore.extraWords.slice(0, maxExtraWordCount);
    });
  }

  /** The primary language if it is a word list. */
  get primaryList(): UserFile | undefined {
    return wordListStore.languageEntries.find(({ id }) => id === this.primary);
  }

  /** Sets languages whose lists, if any, have been loaded. */
  setLanguages(
    primary: string | undefined,
    others = this.others,
    layout = this.#keyboard.currentLayout,
  ): void {
    // The attribute cannot list further languages without naming the first.
    const needsPrimary = !primary && others.length > 0;
    this.primary = primary;
    const first =
      needsPrimary && layout ? (getDeclaredLanguage(layout) ?? defaultLanguage) : primary;
    this.others = [...new Set(others)];
    const names = [first, ...this.others].flatMap((id) => toKeyboardLanguage(id) ?? []);
    if (names.length > 0) this.#keyboard.setAttribute("language", [...new Set(names)].join(" "));
    else this.#keyboard.removeAttribute("language");
  }

  /**
   * Like `setLanguages`, after reading the lists among the languages from storage. Does nothing if
   * `isCurrent` has become false by then. It does not wait for the decoder: if that rejects a list,
   * the previous languages are set again and `onListError` is called.
   */
  async loadLanguages(
    primary: string | undefined,
    others: string[],
    isCurrent = () => true,
  ): Promise<void> {
    const entries = wordListStore.languageEntries.filter(
      ({ id, savedAt }) =>
        [primary, ...others].includes(id) &&
        (!this.#loadedLists.has(id) || this.#loadedLists.get(id) !== savedAt),
    );
    const files = await Promise.all(
      entries.map(async (entry) => ({ entry, bytes: await fileStore.read(entry.id) })),
    );
    if (!isCurrent()) return;
    const previous = [this.primary, this.others] as const;
    for (const { entry, bytes } of files) {
      this.#loadedLists.set(entry.id, entry.savedAt);
      this.#tools?.setLexicon(getPseudoLanguage(entry), bytes);
      this.#keyboard.setLexicon(getPseudoLanguage(entry), bytes).catch((error) => {
        this.#loadedLists.delete(entry.id);
        if (![this.primary, ...this.others].includes(entry.id)) return;
        const isOther = (id: string | undefined) => id !== entry.id;
        this.setLanguages([previous[0]].find(isOther), previous[1].filter(isOther));
        this.onListError(error);
      });
    }
    this.setLanguages(primary, others);
  }
}
