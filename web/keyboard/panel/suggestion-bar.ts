import { createIcon, createPart } from "../../shared/board/dom.ts";
import type { Labels } from "../../shared/labels.ts";
import type { Suggestion, SuggestionList, WordChange } from "../typing/words.ts";

export interface SuggestionBarListener {
  onPick(suggestionList: SuggestionList, suggestion: Suggestion): void;
  /** The word that a revision replaced, or the text that a drag deleted, was picked. */
  onUndo(): void;
}

const undoIconPath = "M8.5 5L4 9.5 8.5 14M4 9.5h10.5a5 5 0 010 10H10";

/** The bar above the keys. In order of priority, it shows a preview, suggestions or the status. */
export class SuggestionBar {
  readonly #words = createPart("div", "suggestions");
  readonly #preview = createPart("p", "preview");
  readonly #status = createPart("p", "status");
  readonly element = createPart("div", "bar", this.#words, this.#preview, this.#status);
  readonly #listener: SuggestionBarListener;
  readonly #labels: Labels;
  #suggestionList: SuggestionList | undefined;
  #renderedTexts = "";
  /** A screen reader can scroll to a word that has wrapped into the hidden overflow. */
  #isScrolled = false;

  constructor(labels: Labels, listener: SuggestionBarListener) {
    this.#listener = listener;
    this.#labels = labels;
    this.#words.role = "group";
    this.#words.onscroll = () => {
      this.#isScrolled = this.#words.scrollTop > 0;
    };
    this.#preview.ariaHidden = "true";
    this.#preview.dir = "auto";
    this.#status.role = "status";
  }

  show(
    preview: string,
    suggestionList: SuggestionList | undefined,
    status: string,
    language: string,
  ): void {
    this.#suggestionList = preview ? undefined : suggestionList;
    const texts = this.#suggestionList?.suggestions.map(({ text }) => text) ?? [];
    const { revision, deletedText } = this.#suggestionList ?? {};
    const renderedTexts = JSON.stringify([texts, revision, deletedText, this.#labels.translations]);
    // Unchanged buttons are reused, so that a press or the focus on one is not lost.
    if (renderedTexts !== this.#renderedTexts) {
      this.#renderedTexts = renderedTexts;
      this.#words.replaceChildren(
        ...(revision ? [this.#createUndoButton(revision, language)] : []),
        ...(deletedText ? [this.#createRestoreButton(deletedText)] : []),
        ...texts.map((text, index) => this.#createButton(text, index, language)),
      );
      this.#words.ariaLabel = this.#labels.format("suggestions");
      this.#words.dir = "auto"; // the best word comes first in the direction of reading
      // Setting `scrollTop` forces a reflow, so it is set only when necessary.
      if (this.#isScrolled) this.#words.scrollTop = 0;
    }
    for (const button of this.#words.querySelectorAll(".suggestion:not(.undo)")) {
      button.ariaPressed = String(button.textContent === suggestionList?.current);
    }
    setText(this.#preview, preview);
    setText(this.#status, preview || this.#words.hasChildNodes() ? "" : status);
  }

  #createButton(text: string, index: number, lang: string): HTMLButtonElement {
    const button = Object.assign(createPart("button", "suggestion", text), { lang, tabIndex: -1 });
    button.onclick = () => {
      const suggestion = this.#suggestionList?.suggestions[index];
      if (this.#suggestionList && suggestion)
        this.#listener.onPick(this.#suggestionList, suggestion);
    };
    return button;
  }

  #createUndoButton({ original, replacement }: WordChange, lang: string): HTMLButtonElement {
    const button = createPart("button", "suggestion undo", createIcon(undoIconPath), original);
    button.dataset.replacement = replacement;
    return Object.assign(button, {
      lang,
      tabIndex: -1,
      ariaLabel: this.#labels.format("undoRevision", { original, replacement }),
      onclick: () => this.#listener.onUndo(),
    });
  }

  #createRestoreButton(deletedText: string): HTMLButtonElement {
    const text = Object.assign(document.createElement("bdi"), { textContent: deletedText });
    const button = createPart("button", "suggestion undo restore", createIcon(undoIconPath));
    button.append(this.#labels.format("undo"), text);
    return Object.assign(button, { tabIndex: -1, onclick: () => this.#listener.onUndo() });
  }
}

function setText(element: HTMLElement, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}
