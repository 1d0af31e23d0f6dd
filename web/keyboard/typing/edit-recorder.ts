import type { Point } from "../../../wasm/decoder/index.ts";
import type { TextField } from "../fields/text-field.ts";
import type { CaretContext, TappedWord } from "./caret-context.ts";
import { CompositionSnapshot, type CompositionState } from "./composition-state.ts";
import { type Learner, toTypedWord } from "./learner.ts";
import type { SwipedWord } from "./swipe-history.ts";
import type { Suggestion } from "./words.ts";

/** Records the result of each edit: the composition state, the swipe history and words to learn. */
export class EditRecorder {
  readonly #field: TextField;
  readonly #caret: CaretContext;
  readonly #learner: Learner;

  constructor(caret: CaretContext, learner: Learner) {
    this.#field = caret.field;
    this.#caret = caret;
    this.#learner = learner;
  }

  saveState(state: CompositionState): void {
    this.#caret.snapshot = new CompositionSnapshot(this.#field, state);
    if (!this.#field.traits.isPassword) this.#caret.swipeHistory.trackEdit(this.#field.text);
    // Queues the unfinished word, since the text may be submitted or copied with no further input.
    const word = state.tapping && this.#caret.wordAtCaret;
    if (word) this.queueTappedWord(word, true);
    const { swiped, revisable, revised } = state;
    this.#learner.scheduleLearning(swiped?.start, revisable?.start, revised?.previous.start);
  }

  /** Records that `word` is in the text, for its alternatives and for learning. */
  recordWord(
    word: SwipedWord,
    isDeliberate: boolean,
    chosen = word.suggestions.find(({ text }) => text === word.text),
  ): void {
    const { text, traits } = this.#field;
    if (!traits.isPassword && word.suggestions.length > 0) this.#caret.swipeHistory.add(word, text);
    if (chosen)
      this.#learner.add({ ...this.#toTypedWord(word.start, chosen, word.points), isDeliberate });
  }

  /** The word is not learned in a pause if `isLatest`, since backspace may still delete it. */
  recordPickedWord(word: SwipedWord, chosen: Suggestion, isLatest: boolean): void {
    this.#learner.add({
      ...this.#toTypedWord(word.start, chosen, word.points),
      isDeliberate: true,
    });
    this.#learner.scheduleLearning(isLatest ? word.start : undefined);
  }

  queueTappedWord({ start, text, taps }: TappedWord, isUnfinished: boolean): void {
    this.#learner.add({
      ...this.#toTypedWord(start, { word: text, text }, []),
      taps,
      mayBeTypo: !this.#caret.state.tapping?.isConfirmed,
      isDeliberate: !isUnfinished,
      isUnfinished,
    });
  }

  #toTypedWord(start: number, suggestion: Suggestion, points: readonly Point[]) {
    return toTypedWord(this.#field.text.slice(0, start), suggestion, points, this.#caret.language);
  }
}
