/** The name of the language `tag` in `locale`, or `fallback` if either is not a BCP 47 tag. */
export function getLanguageName(tag: string, locale = "en", fallback = tag): string {
  try {
    // Constructed lazily, since the first instance takes about 100 ms on a slow phone.
    return new Intl.DisplayNames(locale, { type: "language" }).of(tag) ?? tag;
  } catch {
    return fallback;
  }
}
