import type { TextField } from "../fields/text-field.ts";
import type { CaretContext } from "./caret-context.ts";
import type { SteppedDrag } from "./drag-input.ts";
import type { EditRecorder } from "./edit-recorder.ts";
import { getSpanEnd } from "./words.ts";

/** In UTF-16 units. One drag across the board selects far fewer words than this holds. */
const maxLookbehind = 2000;

/** Words, emoji and images. Spaces and punctuation are deleted with the word before them. */
const deletionUnitPattern = /[\p{L}\p{N}\p{So}]/u;

/** Lists the offsets at which the words before `end` start, nearest first. */
function listWordStarts(text: string, end: number): number[] {
  const offset = Math.max(0, end - maxLookbehind);
  const segments = new Intl.Segmenter(undefined, { granularity: "word" }).segment(
    text.slice(offset, end),
  );
  return [...segments]
    .filter(({ segment, index }) =>
      index === 0 ? offset === 0 : deletionUnitPattern.test(segment),
    )
    .map(({ index }) => offset + index)
    .reverse();
}

/** Selects and deletes the words before the caret, and undoes that. */
export class WordDeleter {
  readonly #field: TextField;
  readonly #caret: CaretContext;
  readonly #recorder: EditRecorder;

  constructor(caret: CaretContext, recorder: EditRecorder) {
    this.#field = caret.field;
    this.#caret = caret;
    this.#recorder = recorder;
  }

  /** An existing selection is the first step. */
  createDrag(): SteppedDrag {
    const field = this.#field;
    field.prepareSelection();
    const { text, selection, traits } = field;
    const starts = [
      ...(selection.start < selection.end ? [selection.start] : []),
      // Selecting by words would reveal the positions of a password's spaces and marks.
      ...(traits.isPassword ? [0] : listWordStarts(text, selection.start)),
    ];
    let start = selection.end;
    // The offsets are invalid if the page changes the text during the drag.
    const isTextUnchanged = () => field.text === text;
    const cancel = () => isTextUnchanged() && field.showSelection(selection.start, selection.end);
    return {
      setStepCount(wordCount) {
        start = starts[Math.min(wordCount, starts.length) - 1] ?? selection.end;
        if (isTextUnchanged()) field.showSelection(start, selection.end);
      },
      commit: () => {
        if (isTextUnchanged() && start < selection.end) this.#deleteRange(start, selection.end);
        cancel(); // has no effect unless the deletion was empty or rejected
      },
      cancel,
    };
  }

  /** Returns the restored text, or undefined if the last edit was not a deletion of words. */
  undoDeletion(): string | undefined {
    const { deleted } = this.#caret.state;
    if (!deleted || !this.#field.restoreText(deleted.text)) return undefined;
    this.#field.showSelection(getSpanEnd(deleted), getSpanEnd(deleted));
    this.#recorder.saveState({});
    return deleted.text;
  }

  /** Called when the user leaves the field, after which the browser's undo may edit another one. */
  discardUndo(): void {
    delete this.#caret.snapshot?.state.deleted;
  }

  #deleteRange(start: number, end: number): void {
    const deleted = { start, text: this.#field.text.slice(start, end) };
    this.#field.pressKey("Backspace", () => {
      if (this.#field.replace(start, end, "")) this.#recorder.saveState({ deleted });
    });
  }
}
