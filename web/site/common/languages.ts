import { type LayoutJson, languages } from "anyswipe";
import languageTable from "../../../languages.json" with { type: "json" };
import letterTable from "./language-letters.json" with { type: "json" };
import { findPreferredLanguage } from "./preferred-language.ts";

const languageInfo: Record<string, { name: string; direction?: string }> = languageTable;
const requiredLetters: Record<string, string> = letterTable;

/** The language's name in that language, such as "Deutsch". */
export const getAutonym = (code: string) => languageInfo[code]?.name ?? code;

export const isRightToLeft = (code: string) => languageInfo[code]?.direction === "rtl";

/** The first of the browser's languages that has a bundled lexicon, or English. */
export function getPreferredLanguage(): string {
  return findPreferredLanguage(languages);
}

/**
 * One group for each letter that the core requires for `language`: the letter, followed by the
 * letters on whose keys it can also be swiped.
 */
export const getRequiredLetters = (language: string) => requiredLetters[language]?.split(" ") ?? [];

/**
 * Whether `layout` has a key for every letter that the core requires for `language`. It needs no
 * lexicon, as the letters are precomputed by generate-language-letters.ts.
 */
export function canSpell(layout: LayoutJson, language: string): boolean {
  const keyLetters = layout.keys.map(({ letter, also = "" }) => letter + also).join("");
  const groups = getRequiredLetters(language);
  return groups.every((group) => [...group].some((letter) => keyLetters.includes(letter)));
}
