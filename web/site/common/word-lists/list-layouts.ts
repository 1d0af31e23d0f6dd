// Matches a user's word list to layouts.
import { type LayoutJson, usualLayout } from "anyswipe";
import type { UnswipeableWords } from "anyswipe/tools";
import { matchesScript } from "../layouts/layout-script.ts";
import { layoutStore } from "../layouts/layout-store.ts";
import { fileStore, type UserFile } from "../storage/file-store.ts";
import { createExtendedLayout } from "./extended-layout.ts";
import { listLanguage, withListTools } from "./word-list-reader.ts";
import { wordListStore } from "./word-list-store.ts";

/** If the best layout cannot swipe more than this fraction of a list, one is made for it. */
const maxUnswipeableFraction = 0.1;

/** Whether `layout` has keys for enough of a list's letters to be in its script, whichever it is. */
export function matchesListScript(
  { keys }: LayoutJson,
  { letters = "" }: Pick<UserFile, "letters">,
): boolean {
  const keyLetters = new Set(
    keys.flatMap(({ letter, also = "" }) => [...(letter + also).normalize("NFKD")]),
  );
  const baseLetters = new Set([...letters].map((letter) => [...letter.normalize("NFKD")][0] ?? ""));
  return 3 * [...baseLetters].filter((letter) => keyLetters.has(letter)).length >= baseLetters.size;
}

/** Like `matchesScript`, but `language` may also be a list's pseudo-language. */
export function matchesLanguageScript(layout: LayoutJson, language: string): boolean {
  const entry = wordListStore.findByLanguage(language);
  return entry ? matchesListScript(layout, entry) : matchesScript(layout, language);
}

/**
 * Returns the id of the layout that lacks the fewest of the list's letters, preferring `currentId`.
 * If none is adequate, saves a new user layout that has keys for them.
 */
export async function chooseListLayout(
  entry: UserFile,
  currentId: string,
  offeredLayouts = [...layoutStore.listBuiltInLayouts(), ...layoutStore.listUserLayouts()],
): Promise<string> {
  const preferredIds = [usualLayout(entry.language ?? ""), currentId];
  const candidates = offeredLayouts
    .filter(({ layout }) => matchesListScript(layout, entry))
    .sort((a, b) => preferredIds.lastIndexOf(b.id) - preferredIds.lastIndexOf(a.id));
  return withListTools(await fileStore.read(entry.id), async (tools) => {
    let best: { id: string; layout: LayoutJson; missing: string[] } | undefined;
    for (const { id, layout } of candidates) {
      const missing = [...(await tools.missingLetters(layout, listLanguage))];
      if (!best || missing.length < best.missing.length) best = { id, layout, missing };
      if (missing.length === 0) return id;
    }
    if (best) {
      const { count, word_count } = await tools.findUnswipeableWords(best.layout, listLanguage);
      if (count <= maxUnswipeableFraction * word_count) return best.id;
    }
    const layout = createExtendedLayout(best?.layout, best?.missing ?? [...(entry.letters ?? "")]);
    if (!layout) return best?.id ?? currentId;
    return layoutStore.addIfAbsent({ ...layout, title: `${entry.title} letters` });
  });
}

export async function findUnswipeableListWords(
  { id }: UserFile,
  layout: LayoutJson,
): Promise<UnswipeableWords> {
  const bytes = await fileStore.read(id);
  return withListTools(bytes, (tools) => tools.findUnswipeableWords(layout, listLanguage));
}

/** A sentence that counts and names the words, or "" if there are none. */
export function describeUnswipeableWords({ count, word_count, examples }: UnswipeableWords) {
  if (count === 0) return "";
  const shown = examples.slice(0, 5);
  const [part, total] = [count, word_count].map((number) => number.toLocaleString("en"));
  const letters = new Set(shown.flatMap(({ missing_letters }) => [...missing_letters]));
  const names = shown.map(({ word }) => word).join(", ");
  const cause = letters.size > 0 ? ` (no key for ${[...letters].slice(0, 8).join(" ")})` : "";
  const details = names && `${count > shown.length ? ", such as" : ":"} ${names}${cause}`;
  return `${part} of ${total} words cannot be swiped on this layout${details}.`;
}
