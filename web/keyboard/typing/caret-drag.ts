import type { TextField } from "../fields/text-field.ts";
import type { CaretContext } from "./caret-context.ts";
import type { SteppedDrag } from "./drag-input.ts";

/** The Unicode blocks of the right-to-left scripts. */
const rightToLeftPattern = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;

/** The direction of the letters in the caret's paragraph or, if they are mixed, of the field. */
function isRightToLeftAtCaret({ text, selection: { start }, control }: TextField): boolean {
  const paragraphStart = start > 0 ? text.lastIndexOf("\n", start - 1) + 1 : 0;
  const letters = text.slice(paragraphStart).split("\n", 1)[0]?.match(/\p{L}/gu) ?? [];
  const directions = new Set(letters.map((letter) => rightToLeftPattern.test(letter)));
  return directions.size === 1
    ? directions.has(true)
    : getComputedStyle(control).direction === "rtl";
}

/** Moves the caret by graphemes, in the direction in which the pointer moves on the screen. */
export function createCaretDrag(caret: CaretContext): SteppedDrag {
  const { field } = caret;
  const initialSelection = field.selection;
  const sign = isRightToLeftAtCaret(field) ? -1 : 1;
  let appliedStepCount = 0;
  // Even if the caret returns, backspace must not delete the last swiped word as a whole.
  caret.snapshot = undefined;
  return {
    setStepCount(stepCount) {
      // Relative, so that a drag that has passed the end of the text reverses without a delay.
      field.moveCaret(sign * (stepCount - appliedStepCount));
      appliedStepCount = stepCount;
    },
    commit() {},
    cancel: () => field.showSelection(initialSelection.start, initialSelection.end),
  };
}
