const maxRecentCount = 32;

/** The emoji that were typed last, most recent first. The page may store them. */
export class RecentEmoji {
  #items: readonly string[] = Object.freeze([]);
  readonly #onAdd: () => void;

  constructor(onAdd: () => void) {
    this.#onAdd = onAdd;
  }

  get items(): readonly string[] {
    return this.#items;
  }
  set items(items: readonly string[]) {
    if (!Array.isArray(items) || items.some((item) => typeof item !== "string"))
      throw new Error(`"recentEmoji" must be an array of strings, got ${JSON.stringify(items)}`);
    this.#items = Object.freeze([...new Set(items)].slice(0, maxRecentCount));
  }

  add(emoji: string): void {
    if (this.#items[0] === emoji) return;
    this.items = [emoji, ...this.#items];
    this.#onAdd();
  }
}
