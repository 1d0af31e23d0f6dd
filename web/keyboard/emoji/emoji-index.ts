import type { Emoji } from "./emoji-data.ts";

const maxResultCount = 40;

/** A model-written list of frequently used emoji, which precede matches that are slightly better. */
const frequentEmoji = new Set(
  "😂 ❤️ 👍 😭 🙏 😘 🥰 😍 😊 🎉 😁 😢 🔥 😉 🤔 🙂 😎 👏 🎂 👋 😡 👌".split(" "),
);
const frequentEmojiBonus = 0.45;

/** Splits `text` into words without case, accents or Arabic vowel marks. Hangul becomes jamo. */
function toSearchWords(text: string): string[] {
  const folded = text
    .toLowerCase()
    .normalize("NFD")
    .replace(/[\u0300-\u036f]|[\u064b-\u065f]|['’]/g, "")
    .replaceAll("ı", "i");
  return folded.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
}

interface IndexEntry {
  emoji: Emoji;
  nameWords: string[];
  keywords: string[];
}

/** Lower is better. A whole word precedes a prefix, and a short name precedes a keyword. */
function computeWordCost({ nameWords, keywords }: IndexEntry, query: string): number {
  const hasPrefix = (word: string) => word.startsWith(query);
  const lengthCost = 1 - 1 / nameWords.length;
  if (nameWords.includes(query)) return lengthCost;
  if (keywords.includes(query)) return 1;
  if (nameWords.some(hasPrefix)) return 2 + lengthCost;
  return keywords.some(hasPrefix) ? 3 : Number.POSITIVE_INFINITY;
}

/** Finds emoji by the beginnings of the words in their names and keywords. */
export class EmojiIndex {
  readonly #entries: IndexEntry[];

  constructor(emojiList: readonly Emoji[]) {
    this.#entries = emojiList.flatMap((emoji) =>
      emoji.keywords.map((text) => ({
        emoji,
        nameWords: toSearchWords(text.split("|", 1)[0] ?? ""),
        keywords: toSearchWords(text),
      })),
    );
  }

  /** Lists the emoji that match every word of `query` in one language, best first. */
  findMatches(query: string): Emoji[] {
    const words = toSearchWords(query);
    const matches = this.#entries
      .map((entry) => ({
        emoji: entry.emoji,
        cost: words.reduce(
          (sum, word) => sum + computeWordCost(entry, word),
          frequentEmoji.has(entry.emoji.forms[0] ?? "") ? -frequentEmojiBonus : 0,
        ),
      }))
      .filter(({ cost }) => Number.isFinite(cost))
      .sort((a, b) => a.cost - b.cost);
    return [...new Set(matches.map(({ emoji }) => emoji))].slice(0, maxResultCount);
  }
}
