import type { Point } from "../../../wasm/decoder/index.ts";
import { detectCase, uncapitalize } from "../../shared/casing.ts";
import type { LearnRequest, ResolvedSpelling } from "../decoding/learn-request.ts";
import type { TextField } from "../fields/text-field.ts";
import { opensSentence } from "./punctuation.ts";
import type { Suggestion } from "./words.ts";

export interface TypedWord extends Omit<LearnRequest, "context"> {
  /** The word as it appears in the field, at the offset `start`. */
  text: string;
  start: number;
  /** Whether it was tapped or picked. It is then learned before the next swipe. */
  isDeliberate: boolean;
  /** Whether it is still being tapped. It is not learned in a pause, since letters may follow. */
  isUnfinished?: boolean;
}

export interface ProfileWriter {
  isEnabled(): boolean;
  /** Resolves to the spelling that was learned for each request, if any. */
  learnWords(requests: readonly LearnRequest[]): Promise<(ResolvedSpelling | undefined)[]>;
  forgetWord(word: string): Promise<void>;
}

const maxPendingCount = 3;
const pauseMs = 2000;
const letterAtEnd = /[\p{L}\p{M}]$/u;
const letterAtStart = /^[\p{L}\p{M}]/u;

/**
 * Describes a word that follows `textBefore`. A capital that the user added is passed to the
 * decoder, which decides whether it marks a name.
 */
export function toTypedWord(
  textBefore: string,
  { word, text }: Suggestion,
  points: readonly Point[],
  language: string,
): Omit<TypedWord, "isDeliberate"> {
  const typed = { start: textBefore.length, word, text, points };
  if (detectCase(text) !== "title") return typed;
  if (!opensSentence(textBefore, language)) return { ...typed, word: text };
  const isTapped = word === text && points.length === 0;
  return isTapped ? { ...typed, uncapitalized: uncapitalize(text, language) } : typed;
}

/** Buffers typed words, and later adds to the profile those that the user has not changed. */
export class Learner {
  readonly #field: TextField;
  readonly #profile: ProfileWriter;
  #pendingWords: TypedWord[] = [];
  /** An unfinished word that `flush` has learned. It is forgotten if the next input extends it. */
  #provisional: { typed: TypedWord; result: Promise<ResolvedSpelling | undefined> } | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(field: TextField, profile: ProfileWriter) {
    this.#field = field;
    this.#profile = profile;
  }

  add(typed: TypedWord): void {
    if (!this.#mayLearn) return;
    this.#retractProvisional(typed);
    // A word at the same offset as a pending word has replaced it.
    this.#pendingWords = [
      ...this.#pendingWords.filter(({ start }) => start !== typed.start),
      typed,
    ];
    const older = this.#pendingWords.slice(0, -maxPendingCount);
    this.learnPendingWords((word) => older.includes(word));
  }

  /** Learns pending words after a pause, except those at `excludedStarts`, which may be replaced. */
  scheduleLearning(...excludedStarts: (number | undefined)[]): void {
    clearTimeout(this.#timer);
    const isDue = ({ start, isUnfinished }: TypedWord) =>
      !excludedStarts.includes(start) && !isUnfinished;
    this.#timer = setTimeout(() => this.learnPendingWords(isDue), pauseMs);
  }

  /** Learns every pending word, including one that is still being tapped. */
  flush(): void {
    this.learnPendingWords(() => true);
  }

  /** Learns the pending words that match `isDue` in one batch, unless they have been edited. */
  learnPendingWords(
    isDue: (word: TypedWord) => boolean = ({ isUnfinished }) => !isUnfinished,
  ): void {
    const due = this.#pendingWords.filter(isDue);
    this.#pendingWords = this.#pendingWords.filter((word) => !due.includes(word));
    if (due.length === 0 || !this.#mayLearn) return;
    const fieldText = this.#field.text;
    const requests = due
      .map((typed) => ({ ...typed, context: fieldText.slice(0, typed.start) }))
      .filter(({ text, start, context, isUnfinished }) => {
        const isUnchanged =
          fieldText.startsWith(text, start) &&
          !letterAtEnd.test(context.slice(-2)) &&
          !letterAtStart.test(fieldText.slice(start + text.length));
        return isUnchanged && !(isUnfinished && text.length < 2);
      });
    if (requests.length === 0) return;
    const results = this.#profile.learnWords(requests);
    const index = requests.findLastIndex(({ isUnfinished }) => isUnfinished);
    const typed = requests[index];
    if (typed) this.#provisional = { typed, result: results.then((all) => all[index]) };
  }

  /** Discards the pending `word`, or all pending words if it is omitted. */
  discardPendingWords(word?: string): void {
    this.#pendingWords = this.#pendingWords.filter(
      (typed) => word !== undefined && typed.word !== word && typed.uncapitalized !== word,
    );
  }

  #retractProvisional({ start, text }: TypedWord): void {
    const { typed, result } = this.#provisional ?? {};
    this.#provisional = undefined;
    if (typed?.start !== start || text === typed.text || !text.startsWith(typed.text)) return;
    // A failed decoder is reported by the next input that needs it.
    result
      ?.then((learned) => (learned?.isNew ? this.#profile.forgetWord(learned.spelling) : undefined))
      .catch(() => {});
  }

  get #mayLearn(): boolean {
    return this.#profile.isEnabled() && !this.#field.traits.isPrivate;
  }
}
