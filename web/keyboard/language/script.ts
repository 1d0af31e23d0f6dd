// What the letters of a layout imply about the language that is typed on it.
import type { Layout } from "../../../wasm/decoder/index.ts";
import { usualLayout } from "../../../wasm/decoder/languages.ts";
import { layouts } from "../../../wasm/decoder/layouts.ts";
import { findShiftedLetter } from "../../shared/board/keys.ts";

const listLetters = (layout: Layout) => layout.keys.map(({ letter }) => letter);

/** Whether `layout` has most letters of the language's default layout. True if it has no default. */
export function isInLayoutScript(language: string, layout: Layout): boolean {
  const defaultLayout = layouts[usualLayout(language) ?? ""];
  if (!defaultLayout) return true;
  const letters = new Set(listLetters(layout));
  const expected = listLetters(defaultLayout);
  return expected.filter((letter) => letters.has(letter)).length > expected.length / 2;
}

/** Returns the first of `languages` that is written in the script of `layout`, or else the first. */
export function selectLanguageForLayout(languages: readonly string[], layout: Layout): string {
  const match = languages.length > 1 && languages.find((tag) => isInLayoutScript(tag, layout));
  return match || (languages[0] as string);
}

/** Whether words are capitalized in the script of `layout`. In Georgian they are not. */
export function hasCapitals(layout: Layout): boolean {
  return layout.keys.some(({ letter }) => /\p{Changes_When_Titlecased}/u.test(letter));
}

export function usesShiftKey(layout: Layout): boolean {
  return hasCapitals(layout) || layout.keys.some(findShiftedLetter);
}

/** Whether a tapped letter's form depends on the letters before it: Hangul, and Indic scripts. */
export function needsComposition(letter: string): boolean {
  return /^[\u0900-\u0dff\p{Script=Hangul}]$/u.test(letter);
}
