/** The keyboard's texts, in English. A name in braces is a placeholder for a value. */
const defaultLabels = {
  // The accessible names of function keys, by action.
  shift: "shift",
  backspace: "backspace",
  space: "space",
  enter: "enter",
  comma: "comma",
  period: "period",
  letters: "ABC, letters",
  symbols: "?123, digits and symbols",
  more: "more symbols",
  accents: "áñ, accented letters",
  emoji: "Emoji",
  switch: "Next language or layout",
  hide: "Hide keyboard",
  capsLock: "shift, caps lock",
  halfSpace: "half space",
  // The enter key's visible labels, by `enterkeyhint`.
  next: "Next",
  previous: "Previous",
  done: "Done",
  go: "Go",
  search: "Search",
  send: "Send",
  // Other accessible names, and announcements.
  keyboard: "{layout} keyboard",
  instructions: "Arrow keys move between the keys. Shift+Enter opens a key's accents.",
  suggestions: "Suggestions",
  variants: "Variants of {key}",
  undoRevision: "Undo: change {replacement} back to {original}",
  undo: "Undo",
  corrected: "{original} corrected to {replacement}",
  // The emoji page.
  emojiRecent: "Recent",
  emojiSmileys: "Smileys",
  emojiPeople: "People",
  emojiNature: "Animals and nature",
  emojiFood: "Food and drink",
  emojiTravel: "Travel and places",
  emojiActivities: "Activities",
  emojiObjects: "Objects",
  emojiSymbols: "Symbols",
  emojiFlags: "Flags",
  skinTone: "Next skin tone",
  closeSearch: "Close search",
  noRecentEmoji: "The emoji that you use appear here.",
  noEmojiFound: "No emoji found",
  loadingEmoji: "Loading emoji…",
  // The status line.
  loading: "Loading words…",
  noField: "Tap a text field first.",
  noWord: "No word fits that swipe.",
  missingLetters: "This layout cannot spell every {language} word: it has no {letters}.",
  missingScript: "This layout cannot spell {language}, so only tapping works.",
  lexiconOffline:
    "The words for this language could not be downloaded. Connect to the internet and try again.",
  keyboardOffline:
    "Part of the keyboard could not be downloaded. Connect to the internet and try again.",
};

export type LabelName = keyof typeof defaultLabels;

/** Translations of the keyboard's texts. A missing one stays in English. */
export type KeyboardLabels = Readonly<Partial<Record<LabelName, string>>>;

export const isLabelName = (name: string): name is LabelName => Object.hasOwn(defaultLabels, name);

/** Formats the texts of one keyboard, with the page's translations. */
export class Labels {
  #translations: KeyboardLabels = Object.freeze({});

  get translations(): KeyboardLabels {
    return this.#translations;
  }
  /** An equal object leaves the value unchanged, since a framework may assign one on each render. */
  set translations(translations: KeyboardLabels) {
    if (typeof translations !== "object")
      throw new Error(`"labels" must be an object, got ${typeof translations}`);
    for (const [name, text] of Object.entries(translations)) {
      if (!isLabelName(name))
        throw new Error(
          `"labels" has "${name}": expected some of ${Object.keys(defaultLabels).join(", ")}`,
        );
      if (text !== undefined && typeof text !== "string")
        throw new Error(`"labels.${name}" must be a string, got ${typeof text}`);
    }
    if (JSON.stringify(translations) !== JSON.stringify(this.#translations))
      this.#translations = Object.freeze({ ...translations });
  }

  format(name: LabelName, values: Readonly<Record<string, string>> = {}): string {
    return (this.#translations[name] || defaultLabels[name]).replace(
      /\{(\w+)\}/g,
      (placeholder, key) => (Object.hasOwn(values, key) ? (values[key] as string) : placeholder),
    );
  }
}
