import { applyCase, toLowerCase } from "../../shared/casing.ts";
import type { TextField } from "../fields/text-field.ts";
import type { CaretContext } from "./caret-context.ts";
import { findWordAt, getSpanEnd, type Span, type SuggestionList } from "./words.ts";

/** Matches the text between whitespace and images. */
const tokenPattern = /[^\s\ufffc]+/g;

/** Lists the distinct forms of `text`: lowercase, capitalized, uppercase, and as it is. */
function listCaseForms(text: string, language: string): string[] {
  const lowercase = toLowerCase(text, language);
  const capitalized = lowercase.replace(tokenPattern, (word) => applyCase(word, "title", language));
  return [...new Set([lowercase, capitalized, applyCase(text, "upper", language), text])];
}

/** Changes the case of the selection, or of the word at the caret. */
export class Recaser {
  readonly #field: TextField;
  readonly #caret: CaretContext;
  /** Reused for repeated presses, since "MCCOY" and "STRASSE" have lost their spelling. */
  #cycle: { start: number; forms: string[] } | undefined;

  constructor(caret: CaretContext) {
    this.#field = caret.field;
    this.#caret = caret;
  }

  /** The forms of the word at the caret, for the bar to offer when shift has not recased it. */
  get suggestionList(): SuggestionList | undefined {
    const word = this.#caret.wordAtCaret;
    const forms = word ? listCaseForms(word.text, this.#caret.language) : [];
    if (!word || forms.length < 2) return undefined;
    const suggestions = forms.map((text) => ({ word: text, text }));
    return {
      start: word.start,
      text: word.text,
      current: word.text,
      suggestions,
      isRecasing: true,
    };
  }

  /** Applies the next form and returns it. Returns undefined if there is nothing to recase. */
  applyNextCase(): string | undefined {
    const target = this.#findTarget();
    if (!target) return undefined;
    const { start, text } = target;
    if (this.#cycle?.start !== start || !this.#cycle.forms.includes(text))
      this.#cycle = { start, forms: listCaseForms(text, this.#caret.language) };
    const { forms } = this.#cycle;
    const form = forms[(forms.indexOf(text) + 1) % forms.length] as string;
    const { selection } = this.#field;
    if (form === text || !this.#replaceText(target, form)) return undefined;
    const end = start + form.length;
    const caret = selection.start === getSpanEnd(target) ? end : Math.min(selection.start, end);
    if (selection.start < selection.end) this.#field.showSelection(start, end);
    else this.#field.showSelection(caret, caret);
    return form;
  }

  /**
   * Shift applies to the next letter instead while a word is being tapped, directly after a swipe,
   * and at the start of a word.
   */
  #findTarget(): Span | undefined {
    const { text, selection, traits } = this.#field;
    const { start, end } = selection;
    if (traits.isPassword) return undefined;
    if (start < end) return { start, text: text.slice(start, end) };
    const { tapping, hasPendingSpace } = this.#caret.state;
    const word =
      traits.isVerbatim || tapping || hasPendingSpace ? undefined : findWordAt(text, start);
    return word && word.start < start ? word : undefined;
  }

  /** Rich text is replaced one word at a time, which preserves its formatting and line breaks. */
  #replaceText(target: Span, form: string): boolean {
    if (!this.#field.control.isContentEditable)
      return this.#field.replace(target.start, getSpanEnd(target), form);
    const newWords = form.match(tokenPattern) ?? [];
    return [...target.text.matchAll(tokenPattern)].reverse().every(({ 0: word, index }) => {
      const [start, newWord = word] = [target.start + index, newWords.pop()];
      return newWord === word || this.#field.replace(start, start + word.length, newWord);
    });
  }
}
