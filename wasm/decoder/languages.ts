import * as catalog from "anyswipe:catalog";
import { resolveFileSource } from "../assets/files.ts";
import type { BundledAsset } from "../assets/types.ts";
import { requireArray, requireString } from "./arguments.ts";
import { getCanonicalLanguage } from "./language-codes.ts";
import { maxLanguageCount } from "./limits.ts";
import type { LanguageFiles } from "./protocol.ts";
import type { FileSource, LayoutJson, LexiconSources } from "./types.ts";

/** The codes of the languages whose lexicons come with the package. */
export const languages: readonly string[] = Object.keys(catalog.languages).filter(
  // A plugin of wasm/bundlers/ empties the URLs of the languages that a site omits.
  (code) => catalog.languages[code]?.files.lexicon.url,
);

/** Returns the code of the package's lexicon for `tag`, if it has one. */
export function findBundledLanguage(tag: string | undefined): string | undefined {
  const code = getCanonicalLanguage(tag);
  return languages.includes(code) ? code : undefined;
}

const findCatalogEntry = (language: string) =>
  catalog.languages[findBundledLanguage(language) ?? ""];

/** The name of the built-in layout on which a language is usually typed. */
export function usualLayout(language: string): string | undefined {
  return findCatalogEntry(language)?.layout;
}

export function getDefaultLanguage(layout: LayoutJson): string {
  return findBundledLanguage(layout.language) ?? findBundledLanguage("en") ?? languages[0] ?? "en";
}

/** Resolves the `language` and `lexicon` options to the files of each language. */
export function listLanguageFiles(
  language: string | readonly string[],
  lexicon: LexiconSources | undefined,
): LanguageFiles[] {
  const tags = requireArray([language].flat(), '"language"', 1, maxLanguageCount);
  const sources = requireArray([lexicon].flat(), '"lexicon"', 0, tags.length);
  const files = tags.map((tag, index) =>
    getLanguageFiles(requireString(tag, '"language"'), sources[index]),
  );
  const repeated = files.findIndex(
    ({ lexicon }, index) => files.findIndex((other) => other.lexicon === lexicon) < index,
  );
  if (repeated >= 0) throw new Error(`"language" lists "${tags[repeated]}" more than once`);
  return files;
}

function getLanguageFiles(language: string, lexicon?: FileSource): LanguageFiles {
  const lexiconFile =
    lexicon === undefined ? getBundledLexicon(language) : resolveFileSource(lexicon, "lexicon");
  return { ...findCatalogEntry(language)?.files, lexicon: lexiconFile };
}

export function getBundledLexicon(language: string): BundledAsset {
  const lexicon = findCatalogEntry(language)?.files.lexicon;
  if (lexicon) return lexicon;
  throw new Error(
    `unsupported language "${language}": expected one of ${languages.join(", ")}, or a custom lexicon`,
  );
}
