import type { Position } from "../../shared/board/keys.ts";
import type { Case } from "../../shared/casing.ts";
import type { TextField } from "../fields/text-field.ts";
import { getMarks } from "../language/marks.ts";
import type { CompositionSnapshot, CompositionState } from "./composition-state.ts";
import { getWordSeparator, hasElision, isClosingMark, shouldCapitalize } from "./punctuation.ts";
import { SwipeHistory } from "./swipe-history.ts";
import {
  findEnclosingWord,
  findWordAt,
  getSpanEnd,
  type Span,
  type SuggestionList,
} from "./words.ts";

/** A tapped word, with the touch position of each letter if all are known. */
export interface TappedWord extends Span {
  taps?: readonly Position[];
}

/** In UTF-16 units. A tapped letter combines with at most one syllable. */
const maxComposingLength = 8;

/** Describes the text at a field's caret, given the last input. It never edits the field. */
export class CaretContext {
  readonly field: TextField;
  readonly swipeHistory = new SwipeHistory();
  /** The language whose punctuation and case rules apply. */
  language = "en";
  /** All the languages that are being typed. */
  languages: readonly string[] = [];
  snapshot: CompositionSnapshot | undefined;

  constructor(field: TextField) {
    this.field = field;
  }

  /** The state from the last input. It is empty if the text or the caret has changed since. */
  get state(): CompositionState {
    return this.snapshot?.isValid ? this.snapshot.state : {};
  }

  /** The alternatives to the swiped or corrected word at the caret, or the undo of a deletion. */
  get suggestionList(): SuggestionList | undefined {
    const { isPassword } = this.field.traits;
    const { deleted, removed, corrected, swiped, revised, tapping } = this.state;
    if (deleted) {
      const deletedText = isPassword ? "•••" : deleted.text;
      return { start: deleted.start, text: "", current: "", suggestions: [], deletedText };
    }
    if (isPassword) return undefined;
    if (swiped && revised) {
      const revision = { original: revised.previous.text, replacement: revised.replacement };
      return { ...swiped, revision };
    }
    const { selection, text } = this.field;
    const earlier = this.swipeHistory.findWordAt(selection.start, selection.end, text);
    const list = removed ?? corrected ?? swiped ?? (tapping ? undefined : earlier);
    return list?.suggestions.length ? list : undefined;
  }

  /** The text to predict the next word from. Undefined unless a new word can start at the caret. */
  get predictionContext(): string | undefined {
    const { selection, text, textBeforeCaret, traits } = this.field;
    if (traits.isPrivate || selection.start < selection.end) return undefined;
    const isBetweenWords =
      /(^|[^\p{L}\p{M}\p{N}/@#_])$/u.test(textBeforeCaret.slice(-2)) &&
      !findWordAt(text, selection.start);
    return isBetweenWords || this.state.hasPendingSpace ? this.#getTextBeforeSwipe() : undefined;
  }

  /** The letters directly before the caret, with which a tapped letter may combine. */
  get composingText(): string {
    if (this.state.hasPendingSpace) return "";
    return /[\p{L}\p{M}]*$/u.exec(this.field.textBeforeCaret.slice(-maxComposingLength))?.[0] ?? "";
  }

  /** The word at the caret, for the lexicon to complete or correct. */
  get wordAtCaret(): TappedWord | undefined {
    const { start, end } = this.field.selection;
    const word = this.field.traits.isVerbatim ? undefined : findWordAt(this.field.text, start);
    if (!word || end > getSpanEnd(word)) return undefined;
    const taps = this.state.tapping?.keystrokes.map(({ position }) => position) ?? [];
    const areTapsKnown =
      taps.length === [...word.text].length && taps.every((tap) => tap !== undefined);
    return areTapsKnown ? { ...word, taps } : word;
  }

  /** Whether the word before the caret was swiped or picked, and so needs no completion. */
  get isWordComplete(): boolean {
    return this.state.hasPendingSpace === true;
  }

  /** The word that is being tapped, if it may be autocorrected when it ends. */
  get correctableWord(): TappedWord | undefined {
    const { tapping } = this.state;
    const word =
      tapping && !tapping.isConfirmed && this.field.traits.allowsCorrection && this.wordAtCaret;
    if (!word || getSpanEnd(word) !== this.field.selection.start) return undefined;
    // Excludes the last part of an email address, URL, path or user name.
    // Hebrew acronyms are often typed with a quotation mark inside.
    return /([@#/\\._:]|\p{L}")$/u.test(
      this.field.text.slice(Math.max(0, word.start - 2), word.start),
    )
      ? undefined
      : word;
  }

  /** The text that a swiped word would follow. Undefined in a password field. */
  get swipeContext(): string | undefined {
    return this.field.traits.isPassword ? undefined : this.#getTextBeforeSwipe();
  }

  /** Whether typing `character` ends the word before the caret, as a space does. */
  isWordTerminator(character: string): boolean {
    return isClosingMark(character, this.field.textBeforeCaret, getMarks(this.language).quotes);
  }

  getAutomaticCase(next: "tap" | "swipe"): Case {
    const { capitalization } = this.field.traits;
    if (capitalization === "characters") return "upper";
    const textBeforeCaret =
      next === "swipe"
        ? this.#getTextBeforeSwipe()
        : this.field.textBeforeCaret + (this.state.hasPendingSpace ? this.getSeparator() : "");
    return shouldCapitalize(textBeforeCaret, capitalization, this.language) ? "title" : "plain";
  }

  getSeparator(textBeforeCaret = this.field.textBeforeCaret): string {
    return this.field.traits.isVerbatim ? "" : getWordSeparator(textBeforeCaret, this.language);
  }

  /** The selection, extended over any word that one of its ends is inside. */
  getSwipeRange(): { start: number; end: number } {
    const { selection, text, traits } = this.field;
    // Letters just tapped directly before a word are treated as a separate word.
    if (traits.isVerbatim || this.state.tapping) return selection;
    const [first, last] = [selection.start, selection.end].map((index) => {
      const swiped = this.swipeHistory.findWordAt(index, index, text);
      const isInside = swiped && swiped.start < index && index < getSpanEnd(swiped);
      return isInside ? swiped : findEnclosingWord(text, index, hasElision(this.language));
    });
    return { start: first?.start ?? selection.start, end: last ? getSpanEnd(last) : selection.end };
  }

  #getTextBeforeSwipe(): string {
    const textBeforeCaret = this.field.text.slice(0, this.getSwipeRange().start);
    return textBeforeCaret + this.getSeparator(textBeforeCaret);
  }
}
