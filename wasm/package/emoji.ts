// Builds the emoji page's data: the emoji of Emojibase, with their names and keywords from CLDR.

import type { EmojiFile, EmojiKeywords } from "anyswipe:emoji";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { copyGzippedAsset, listBuiltLanguages } from "./catalog.ts";
import { rootDirectory } from "./paths.ts";

interface EmojibaseEntry {
  emoji: string;
  label: string;
  version: number;
  group?: number;
  order?: number;
  skins?: { emoji: string; version: number; tone: number | number[] }[];
}

type Annotations = Record<string, { tts?: string[]; default?: string[] }>;

const emojiBuildDirectory = join(rootDirectory, "build/emoji");

/** The Emojibase groups that the page shows. Group 2 has the skin tones and hair styles alone. */
const groupIds = [0, 1, 3, 4, 5, 6, 7, 8, 9];

/** The CLDR locales of the languages whose code is not one. */
const cldrLocales: Readonly<Record<string, string>> = { nb: "no", sh: "hr" };

const readPackageJson = async (path: string) =>
  JSON.parse(await readFile(join(rootDirectory, "node_modules", path), "utf8"));

/** Returns "FR" for the flag of France, which consists of two regional indicators. */
function findFlagRegion(emoji: string): string | undefined {
  if (!/^\p{Regional_Indicator}{2}$/u.test(emoji)) return undefined;
  return String.fromCharCode(...Array.from(emoji, (c) => (c.codePointAt(0) ?? 0) - 0x1f1e6 + 65));
}

async function listKeywords(entries: EmojibaseEntry[], code: string): Promise<EmojiKeywords> {
  const locale = cldrLocales[code] ?? code;
  const file = await readPackageJson(
    `cldr-annotations-full/annotations/${locale}/annotations.json`,
  );
  const annotations: Annotations = file.annotations.annotations;
  const regionNames = new Intl.DisplayNames(locale, { type: "region" });
  return entries.map(({ emoji, label }) => {
    const region = findFlagRegion(emoji);
    if (region) return [regionNames.of(region), ...(annotations["🏳"]?.default ?? [])].join("|");
    const { tts = [code === "en" ? label : ""], default: keywords = [] } =
      annotations[emoji.replaceAll("\ufe0f", "")] ?? {};
    return [...new Set([...tts, ...keywords])].join("|");
  });
}

/** Returns the source of the `BundledAsset` that holds `value` as JSON. */
async function writeJson(name: string, value: unknown): Promise<string> {
  await mkdir(emojiBuildDirectory, { recursive: true });
  await writeFile(join(emojiBuildDirectory, name), JSON.stringify(value));
  return copyGzippedAsset(join(emojiBuildDirectory, name));
}

/** Writes the data files to dist/, and returns the source of the virtual module that lists them. */
export async function buildEmojiData(): Promise<string> {
  const all: EmojibaseEntry[] = await readPackageJson("emojibase-data/en/data.json");
  const groups = groupIds.map((id) =>
    all.filter(({ group }) => group === id).sort((a, b) => (a.order ?? 0) - (b.order ?? 0)),
  );
  const entries = groups.flat();
  const emojiFile: EmojiFile = {
    groups: groups.map((group) =>
      group.map(({ emoji, version, skins = [] }) => {
        const uniformSkins = skins.filter(({ tone }) => typeof tone === "number");
        const tones = uniformSkins.map((skin) => skin.emoji);
        return {
          emoji,
          version,
          ...(skins.length > 0 && { tones, toneVersion: skins[0]?.version }),
        };
      }),
    ),
    keywords: await listKeywords(entries, "en"),
  };
  const codes = (await listBuiltLanguages()).filter((code) => code !== "en");
  const keywordFiles = codes.map(
    async (code) =>
      `${JSON.stringify(code)}: ${await writeJson(`${code}.emoji`, await listKeywords(entries, code))}`,
  );
  return `
    export const emojiFile = ${await writeJson("emoji", emojiFile)};
    export const keywordFiles = { ${(await Promise.all(keywordFiles)).join(", ")} };`;
}
