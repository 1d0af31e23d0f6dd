// Generates language-letters.json, which lets a page apply the core's spelling rule before any
// lexicon has loaded. After changing a lexicon, run `./run build` and then this file with Node.js.
import { execFileSync } from "node:child_process";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import languageTable from "../../../languages.json" with { type: "json" };

const cliPath = join(import.meta.dirname, "../../../build/bin/anyswipe");

/**
 * For each built-in language, one space-separated group per letter that the core requires: the
 * letter, followed by the letters on whose keys it can also be swiped.
 */
export function computeLanguageLetters(): Record<string, string> {
  const languages = Object.keys(languageTable).sort();
  const output = execFileSync(cliPath, ["lexicon", "letters", ...languages], { encoding: "utf8" });
  const lines: { lexicon: string; letters: string[] }[] = output
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  return Object.fromEntries(lines.map(({ lexicon, letters }) => [lexicon, letters.join(" ")]));
}

if (import.meta.main) {
  const json = JSON.stringify(computeLanguageLetters(), null, 2);
  await writeFile(new URL("./language-letters.json", import.meta.url), `${json}\n`);
}
