import { getCanonicalLanguage } from "./language-codes.ts";

/** How a word is written: as the lexicon has it, with a first capital, or all in capitals. */
export type Case = "plain" | "title" | "upper";

/** Returns the primary subtag of a tag such as "pt-BR", or "und" if `Intl` would reject it. */
export function getBaseLanguage(tag: string): string {
  return /^[a-z]{2,3}(?![a-z])/.exec(tag.toLowerCase())?.[0] ?? "und";
}

export function applyCase(word: string, letterCase: Case, tag: string): string {
  const language = getBaseLanguage(tag);
  if (letterCase === "upper") return word.toLocaleUpperCase(language);
  if (letterCase === "plain" || /^\p{Ll}\p{Lu}/u.test(word)) return word; // iPhone
  if (language === "nl" && word.startsWith("ij")) return `IJ${word.slice(2)}`;
  // Greek drops its accents in a word of capitals, but keeps one on a first capital.
  const locale = language === "el" ? "und" : language;
  return word.replace(/\p{L}/u, (letter) =>
    letter === "ß" ? "ẞ" : letter.toLocaleUpperCase(locale),
  );
}

export function detectCase(text: string): Case {
  if (/\p{Lu}.*\p{Lu}/u.test(text) && !/\p{Ll}/u.test(text)) return "upper";
  return /^\p{Lu}/u.test(text) ? "title" : "plain";
}

export function toLowerCase(text: string, tag: string): string {
  return text.toLocaleLowerCase(getBaseLanguage(tag));
}

/** Converts "Hello" to "hello". "NASA" and "McCoy" are unchanged. */
export function uncapitalize(word: string, tag: string): string {
  return /^\p{Lu}\p{Ll}+(['’-]\p{Ll}+)?$/u.test(word) ? toLowerCase(word, tag) : word;
}

/** The built-in languages in which a lowercase "i" is a word. */
const languagesWithWordI = /^(ca|cs|da|is|it|nb|pl|ro|sh|sk|sv)$/;

/** Whether `word` can only be the English "i" or a contraction of it, which is capitalized. */
export function isPronounI(word: string, tags: readonly string[]): boolean {
  const languages = tags.map(getCanonicalLanguage);
  if (word === "i" && languages.some((language) => languagesWithWordI.test(language))) return false;
  return languages.includes("en") && /^i(['’](m|d|ll|ve))?$/.test(word);
}
