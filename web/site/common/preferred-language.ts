import { getCanonicalLanguage } from "../../shared/language-codes.ts";

/** The browser's languages that are in `available`, most preferred first. */
export function listPreferredLanguages(available: readonly string[]): string[] {
  const codes = navigator.languages.flatMap((tag) => {
    const ownCode = tag.toLowerCase().split("-")[0] ?? "";
    return available.includes(ownCode) ? ownCode : getCanonicalLanguage(tag);
  });
  return [...new Set(codes)].filter((code) => available.includes(code));
}

/** The first of the browser's languages in `available`, or else English, or else its first. */
export function findPreferredLanguage(available: readonly string[]): string {
  const fallback = available.includes("en") ? "en" : available[0];
  return listPreferredLanguages(available)[0] ?? fallback ?? "en";
}
