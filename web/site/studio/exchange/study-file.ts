// Writes a study file that compares layouts. docs/guide/collecting.md describes the format.
import type { LayoutJson } from "anyswipe";
import { stripDerivedFields } from "../../common/layouts/layout-file.ts";
import { isBuiltIn, type LayoutEntry } from "../../common/layouts/layout-store.ts";

/** The collector's limits. */
export const maxConditionCount = 8;
const maxNameLength = 64;

/** JSON is valid YAML, once the characters that YAML treats as unprintable or breaks are escaped. */
function toYamlValue(value: string | LayoutJson): string {
  return JSON.stringify(value).replace(
    /[\u007f-\u009f\u2028\u2029\ufeff]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** A title that is too long or repeated gets its condition's number. */
function getConditionName(entries: readonly LayoutEntry[], index: number): string {
  const title = entries[index]?.title.trim() ?? "";
  const isRepeated = entries.slice(0, index).some((entry) => entry.title.trim() === title);
  const characters = [...title];
  if (!isRepeated && characters.length <= maxNameLength) return title;
  return `${characters.slice(0, maxNameLength - 4).join("")} (${index + 1})`;
}

/**
 * The file contains the user's layouts, so it needs no other file. The collector rejects it while
 * `operator` or `contact` is empty.
 */
export function createStudyFile(
  entries: readonly LayoutEntry[],
  language: string,
  { operator, contact }: Record<"operator" | "contact", string>,
): string {
  const names = entries.map((_, index) => getConditionName(entries, index));
  const conditions = entries.map(
    ({ id, layout }, index) => `  - name: ${toYamlValue(names[index] ?? "")}
    language: ${toYamlValue(language)}
    layout: ${toYamlValue(isBuiltIn(id) ? id : stripDerivedFields(layout))}`,
  );
  return `# Run this study with: anyswipe serve --study THIS_FILE
version: 1

# Participants read these before they agree. The operator and the contact must not be empty.
operator: ${toYamlValue(operator)}
contact: ${toYamlValue(contact)}
purpose: ${toYamlValue(`Comparing keyboard layouts for swipe typing: ${names.join(", ")}`)}
minimum_age: 18
licence: CC0-1.0
retention_days: 730

# On each layout, a participant copies the practice phrases and then each block of phrases.
task: transcription
practice: 1
blocks: 2
phrases: 5
conditions:
${conditions.join("\n")}
`;
}
