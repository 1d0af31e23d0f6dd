import type { Point } from "../../../wasm/decoder/index.ts";
import { findWordAt, getSpanEnd, type SuggestionList } from "./words.ts";

export interface SwipedWord extends SuggestionList {
  points: readonly Point[];
}

const maxWordCount = 200;

/** The words swiped into a field, with their alternatives. Their offsets follow later edits. */
export class SwipeHistory {
  #text = "";
  #words: SwipedWord[] = [];

  /** `text` is the field's text, including `word`. */
  add(word: SwipedWord, text: string): void {
    this.trackEdit(text);
    const others = this.#words.filter(({ start }) => start !== word.start);
    this.#words = [...others.slice(1 - maxWordCount), word];
  }

  /**
   * Returns the swiped word that contains the range, unless it has become part of a longer word.
   */
  findWordAt(start: number, end: number, text: string): SwipedWord | undefined {
    this.trackEdit(text);
    const word = this.#words.findLast((word) => word.start <= start && end <= getSpanEnd(word));
    return word && (findWordAt(text, start)?.text.length ?? 0) <= word.text.length
      ? word
      : undefined;
  }

  /** Updates the offsets, treating the change as one edit between the common prefix and suffix. */
  trackEdit(text: string): void {
    const oldText = this.#text;
    if (text === oldText) return;
    this.#text = text;
    const minLength = Math.min(oldText.length, text.length);
    let prefixLength = 0;
    while (prefixLength < minLength && oldText[prefixLength] === text[prefixLength]) prefixLength++;
    let suffixLength = 0;
    while (suffixLength < minLength && oldText.at(-1 - suffixLength) === text.at(-1 - suffixLength))
      suffixLength++;
    this.#words = this.#words.flatMap((word) => {
      if (getSpanEnd(word) <= prefixLength) return [word];
      if (word.start < oldText.length - suffixLength) return [];
      return [{ ...word, start: word.start + text.length - oldText.length }];
    });
  }
}
