// Matches a layout to a language by its letters, before any lexicon has loaded.
import { type LayoutJson, languages, layouts, usualLayout } from "anyswipe";
import { getCanonicalLanguage } from "../../../shared/language-codes.ts";
import { canSpell, getAutonym, getRequiredLetters } from "../languages.ts";

/** ISO 15924 codes. */
const scriptCodes = (
  "Latn Cyrl Grek Arab Hebr Armn Geor Deva Beng Guru Gujr Orya Taml Telu Knda Mlym Sinh Thai " +
  "Laoo Tibt Mymr Ethi Khmr Hang Hira Kana Bopo Hani Syrc Thaa Tfng Nkoo Cher Cans Mong"
).split(" ");

/**
 * The scripts of `layout`, most frequent first. Omits any with under half the keys of the first.
 */
function detectScripts({ keys }: LayoutJson): string[] {
  const letters = keys.map(({ letter }) => letter).join("");
  const counts = scriptCodes.map((script) => ({
    script,
    keyCount: letters.match(new RegExp(`\\p{Script=${script}}`, "gu"))?.length ?? 0,
  }));
  const minKeyCount = Math.max(1, ...counts.map(({ keyCount }) => keyCount / 2));
  return counts
    .filter(({ keyCount }) => keyCount >= minKeyCount)
    .sort((a, b) => b.keyCount - a.keyCount)
    .map(({ script }) => script);
}

const getDefaultLayout = (language: string) => layouts[usualLayout(language) ?? ""] ?? { keys: [] };

const scriptsByLanguage = new Map<string, string>();

function getLanguageScript(language: string): string {
  const script =
    scriptsByLanguage.get(language) ?? detectScripts(getDefaultLayout(language))[0] ?? "";
  scriptsByLanguage.set(language, script);
  return script;
}

/** Whether `layout` is in the script of the bundled `language`. */
export function matchesScript(layout: LayoutJson, language: string): boolean {
  return detectScripts(layout).includes(getLanguageScript(language));
}

const listLabels = ({ keys }: LayoutJson) => new Set(keys.map(({ letter }) => letter));
const listLetters = ({ keys }: LayoutJson) =>
  new Set(keys.flatMap(({ letter, also = "" }) => [letter, ...also]));

const countAbsent = (letters: Set<string>, available: Set<string>) =>
  [...letters].filter((letter) => !available.has(letter)).length;

/** How poorly `layout` fits `language`, from the letters that only one of them has. */
function computeMismatchCost(layout: LayoutJson, language: string): number {
  const defaultLayout = getDefaultLayout(language);
  const required = new Set(getRequiredLetters(language).map((group) => group.charAt(0)));
  const used = new Set([...required, ...listLetters(defaultLayout)]);
  const letters = listLetters(layout);
  // A key is stronger evidence than a long press, since generic layouts have many long presses.
  return (
    6 * countAbsent(listLabels(layout), used) +
    4 * countAbsent(listLabels(defaultLayout), letters) +
    countAbsent(required, letters)
  );
}

const splitWords = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{M}]+/gu) ?? [];

/** The one of `candidates` that a title such as "QWERTY (Czech)" or "Norsk bokmål" names first. */
function findLanguageInTitle(
  { title, name }: LayoutJson,
  candidates: string[],
): string | undefined {
  const englishNames = new Intl.DisplayNames("en", { type: "language" });
  for (const word of splitWords(title || name || "")) {
    const named = candidates.find((language) =>
      [englishNames.of(language) ?? "", getAutonym(language).replace("Bahasa", "")].some(
        (languageName) => splitWords(languageName)[0] === word,
      ),
    );
    if (named) return named;
  }
  return undefined;
}

/** The language of the built-in layout that has the same letters in the same order. */
function findLanguageOfArrangement(layout: LayoutJson): string | undefined {
  const joinLabels = (other: LayoutJson) => splitWords([...listLabels(other)].join("")).join("");
  const labels = joinLabels(layout);
  return Object.values(layouts).find((builtIn) => joinLabels(builtIn) === labels)?.language;
}

/**
 * The bundled language for `layout`, among those that it can spell, or else among those in its
 * script. Prefers the declared language, then one that its title or its arrangement identifies,
 * then the best fit. Undefined if no language has the layout's script.
 */
export function inferLanguage(layout: LayoutJson): string | undefined {
  const scripts = detectScripts(layout);
  const inScript = languages.filter((language) => scripts.includes(getLanguageScript(language)));
  const spellable = inScript.filter((language) => canSpell(layout, language));
  const candidates = spellable.length > 0 ? spellable : inScript;
  // A file may declare plain "sr" for Latin letters. `candidates` are all in the layout's script.
  const declared = getCanonicalLanguage(`${layout.language?.split(/[-_]/)[0] ?? ""}-Latn`);
  if (candidates.includes(declared)) return declared;
  const identified = findLanguageInTitle(layout, candidates) ?? findLanguageOfArrangement(layout);
  if (identified && candidates.includes(identified)) return identified;
  // English wins a tie, as it is the default.
  const computeCost = (language: string) =>
    2 * computeMismatchCost(layout, language) - +(language === "en");
  return candidates.sort((a, b) => computeCost(a) - computeCost(b))[0];
}

/** `layout.language` as a bundled language's code, or undefined if it is not one. */
export function getDeclaredLanguage(layout: LayoutJson): string | undefined {
  return languages.find((bundled) => bundled === getCanonicalLanguage(layout.language));
}

/**
 * The language to use in place of the element's default, which is the declared language or English.
 * The default is kept if it is in the layout's script and no language can be spelled.
 */
export function getFallbackLanguage(layout: LayoutJson): string | undefined {
  const defaultLanguage = getDeclaredLanguage(layout) ?? "en";
  const language = inferLanguage(layout);
  if (!language || language === defaultLanguage) return undefined;
  return canSpell(layout, language) || !matchesScript(layout, defaultLanguage)
    ? language
    : undefined;
}

/** The English name of the layout's main script, such as "Hebrew". */
export function getScriptName(layout: LayoutJson): string | undefined {
  const [script] = detectScripts(layout);
  return script && new Intl.DisplayNames("en", { type: "script" }).of(script);
}
