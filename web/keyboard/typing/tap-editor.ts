import type { Position } from "../../shared/board/keys.ts";
import { applyCase, isPronounI } from "../../shared/casing.ts";
import type { TextField } from "../fields/text-field.ts";
import { getMarks } from "../language/marks.ts";
import type { CaretContext } from "./caret-context.ts";
import type { EditRecorder } from "./edit-recorder.ts";
import {
  allowsDoubleSpacePeriod,
  applyMarkSpacing,
  continuesUrl,
  isOpeningMark,
} from "./punctuation.ts";
import { continuesWord, getSpanEnd, type Span, type Suggestion, startsWord } from "./words.ts";

const doubleSpaceWindowMs = 1100;

/** Inserts and deletes tapped characters, with their spacing, and applies autocorrections. */
export class TapEditor {
  readonly #field: TextField;
  readonly #caret: CaretContext;
  readonly #recorder: EditRecorder;

  constructor(caret: CaretContext, recorder: EditRecorder) {
    this.#field = caret.field;
    this.#caret = caret;
    this.#recorder = recorder;
  }

  /** `character` replaces `deletedText`, the end of `composingText`, if the two have combined. */
  typeCharacter(character: string, position?: Position, deletedText = ""): void {
    this.#restoreUrlPrefix(character);
    const { tapping, hasPendingSpace, swiped, detachedMark } = this.#caret.state;
    const isClosing = this.#caret.isWordTerminator(character);
    const isWordCharacter = continuesWord(character) && !isClosing;
    const tapped = character === "." || character === ":" ? this.#caret.correctableWord : undefined;
    if (!isWordCharacter) this.endTappedWord(isClosing && character !== ")");
    const { textBeforeCaret, selection, traits } = this.#field;
    const opensWord =
      startsWord(character) ||
      isOpeningMark(character, textBeforeCaret, getMarks(this.#caret.language).quotes);
    const isQuoted = startsWord(character) && textBeforeCaret.endsWith("«");
    const separator = opensWord && (hasPendingSpace || isQuoted) ? this.#caret.getSeparator() : "";
    const { text, replacedCount } = applyMarkSpacing(
      character,
      textBeforeCaret,
      traits.isVerbatim ? "" : this.#caret.language,
    );
    const attachesToWord = isClosing && character !== detachedMark && this.#hasRemovableSpace();
    const start = selection.start - (attachesToWord ? 1 : replacedCount + deletedText.length);
    if (!this.#field.replace(start, selection.end, separator + text)) return;
    if (isWordCharacter) {
      const keystroke = { position, insertedLength: text.length, deletedText };
      const keystrokes = [...(tapping?.keystrokes ?? []), keystroke];
      this.#recorder.saveState({ tapping: { keystrokes, isConfirmed: swiped && !opensWord } });
    } else if (attachesToWord)
      this.#recorder.saveState({ hasPendingSpace: true, attachedMark: text });
    else {
      const urlPrefix = tapped && { start: tapped.start, text: tapped.text + text };
      this.#recorder.saveState({ hasPendingSpace: hasPendingSpace && !opensWord, urlPrefix });
    }
  }

  typeSpace(time: number): void {
    const isDoubleSpace =
      time - (this.#caret.state.spaceTime ?? Number.NEGATIVE_INFINITY) < doubleSpaceWindowMs;
    const { revisable } = this.#caret.state;
    this.endTappedWord(true);
    const { textBeforeCaret, selection, traits } = this.#field;
    if (isDoubleSpace && !traits.isVerbatim && allowsDoubleSpacePeriod(textBeforeCaret)) {
      const { period } = getMarks(this.#caret.language);
      if (this.#field.replace(selection.start - 1, selection.end, `${period} `))
        this.#recorder.saveState({});
    } else if (this.#field.replace(selection.start, selection.end, " ")) {
      this.#recorder.saveState({ spaceTime: time, revisable });
    }
  }

  /** Replaces a tapped word that has just ended, unless the text or the caret has changed since. */
  applyCorrection(
    { start, text: tapped }: Span,
    text: string,
    suggestions: readonly Suggestion[],
  ): boolean {
    const { spaceTime, urlPrefix } = this.#caret.state;
    const { textBeforeCaret } = this.#field;
    if (!this.#caret.snapshot?.isValid || !textBeforeCaret.startsWith(tapped, start)) return false;
    const suffix = textBeforeCaret.slice(start + tapped.length);
    if (!this.#field.replace(start, textBeforeCaret.length, text + suffix)) return false;
    const suggestionList = { start, text, suggestions, current: text };
    this.#recorder.saveState({
      spaceTime,
      urlPrefix,
      corrected: { ...suggestionList, tapped, suffix },
    });
    // Backspace cannot undo a correction that a swipe or enter follows, so the bar offers `tapped`.
    this.#caret.swipeHistory.add({ ...suggestionList, points: [] }, this.#field.text);
    return true;
  }

  /** `isStandalone` is false before a character that may continue the word, such as "@" or "/". */
  endTappedWord(isStandalone: boolean): void {
    const word = this.#caret.state.tapping && this.#caret.wordAtCaret;
    if (!word || getSpanEnd(word) !== this.#field.selection.start) return;
    const mayCapitalize =
      this.#caret.correctableWord && this.#field.traits.capitalization !== "none";
    if (isStandalone && mayCapitalize && isPronounI(word.text, this.#caret.languages)) {
      this.#field.replace(word.start, getSpanEnd(word), applyCase(word.text, "title", "en"));
    } else if (word.text.length > 1) {
      this.#recorder.queueTappedWord(word, false);
    }
    this.#recorder.saveState({});
  }

  /** While a word is being tapped, this undoes its last keystroke, which may be one jamo. */
  deleteCharacter(): void {
    const keystrokes = [...(this.#caret.state.tapping?.keystrokes ?? [])];
    const last = keystrokes.pop();
    const { end } = this.#field.selection;
    if (last?.deletedText) this.#field.replace(end - last.insertedLength, end, last.deletedText);
    else this.#field.deleteBackward();
    this.#recorder.saveState(keystrokes.length > 0 ? { tapping: { keystrokes } } : {});
  }

  /**
   * Whether the caret follows a word and one space, and removing that space would join no words.
   */
  #hasRemovableSpace(): boolean {
    const { textBeforeCaret, text, selection, traits } = this.#field;
    return (
      !traits.isVerbatim &&
      allowsDoubleSpacePeriod(textBeforeCaret) &&
      !startsWord(text.slice(selection.end))
    );
  }

  /**
   * Undoes the correction that a "." or ":" caused, if `character` shows it to be part of a URL.
   */
  #restoreUrlPrefix(character: string): void {
    const { urlPrefix: prefix } = this.#caret.state;
    const { textBeforeCaret } = this.#field;
    if (!prefix || textBeforeCaret.slice(prefix.start) === prefix.text) return;
    if (continuesUrl(prefix.text, character)) {
      this.#field.replace(prefix.start, textBeforeCaret.length, prefix.text);
    }
  }
}
