import type { Candidate } from "../../../wasm/decoder/index.ts";
import { maxWordLength } from "../../../wasm/decoder/limits.ts";
import { applyCase, type Case } from "../../shared/casing.ts";

export interface Suggestion {
  /** As the lexicon has it. */
  word: string;
  /** As it is shown and typed. */
  text: string;
}

export interface Span {
  start: number;
  text: string;
}

/** Suggestions that can replace a span of the text. The span may be empty. */
export interface SuggestionList extends Span {
  suggestions: readonly Suggestion[];
  /** The highlighted suggestion: the one in the text, or the one that space would insert. */
  current: string;
  /** The revision of the preceding word, which the bar offers to undo. */
  revision?: WordChange;
  /** The text that a drag from backspace deleted, as the bar shows it on its undo button. */
  deletedText?: string;
  /** Set if the suggestions are the span's forms in other cases, which shift offers. */
  isRecasing?: boolean;
  /** Set if the suggestions are next words: the text that they were predicted from. */
  predictionContext?: string;
}

export interface WordChange {
  original: string;
  replacement: string;
}

const wordCharacter = String.raw`[\p{L}\p{M}\p{N}]`;
/** Apostrophes, hyphens, the zero-width joiners, and the Hebrew geresh, gershayim and maqaf. */
const innerMark = String.raw`['’\u200c\u200d\u05f3\u05f4\u05be-]`;
/** A middle dot is inside a word only in the Catalan "l·l". In Greek it is a semicolon. */
const wordPrefixPattern = new RegExp(
  String.raw`(?=[\p{L}\p{N}])([lL]·|${wordCharacter}|${innerMark})+$`,
  "u",
);
const wordSuffixPattern = new RegExp(
  String.raw`^(${wordCharacter}|${innerMark}(?=\p{L})|·(?=[lL]))*`,
  "u",
);
const continuationPattern = new RegExp(`^(${wordCharacter}|${innerMark}|·)`, "u");

export const getSpanEnd = ({ start, text }: Span) => start + text.length;
export const startsWord = (text: string) => /^[\p{L}\p{N}]/u.test(text);
export const continuesWord = (text: string) => continuationPattern.test(text);

/** Returns the word that contains or ends at `caret`. */
export function findWordAt(text: string, caret: number): Span | undefined {
  const before =
    wordPrefixPattern.exec(text.slice(Math.max(0, caret - maxWordLength), caret))?.[0] ?? "";
  const word =
    before + (wordSuffixPattern.exec(text.slice(caret, caret + maxWordLength))?.[0] ?? "");
  const isWord = /^\p{L}\P{N}*$/u.test(word) && word.length < maxWordLength;
  return isWord ? { start: caret - before.length, text: word } : undefined;
}

/**
 * The word that `index` is strictly inside. A hyphen separates words, and so does an apostrophe
 * if `splitsAtApostrophe`.
 */
export function findEnclosingWord(
  text: string,
  index: number,
  splitsAtApostrophe: boolean,
): Span | undefined {
  const compound = findWordAt(text, index);
  if (!compound) return undefined;
  return [...compound.text.matchAll(splitsAtApostrophe ? /[^'’-]+/g : /[^-]+/g)]
    .map((match) => ({ start: compound.start + match.index, text: match[0] }))
    .find((word) => word.start < index && index < getSpanEnd(word));
}

/** Converts candidates to `letterCase` and removes duplicate spellings. */
export function toSuggestions(
  candidates: readonly Pick<Candidate, "word">[],
  letterCase: Case,
  language: string,
): Suggestion[] {
  return removeDuplicates(
    candidates.map(({ word }) => ({ word, text: applyCase(word, letterCase, language) })),
  );
}

export function removeDuplicates(suggestions: readonly Suggestion[]): Suggestion[] {
  return suggestions.filter(({ text }, i) => suggestions.findIndex((s) => s.text === text) === i);
}
