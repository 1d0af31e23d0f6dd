import type { Candidate, Revision } from "../../../wasm/decoder/index.ts";
import type { TextField } from "../fields/text-field.ts";
import type { CaretContext } from "./caret-context.ts";
import type { CompositionState, RevisableWord } from "./composition-state.ts";
import type { EditRecorder } from "./edit-recorder.ts";
import type { SwipedWord } from "./swipe-history.ts";
import { getSpanEnd, removeDuplicates, toSuggestions, type WordChange } from "./words.ts";

/** Replaces a swiped word when the next swipe shows that it was misread, and undoes that. */
export class Reviser {
  readonly #field: TextField;
  readonly #caret: CaretContext;
  readonly #recorder: EditRecorder;

  constructor(caret: CaretContext, recorder: EditRecorder) {
    this.#field = caret.field;
    this.#caret = caret;
    this.#recorder = recorder;
  }

  /** The last swiped word, if the user has done nothing since but type a space. */
  get revisableWord(): RevisableWord | undefined {
    return this.#caret.state.revisable;
  }

  /** Makes the last swiped word final. */
  commitWord(): void {
    delete this.#caret.snapshot?.state.revisable;
  }

  /** Commits the last swiped word if the caret has left it, even if the caret later returns. */
  handleSelectionChange(): void {
    if (!this.revisableWord) this.commitWord();
  }

  /** Replaces both words in one edit, which is one step of the browser's undo history. */
  applyRevision(
    previous: RevisableWord,
    next: RevisableWord,
    revision: Revision,
    language: string,
  ): WordChange | undefined {
    const first = rerankWord(previous, revision.previous, language);
    if (this.revisableWord !== next || first.text === previous.text) return undefined;
    const second = {
      ...rerankWord(next, revision.next, language),
      start: getSpanEnd(first) + 1,
      context: `${previous.context}${first.text} `,
    };
    const revised = { previous, next, replacement: first.text, fieldText: this.#field.text };
    if (!this.#replaceWords(first, second)) return undefined;
    this.#recorder.saveState({ swiped: second, revisable: second, revised, hasPendingSpace: true });
    this.#recorder.recordWord(first, false);
    this.#recorder.recordWord(second, false);
    return { original: previous.text, replacement: first.text };
  }

  /** Returns the restored word, or undefined if the last edit was not a revision. */
  undoRevision(): string | undefined {
    const { revised } = this.#caret.state;
    if (!revised || !this.#replaceWords(revised.previous, revised.next)) return undefined;
    this.#restoreState(revised);
    return revised.previous.text;
  }

  /** The browser's own undo leaves both words selected, and the next swipe would replace them. */
  handleBrowserUndo(): void {
    const revised = this.#caret.snapshot?.state.revised;
    if (revised?.fieldText !== this.#field.text) return;
    const caret = getSpanEnd(revised.next);
    this.#field.select(caret, caret);
    this.#restoreState(revised);
  }

  /** Neither word is revisable afterward, so the revision cannot recur. */
  #restoreState({ previous, next }: NonNullable<CompositionState["revised"]>): void {
    this.#recorder.saveState({ swiped: next, hasPendingSpace: true });
    this.#recorder.recordWord(previous, true);
    this.#recorder.recordWord(next, false);
  }

  /** Returns false if the page rejected or rewrote the edit. */
  #replaceWords(first: SwipedWord, second: SwipedWord): boolean {
    const text = `${first.text} ${second.text}`;
    return (
      this.#field.replace(first.start, this.#field.selection.end, text) &&
      this.#field.textBeforeCaret.slice(first.start) === text
    );
  }
}

/** Returns `word` with the best of `candidates` as its text, and its old text as the alternative. */
function rerankWord(word: RevisableWord, candidates: Candidate[], language: string): RevisableWord {
  const best = toSuggestions(candidates.slice(0, 1), word.letterCase, language);
  const text = best[0]?.text ?? word.text;
  const suggestions = removeDuplicates([...best, ...word.suggestions]);
  return { ...word, text, current: text, suggestions, candidates };
}
