import type { Imported, Tools } from "anyswipe/tools";
import { maxLayoutBytes } from "../../../shared/limits.ts";
import { isLayoutLink, readLayoutLink } from "./layout-link.ts";

export async function readLayoutFile(file: File): Promise<string> {
  if (file.size > maxLayoutBytes) {
    throw new Error(`the file "${file.name}" is larger than the limit of 1 MB`);
  }
  const bytes = await file.arrayBuffer();
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Error(`the file "${file.name}" is not UTF-8 text: save it as UTF-8 and try again`);
  }
}

/**
 * Whether `text` is 2 to 8 lines of letters, digits and key punctuation. HeliBoard's text format
 * has one line per key, so it has more lines.
 */
function looksLikeRows(text: string): boolean {
  const lines = text
    .trim()
    .split("\n")
    .filter((line) => line.trim());
  const isRow = (line: string) => /^[\p{L}\p{M}\d_\s;,.'`/\\[\]=-]{2,}$/u.test(line);
  const isJsonArray = lines[0]?.startsWith("[");
  return lines.length >= 2 && lines.length <= 8 && !isJsonArray && lines.every(isRow);
}

/**
 * Distinguishes a layout from a word list or a text. A layout is structured, or else has each letter
 * about once: in rows, or at the start of a line.
 */
export async function looksLikeLayoutFile(file: File): Promise<boolean> {
  if (/\.(json5?|ya?ml|xml|kbd)$/i.test(file.name)) return true;
  if (/\.(dict|combined|lexicon|csv|tsv|gz|zip)$/i.test(file.name)) return false;
  if (file.size > maxLayoutBytes) return false;
  const text = (await file.text()).trim();
  if (isLayoutLink(text) || /^[[{<`]/.test(text) || /^rows:/m.test(text)) return true;
  const keys = looksLikeRows(text) ? text : (text.match(/^[^\s$]+/gm) ?? []).join("");
  const letters = keys.match(/\p{L}/gu) ?? [];
  return (
    letters.length >= 6 &&
    new Set(letters).size >= 0.7 * letters.length &&
    !/\p{L}{2,} \p{L}{2,}/u.test(text)
  );
}

/** Parses a layout file in any supported format, plain rows of letters, or a share link. */
export async function importLayout(tools: Tools, text: string): Promise<Imported> {
  if (isLayoutLink(text)) return tools.importLayout(await readLayoutLink(text), { format: "json" });
  return tools.importLayout(text, looksLikeRows(text) ? { format: "rows" } : {});
}
