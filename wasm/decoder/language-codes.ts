/** Codes that browsers and layout files use for a language whose lexicon has another code. */
const languageAliases = new Map(
  Object.entries({ bs: "sh", hr: "sh", in: "id", iw: "he", nn: "nb", no: "nb", tl: "fil" }),
);

/** Maps a tag such as "EN" or "en-GB" to "en", and "hr" to "sh". */
export function getCanonicalLanguage(tag: string | undefined): string {
  const [code = "", script] = String(tag).toLowerCase().split(/[-_]/);
  // The Serbo-Croatian lexicon is in Latin letters, whereas Serbian defaults to Cyrillic.
  return code === "sr" && script === "latn" ? "sh" : (languageAliases.get(code) ?? code);
}
