import english from "../data/texts/en.json" with { type: "json" };

export type TextKey = keyof typeof english;

/** The study's translation. English is the fallback until it is set, and for keys that it lacks. */
let studyTexts: Record<string, string> = {};

export function setStudyTexts(texts: Record<string, string>): void {
  studyTexts = texts;
}

/**
 * The text for `key`, with each {placeholder} replaced from `values`. `source` overrides the
 * current study's texts, for example with those of an earlier consent.
 */
export function getText(
  key: TextKey,
  values: Record<string, string | number> = {},
  source = studyTexts,
): string {
  return (source[key] ?? english[key]).replace(/\{(\w+)\}/g, (match, placeholder: string) =>
    Object.hasOwn(values, placeholder) ? String(values[placeholder]) : match,
  );
}

/** Whether the study's text for `key` is other than the built-in English one. */
export const isTranslated = (key: TextKey) => (studyTexts[key] ?? english[key]) !== english[key];

export const isTextKey = (key: string): key is TextKey => Object.hasOwn(english, key);

/** An error whose message is in the study's language, and can be shown to the donor as it is. */
export class LocalizedError extends Error {}
