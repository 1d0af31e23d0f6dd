import type { Candidate } from "../../../wasm/decoder/index.ts";
import type { Position } from "../../shared/board/keys.ts";
import type { Case } from "../../shared/casing.ts";
import type { TextField } from "../fields/text-field.ts";
import type { SwipedWord } from "./swipe-history.ts";
import type { Span, SuggestionList } from "./words.ts";

/** The decoder's result for a swipe, from which a revision chooses. */
export interface DecodedSwipe {
  candidates: readonly Candidate[];
  context: string;
  letterCase: Case;
}

export type RevisableWord = SwipedWord & DecodedSwipe;

/** One tapped character. `deletedText` is what it replaced, as a jamo replaces its syllable. */
export interface Keystroke {
  position: Position | undefined;
  insertedLength: number;
  deletedText: string;
}

/** The state from the last input that affects how the next input is handled. */
export interface CompositionState {
  /** The word just swiped, which backspace deletes as a whole. */
  swiped?: SwipedWord;
  /** The last swiped word, while the next swipe may revise it. */
  revisable?: RevisableWord;
  /** A revision, which backspace undoes. The words and `fieldText` are those from before it. */
  revised?: { previous: SwipedWord; next: SwipedWord; replacement: string; fieldText: string };
  /** The alternatives to a swiped word that backspace has just deleted. */
  removed?: SwipedWord;
  /** The words that a drag from backspace has just deleted. */
  deleted?: Span;
  /** An autocorrection, which backspace undoes. `suffix` is the space or mark after the word. */
  corrected?: SuggestionList & { tapped: string; suffix: string };
  /** A tapped word and its "." or ":", before any correction. It may be the start of a URL. */
  urlPrefix?: Span;
  /** A mark that has replaced the space before it. Backspace restores the space. */
  attachedMark?: string;
  /** The `attachedMark` that backspace has just deleted. Typed again, it leaves the space. */
  detachedMark?: string;
  /** The word that is being tapped. If `isConfirmed`, it is not autocorrected. */
  tapping?: { keystrokes: readonly Keystroke[]; isConfirmed?: boolean };
  /** A tapped letter starts a new word, as it does after a swipe and its punctuation. */
  hasPendingSpace?: boolean;
  spaceTime?: number;
}

/** A `CompositionState`, with the field's text and caret at the time that it was saved. */
export class CompositionSnapshot {
  readonly state: CompositionState;
  readonly #field: TextField;
  readonly #text: string;
  readonly #caret: number;

  constructor(field: TextField, state: CompositionState) {
    this.state = state;
    this.#field = field;
    this.#text = field.text;
    this.#caret = field.selection.start;
  }

  /** Whether the text and caret are unchanged. Both the user and the page can change them. */
  get isValid(): boolean {
    const { start, end } = this.#field.selection;
    return start === this.#caret && end === this.#caret && this.#field.text === this.#text;
  }
}
