// Spacing and capitalization rules by language. `before` is the text before the caret.

import { getBaseLanguage } from "../../shared/casing.ts";
import type { Capitalization } from "../fields/input-traits.ts";

const narrowSpace = "\u202f";
/** The maximum number of characters before the caret that any rule examines. */
const maxLookbehind = 80;

const noSeparatorPattern = /(^|[\s\p{Ps}/@#¿¡\u200c\u05be-])$/u;
/** Quote glyphs vary by language, so an opening quote is identified by its position. */
const openingQuotePattern = /(^|[ \n\p{Ps}])["'\p{Pi}\p{Pf}]+$/u;
const elisionPattern = /\p{L}['’]$/u;
const truncationPattern = /(^|\P{L})(po|mo|be|di|fa|va|sta)['’]$/iu;
const elidingLanguages = ["fr", "it", "ca"];

/** Returns the separator to insert between `text` and a new word. */
export function getWordSeparator(text: string, tag: string): string {
  const [before, language] = [text.slice(-maxLookbehind), getBaseLanguage(tag)];
  if (language === "fr" && before.endsWith("«")) return narrowSpace;
  const isElided =
    hasElision(language) && elisionPattern.test(before) && !truncationPattern.test(before);
  return isElided || noSeparatorPattern.test(before) || openingQuotePattern.test(before) ? "" : " ";
}

const quoteFamilies = ['"', "«»", "“”„"];

/** Whether a mark belongs to the word after it. `quotes` is the language's opening and closing one. */
export function isOpeningMark(mark: string, before: string, quotes: string): boolean {
  if (/^[\p{Ps}¿¡]/u.test(mark)) return true;
  const [opening, closing] = quotes;
  if (opening !== closing && (mark === opening || mark === closing)) return mark === opening;
  // Any other quotation mark opens unless the line has an unclosed one of its family.
  const family = quoteFamilies.find((marks) => marks.includes(mark));
  if (!family) return false;
  const line = before.slice(before.lastIndexOf("\n") + 1);
  return [...line].filter((character) => family.includes(character)).length % 2 === 0;
}

/** Whether a mark belongs to the word before it, and so ends that word as a space does. */
export function isClosingMark(mark: string, before: string, quotes: string): boolean {
  if (mark === "·") return !/l$/i.test(before); // Catalan has "l·l"
  return (
    /^[\p{Terminal_Punctuation}…"«»“”\p{Pe}]$/u.test(mark) && !isOpeningMark(mark, before, quotes)
  );
}

/** Whether `character` makes `prefix`, which ends in "." or ":", part of a URL or of "i.e.". */
export function continuesUrl(prefix: string, character: string): boolean {
  return prefix.endsWith(".") ? /^[\p{L}\p{N}]/u.test(character) : character === "/";
}

/** Whether words of the language are written after an apostrophe with no space, as in "l'eau". */
export const hasElision = (tag: string): boolean => elidingLanguages.includes(getBaseLanguage(tag));

/** Returns `mark` with any space that French requires, and how many characters it replaces. */
export function applyMarkSpacing(mark: string, text: string, tag: string) {
  const before = text.slice(-maxLookbehind);
  const spacedMarkPattern = /^fr[-_]ca/i.test(tag) ? /^[:»]$/ : /^[?!:;»]$/;
  const isTimeOrUrl = mark === ":" ? /(\d|\bhttps?)$/i.test(before) : /:\/\/\S*$/.test(before);
  const precedingTextPattern = mark === "»" ? /\S ?$/u : /[\p{L}\p{M}\p{N}\p{Pe}»%] ?$/u;
  if (
    getBaseLanguage(tag) !== "fr" ||
    !spacedMarkPattern.test(mark) ||
    isTimeOrUrl ||
    !precedingTextPattern.test(before)
  ) {
    return { text: mark, replacedCount: 0 };
  }
  return { text: narrowSpace + mark, replacedCount: before.endsWith(" ") ? 1 : 0 };
}

/** Whether a second space should turn the first into a period. */
export function allowsDoubleSpacePeriod(before: string): boolean {
  return /[\p{L}\p{M}\p{N}\p{Pe}\p{Pf}"%] $/u.test(before.slice(-3));
}

const lineStartPattern = /(^|\n)[\s\p{Ps}\p{Pi}\p{Pf}"'¿¡—-]*$/u;
const sentenceEndPattern =
  /\p{Sentence_Terminal}(\u202f?[\p{Pe}\p{Pi}\p{Pf}"'])*\s[\s\p{Ps}\p{Pi}\p{Pf}"'¿¡]*$/u;
/**
 * An ellipsis, or an abbreviation such as "e.g.". Titles are left out, since a name follows them.
 */
const falseSentenceEndPattern = /((^|\P{L})(\p{L}\.){2,}|\.\.|(^|\s)(vs|cf|bzw|ca)\.) $/iu;

export function opensSentence(text: string, tag: string): boolean {
  const tail = text.slice(-maxLookbehind);
  const before = getBaseLanguage(tag) === "el" ? tail.replace(/[;\u037e]/g, "?") : tail;
  return (
    lineStartPattern.test(before) ||
    (sentenceEndPattern.test(before) && !falseSentenceEndPattern.test(before))
  );
}

export function shouldCapitalize(
  before: string,
  capitalization: Capitalization,
  tag: string,
): boolean {
  if (capitalization === "words") return /(^|[\s\p{Ps}\p{Pi}¿¡])$/u.test(before.slice(-2));
  return capitalization === "sentences" && opensSentence(before, tag);
}
