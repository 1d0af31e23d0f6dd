import { type EmojiFile, type EmojiKeywords, emojiFile, keywordFiles } from "anyswipe:emoji";
import { loadBytes } from "../../../wasm/assets/load-bytes.ts";
import type { BundledAsset } from "../../../wasm/assets/types.ts";
import { findMaxSupportedVersion } from "./font-support.ts";

export interface Emoji {
  /** The default form, followed by those in each skin tone, if any. */
  forms: string[];
  groupIndex: number;
  /** In the first language that has a name for it. */
  name: string;
  nameLanguage: string;
  /** For each language: the name and the keywords, separated by "|". */
  keywords: string[];
}

const downloads = new Map<BundledAsset, Promise<unknown>>();

/** Downloads each file once for all keyboards. A failed download is retried by the next call. */
function loadJson<T>(file: BundledAsset): Promise<T> {
  const download =
    downloads.get(file) ??
    loadBytes(file, "the emoji").then((bytes) => JSON.parse(new TextDecoder().decode(bytes)));
  downloads.set(file, download);
  download.catch(() => downloads.delete(file));
  return download as Promise<T>;
}

/** Loads the emoji that the device can draw, with keywords in `languages` and in English. */
export async function loadEmoji(languages: readonly string[]): Promise<Emoji[]> {
  const codes = [...new Set([...languages, "en"])].filter(
    (code) => code === "en" || keywordFiles[code]?.url,
  );
  const loading = loadJson<EmojiFile>(emojiFile);
  const keywordLists = await Promise.all(
    codes.map(async (code) => {
      const file = keywordFiles[code];
      return file ? loadJson<EmojiKeywords>(file) : (await loading).keywords;
    }),
  );
  const entries = (await loading).groups.flatMap((group, groupIndex) =>
    group.map((entry) => ({ ...entry, groupIndex })),
  );
  const maxVersion = findMaxSupportedVersion(entries);
  return entries.flatMap(({ emoji, version, tones = [], toneVersion = 0, groupIndex }, index) => {
    if (version > maxVersion) return [];
    const keywords = keywordLists.map((list) => list[index] ?? "");
    const names = keywords.map((text) => text.split("|", 1)[0]);
    const nameIndex = names.findIndex(Boolean);
    return {
      forms: [emoji, ...(toneVersion > maxVersion ? [] : tones)],
      groupIndex,
      name: names[nameIndex] ?? "",
      nameLanguage: codes[nameIndex] ?? "en",
      keywords,
    };
  });
}
