// The groups and order of the language and layout menus.
import { languages, usualLayout } from "anyswipe";
import { canSpell, getAutonym } from "../languages.ts";
import { listPreferredLanguages } from "../preferred-language.ts";
import { loadSettings } from "../storage/settings.ts";
import { matchesListScript } from "../word-lists/list-layouts.ts";
import { wordListStore } from "../word-lists/word-list-store.ts";
import { type LayoutEntry, layoutStore } from "./layout-store.ts";

const maxRecentLanguageCount = 4;

const listRecentLanguages = () => loadSettings().recentLanguages?.split(" ") ?? [];

/** The value of the setting `recentLanguages` after `language` is selected. */
export function addRecentLanguage(language: string): string {
  const codes = new Set([language, ...listRecentLanguages()]);
  return [...codes]
    .filter((code) => languages.includes(code))
    .slice(0, maxRecentLanguageCount)
    .join(" ");
}

/** The browser's languages, and then the recently selected ones. */
export function listSuggestedLanguages(available = languages): string[] {
  const codes = new Set([...listPreferredLanguages(available), ...listRecentLanguages()]);
  return [...codes].filter((code) => available.includes(code));
}

function createGroup(label: string, options: HTMLOptionElement[]): HTMLElement[] {
  const group = Object.assign(document.createElement("optgroup"), { label });
  group.append(...options);
  return options.length > 0 ? [group] : [];
}

const createOption = ({ id, title }: { id: string; title: string }) => new Option(title, id);

/** The values are language codes and list ids. Sorting by autonym also groups them by script. */
export function createLanguageOptions(suggested: readonly string[]): HTMLElement[] {
  const createLanguageOption = (lang: string) =>
    Object.assign(new Option(getAutonym(lang), lang), { lang });
  const otherOptions = languages
    .filter((code) => !suggested.includes(code))
    .map(createLanguageOption)
    .sort((a, b) => a.text.localeCompare(b.text, "en"));
  return [
    ...createGroup("Suggested", suggested.map(createLanguageOption)),
    ...createGroup("Your word lists", wordListStore.languageEntries.map(createOption)),
    ...createGroup(suggested.length > 0 ? "More languages" : "Languages", otherOptions),
  ];
}

/**
 * Splits `entries` into those that fit `language`, starting with its default layout, and the rest.
 * Another language's default layout does not fit, except QWERTY.
 */
export function partitionLayouts(entries: LayoutEntry[], language: string) {
  const list = wordListStore.findByLanguage(language);
  const defaultId = usualLayout(list?.language ?? language);
  const nationalIds = new Set(languages.map(usualLayout));
  const fitsLanguage = ({ id, layout }: LayoutEntry) => {
    if (list) return matchesListScript(layout, list);
    const isGeneric = id === "qwerty" || !nationalIds.has(id);
    return id === defaultId || (isGeneric && canSpell(layout, language));
  };
  const getRank = ({ id }: LayoutEntry) => ["qwerty", defaultId].lastIndexOf(id);
  const sorted = [...entries].sort(
    (a, b) => getRank(b) - getRank(a) || a.title.localeCompare(b.title, "en"),
  );
  return {
    fitting: sorted.filter(fitsLanguage),
    others: sorted.filter((entry) => !fitsLanguage(entry)),
  };
}

export function createLayoutOptions(language: string): HTMLElement[] {
  const { fitting, others } = partitionLayouts(layoutStore.listBuiltInLayouts(), language);
  const name = languages.includes(language) ? getAutonym(language) : language;
  return [
    ...createGroup(`For ${name}`, fitting.map(createOption)),
    ...createGroup("Yours", layoutStore.listUserLayouts().map(createOption)),
    ...createGroup("Other layouts", others.map(createOption)),
  ];
}
