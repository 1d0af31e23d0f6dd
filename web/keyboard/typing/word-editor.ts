import type { Point } from "../../../wasm/decoder/index.ts";
import type { TextField } from "../fields/text-field.ts";
import type { CaretContext } from "./caret-context.ts";
import type { DecodedSwipe } from "./composition-state.ts";
import type { EditRecorder } from "./edit-recorder.ts";
import { getWordSeparator } from "./punctuation.ts";
import type { SwipedWord } from "./swipe-history.ts";
import {
  findWordAt,
  getSpanEnd,
  removeDuplicates,
  type Suggestion,
  type SuggestionList,
  startsWord,
} from "./words.ts";

/** Inserts and replaces whole words: those that are swiped, and those picked from the bar. */
export class WordEditor {
  readonly #field: TextField;
  readonly #caret: CaretContext;
  readonly #recorder: EditRecorder;

  constructor(caret: CaretContext, recorder: EditRecorder) {
    this.#field = caret.field;
    this.#caret = caret;
    this.#recorder = recorder;
  }

  /** Without `decoded`, the next swipe cannot revise the word. */
  typeSwipedWord(
    suggestions: readonly Suggestion[],
    points: readonly Point[],
    decoded?: DecodedSwipe,
  ): void {
    const [best] = suggestions;
    if (best) this.#insertWord(best, { suggestions, points, decoded }, false);
  }

  pickSuggestion(suggestionList: SuggestionList, suggestion: Suggestion): void {
    const { start, suggestions, predictionContext } = suggestionList;
    if (predictionContext !== undefined) {
      if (predictionContext === this.#caret.predictionContext)
        this.#insertWord(suggestion, { suggestions: [], points: [] }, true);
      return;
    }
    const { points } = suggestionList as Partial<SwipedWord>;
    if (suggestionList === this.#caret.state.removed) {
      this.#insertWord(suggestion, { suggestions, points: points ?? [] }, true);
      return;
    }
    if (!suggestionList.text || !this.#field.text.startsWith(suggestionList.text, start)) return;
    const { text } = suggestion;
    const { corrected } = this.#caret.state;
    const suffix = suggestionList === corrected ? corrected.suffix : "";
    if (!this.#field.replace(start, getSpanEnd(suggestionList) + suffix.length, text + suffix))
      return;
    const word = { start, text, current: text, suggestions, points: points ?? [] };
    const isLatest = points && this.#caret.snapshot?.state.swiped?.start === start;
    this.#recorder.saveState({ swiped: isLatest ? word : undefined, hasPendingSpace: true });
    if (points) this.#caret.swipeHistory.add(word, this.#field.text);
    this.#recorder.recordPickedWord(word, suggestion, Boolean(isLatest));
  }

  #insertWord(
    chosen: Suggestion,
    {
      suggestions,
      points,
      decoded,
    }: Pick<SwipedWord, "suggestions" | "points"> & { decoded?: DecodedSwipe },
    isDeliberate: boolean,
  ): void {
    const { traits, text: oldText } = this.#field;
    const range = this.#caret.getSwipeRange();
    const separator = this.#caret.getSeparator(oldText.slice(0, range.start));
    const isJoined = traits.isVerbatim || !startsWord(oldText.slice(range.end));
    const after = isJoined ? "" : getWordSeparator(chosen.text, this.#caret.language);
    const text = separator + chosen.text + after;
    if (!this.#field.replace(range.start, range.end, text, after.length)) return;
    const start = range.start + separator.length;
    // A word that the swipe has replaced is offered second, so that one tap restores it.
    const replaced = oldText.slice(range.start, range.end);
    const orderedSuggestions =
      findWordAt(replaced, 0)?.text === replaced
        ? removeDuplicates([chosen, { word: replaced, text: replaced }, ...suggestions])
        : suggestions;
    const swiped = {
      start,
      text: chosen.text,
      current: chosen.text,
      suggestions: orderedSuggestions,
      points,
    };
    // If the page rewrote the text, as an input mask does, backspace cannot delete it as a word.
    const isIntact = this.#field.textBeforeCaret.slice(start).length === chosen.text.length;
    const revisable = decoded && traits.allowsCorrection ? { ...swiped, ...decoded } : undefined;
    this.#recorder.saveState({ ...(isIntact && { swiped, revisable }), hasPendingSpace: true });
    this.#recorder.recordWord(swiped, isDeliberate, chosen);
  }
}
