import type { LayoutJson } from "anyswipe";
import { getLanguageName } from "../../shared/language-name.ts";
import { getScriptName, inferLanguage } from "../common/layouts/layout-script.ts";
import { matchesLanguageScript } from "../common/word-lists/list-layouts.ts";

/** Why `layout` cannot be analyzed in `language`, or "" if their scripts match. */
export function describeScriptMismatch(layout: LayoutJson, language: string): string {
  if (matchesLanguageScript(layout, language)) return "";
  const alternative = inferLanguage(layout);
  if (alternative) {
    return `${getLanguageName(language)} is not written in this layout’s letters. Choose another language, such as ${getLanguageName(alternative)}.`;
  }
  const letters = `${getScriptName(layout) ?? "these"} letters`;
  return `The studio has no words in ${letters}, so it cannot swipe, score or optimise this layout. You can still edit, export and share it, or drop a word list or a long text on this page.`;
}
