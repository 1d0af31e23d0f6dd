import { getKeyText, type Key } from "../../shared/board/keys.ts";
import { findDefaultMark, getMarks, localizeMark } from "../language/marks.ts";

type VariantTable = Readonly<Record<string, string>>;

const latinVariants: VariantTable = {
  a: "àáâäãåæą",
  c: "çćč",
  d: "ðđ",
  e: "éèêëęē",
  g: "ğ",
  i: "íîïìı",
  l: "ł",
  n: "ñń",
  o: "óôöòõøœ",
  s: "ßşśš",
  u: "úüùûū",
  y: "ýÿ",
  z: "žźż",
};

const symbolVariants: VariantTable = {
  ".": "?!'\"-:;…",
  "?": "¿",
  "!": "¡",
  "-": "–—·",
  '"': "“”„«»",
  "'": "’‘‚",
  $: "€£¥₺₽₴",
  "(": "[{<",
  ")": "]}>",
  "+": "±=",
  "/": "\\|",
  "0": "°",
  "1": "¹½¼",
  "2": "²",
  "3": "³¾",
};

export const variantsPerRow = 9;
const maxVariantCount = 3 * variantsPerRow;
const getEntry = (table: VariantTable, name: string) =>
  Object.hasOwn(table, name) ? table[name] : "";

/**
 * Lists the characters that a long press on `key` offers. The letters that the language needs come
 * first, then the key's digits, and then the letters of other languages.
 */
export function listVariants(key: Key, accents: VariantTable, language: string): string[] {
  const text = getKeyText(key) ?? "";
  const listDistinct = (characters: string) =>
    [...new Set(characters)].filter((variant) => variant !== text).slice(0, maxVariantCount);
  const digits = [...(key.digits ?? "")];
  const allDigits = [...digits, ...digits.map((digit) => findDefaultMark(digit, language))].join(
    "",
  );
  if (!("letter" in key)) return listDistinct(allDigits + listMarkVariants(text, language));
  const required = `${getEntry(accents, text)}${key.also ?? ""}${allDigits}`;
  // Other languages' letters only fill the first row.
  const count = Math.max(variantsPerRow, listDistinct(required).length);
  return listDistinct(required + getEntry(latinVariants, text)).slice(0, count);
}

function listMarkVariants(text: string, language: string): string {
  const { marks, quotes } = getMarks(language);
  const defaultMark = findDefaultMark(text, language);
  const others = getEntry(symbolVariants, defaultMark) ?? "";
  if (defaultMark !== ".") return defaultMark + (defaultMark === '"' ? quotes : "") + others;
  return defaultMark + marks + [...others].map((mark) => localizeMark(mark, language)).join("");
}

/** Lists the accent page's letters: the language's, the layout's, and then other common ones. */
export function listAccentedLetters(keys: readonly Key[], accents: VariantTable): string[] {
  const also = keys.map((key) => ("letter" in key ? key.also : ""));
  const common = "áàâäãåæçéèêëíîïñóôöõøœßúùûü";
  return [...new Set([...Object.values(accents), ...also, common].join(""))];
}
