import { readFileSync } from "node:fs";
import { join } from "node:path";
import { rootDirectory } from "../../../wasm/package/paths.ts";
import { runCli, writeInput } from "./process.ts";
import { formatNumber, logProgress } from "./report.ts";

export const longWord = "pseudopseudohypoparathyroidism";

/** Reads the built English word list, most frequent first, as pairs of word and frequency class. */
function readEnglishWords(): [string, number][] {
  const list = readFileSync(join(rootDirectory, "build/word-lists/en.combined"), "utf8");
  return [...list.matchAll(/^ word=([^,]+),f=(\d+)/gm)].map(([, word = "", f]) => [
    word,
    Number(f),
  ]);
}

/** Yields pseudo-words that join a prefix and a suffix of two words, at the lower frequency. */
function* generatePseudoWords(english: [string, number][]): Generator<[string, number]> {
  const lowerCaseWords = english.filter(([word]) => /^[a-z]{4,}$/.test(word));
  let state = 1;
  const sampleInteger = (bound: number) => {
    state = (state * 48271) % 2147483647;
    return state % bound;
  };
  const sampleWord = () => lowerCaseWords[sampleInteger(lowerCaseWords.length)] as [string, number];
  while (true) {
    const [[head, headClass], [tail, tailClass]] = [sampleWord(), sampleWord()];
    const word =
      head.slice(0, 2 + sampleInteger(head.length - 2)) +
      tail.slice(-2 - sampleInteger(tail.length - 2));
    yield [word, Math.min(headClass, tailClass)];
  }
}

/** Returns words for the user dictionary: alternately a frequent word and a pseudo-word. */
export function createWordsToLearn(count: number): string[] {
  const english = readEnglishWords();
  const pseudoWords = generatePseudoWords(english);
  return Array.from(
    { length: count },
    (_, i) => (i % 2 ? pseudoWords.next().value : english[i])[0],
  );
}

export function createExtraWords(count: number): string[] {
  const pseudoWords = generatePseudoWords(readEnglishWords());
  return Array.from({ length: count }, () => pseudoWords.next().value[0]);
}

function createWordList(count: number): string {
  const english = readEnglishWords();
  const words = new Map(english.slice(0, count - 1)).set(longWord, 40);
  for (const [word, frequency] of generatePseudoWords(english)) {
    if (words.size >= count) break;
    if (!words.has(word)) words.set(word, frequency);
  }
  const lines = Array.from(words, ([word, frequency]) => ` word=${word},f=${frequency}\n`);
  return `dictionary=main:en,locale=en\n${lines.join("")}`;
}

export interface BuiltLexicon {
  count: number;
  path: string;
  buildMs: number;
}

const lexiconCache = new Map<number, BuiltLexicon>();

/** Builds an English lexicon, truncated or padded to `count` words. The result is cached. */
export async function buildLexicon(count: number): Promise<BuiltLexicon> {
  const cached = lexiconCache.get(count);
  if (cached) return cached;
  logProgress(`building a lexicon of ${formatNumber(count)} words`);
  const list = await writeInput(`${count}.combined`, createWordList(count));
  const path = list.replace(/combined$/, "lexicon");
  const { totalMs } = await runCli(["lexicon", "build", list, "--out", path]);
  lexiconCache.set(count, { count, path, buildMs: totalMs });
  return buildLexicon(count);
}

export async function buildTypicalAndTenfoldLexicons(quick: boolean) {
  const count = quick ? 20_000 : 200_000;
  return { typical: await buildLexicon(count), large: await buildLexicon(10 * count) };
}
