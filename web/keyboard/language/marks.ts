// The punctuation marks of each language, from languages.json, and the keys that show them.
import { punctuation } from "anyswipe:catalog";
import { getCanonicalLanguage } from "../../../wasm/decoder/language-codes.ts";

const defaultMarks = {
  /** The opening and the closing quotation mark, which may be the same character. */
  quotes: "“”",
  comma: ",",
  period: ".",
  question: "?",
  semicolon: ";",
  /** Further characters, for a long press on the period key. */
  marks: "",
  digits: "0123456789",
};

export function getMarks(tag: string): typeof defaultMarks {
  return { ...defaultMarks, ...punctuation[getCanonicalLanguage(tag)] };
}

/** Maps default characters of the keys to those that replace them in a language. */
function getReplacements(tag: string): Map<string, string> {
  const { quotes, comma, period, question, semicolon, marks, digits } = getMarks(tag);
  const replacements = new Map([
    ...Object.entries({ ",": comma, ".": period, "?": question, ";": semicolon }),
    ...Object.entries([...digits]),
  ]);
  // These occur in most sentences of the languages that have them, so each gets a key.
  for (const [mark, key] of Object.entries({ "¿": "*", "¡": "_", "\u200c": "_" })) {
    if (marks.includes(mark)) replacements.set(key, mark);
  }
  // The Arabic script has no use for an apostrophe or for straight quotation marks.
  if (comma === "،") replacements.set('"', quotes.charAt(0)).set("'", quotes.charAt(1));
  return replacements;
}

export function localizeMark(mark: string, tag: string): string {
  return getReplacements(tag).get(mark) ?? mark;
}

/** Returns the default character of the key that shows `mark`. A long press offers it. */
export function findDefaultMark(mark: string, tag: string): string {
  return [...getReplacements(tag)].find(([, localized]) => localized === mark)?.[0] ?? mark;
}
